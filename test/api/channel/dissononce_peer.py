"""The wire format of docs/channel.md on dissononce and OpenSSL's K-283, over stdin and stdout.

Usage: dissononce_peer.py XX|NX initiator|responder SECRET_KEY_HEX CONTEXT
"""
import sys

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from dissononce.cipher.aesgcm import AESGCMCipher
from dissononce.dh.dh import DH
from dissononce.dh.keypair import KeyPair
from dissononce.dh.public import PublicKey
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.NX import NXHandshakePattern
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

CURVE = ec.SECT283K1()
LAST_PART, PART, CLOSE, ACCEPT = range(4)


class K283(DH):
    def __init__(self):
        super().__init__("sect283k1", 37)

    def dh(self, keypair, publickey):
        point = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, publickey.data)
        return keypair.private.exchange(ec.ECDH(), point)

    def create_public(self, data):
        return PublicKey(self.dhlen, data)

    def generate_keypair(self, privatekey=None):
        secret = privatekey or ec.generate_private_key(CURVE)
        point = secret.public_key().public_bytes(Encoding.X962, PublicFormat.CompressedPoint)
        return KeyPair(self.create_public(point), secret)


class Direction:
    """A cipher state, rekeyed after every 65,536 records."""

    def __init__(self, state):
        self.state, self.count = state, 0

    def next(self):
        if self.count and self.count % 65536 == 0:
            # Its own `rekey` keeps the tag in the key and resets the nonce, against sections 4.2 and 5.1.
            self.state.initialize_key(self.state.cipher.rekey(self.state._key)[:32])
            self.state.set_nonce(self.count)
        self.count += 1
        return self.state


def read_frame():
    return sys.stdin.buffer.read(int.from_bytes(sys.stdin.buffer.read(2), "big"))


def write_frame(frame):
    sys.stdout.buffer.write(len(frame).to_bytes(2, "big") + frame)
    sys.stdout.buffer.flush()


def shake_hands(pattern, is_initiator, secret_key, context):
    state = HandshakeState(SymmetricState(CipherState(AESGCMCipher()), SHA256Hash()), K283())
    keys = K283().generate_keypair(ec.derive_private_key(int(secret_key, 16), CURVE))
    patterns = {"XX": XXHandshakePattern, "NX": NXHandshakePattern}
    prologue = b"binary-curves/channel/1" + context.encode()
    state.initialize(patterns[pattern](), is_initiator, prologue, s=keys)
    ciphers, writes = None, is_initiator
    while not ciphers:
        buffer = bytearray()
        if writes:
            ciphers = state.write_message(b"", buffer)
            write_frame(bytes(buffer))
        else:
            ciphers = state.read_message(read_frame(), buffer)
            assert not buffer
        writes = not writes
    return state, ciphers if is_initiator else ciphers[::-1]


def main(pattern, role, secret_key, context):
    state, ciphers = shake_hands(pattern, role == "initiator", secret_key, context)
    sending, receiving = map(Direction, ciphers)

    def write_record(plain):
        write_frame(sending.next().encrypt_with_ad(b"", plain))

    def read_record():
        return receiving.next().decrypt_with_ad(b"", read_frame())

    if pattern == "XX" and role == "initiator":
        assert read_record() == bytes([ACCEPT])
    elif pattern == "XX":
        write_record(bytes([ACCEPT]))
    seen = state.rs.data.hex() if state.rs else ""
    write_record(bytes([LAST_PART]) + f"{state.symmetricstate.get_handshake_hash().hex()} {seen}".encode())
    while (record := read_record())[0] in (LAST_PART, PART):
        write_record(record)
    assert record == bytes([CLOSE])
    write_record(record)


main(*sys.argv[1:])
