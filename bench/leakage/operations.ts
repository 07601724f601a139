// The calls that take a secret key, by the name of their row.
import { bytesToHex } from '@noble/curves/utils.js';
import type { Curve } from 'binary-curves';
import { sign } from 'binary-curves/ecdsa';
import { exportKey, importKeyFor } from 'binary-curves/keys';
import type { Operation } from './sample.ts';

export function coreOperations(curve: Curve): Record<string, Operation> {
  const { publicKey } = curve.keygen();
  const sharedSecret: Operation = (key) => () => curve.getSharedSecret(key, publicKey);
  return {
    'public-key': (key) => () => curve.getPublicKey(key),
    'shared-secret': sharedSecret,
    // Hedged, or the fixed key would have one nonce, and RFC 6979 one number of retries for it.
    sign: (key) => () => sign(curve, publicKey, key, { extraEntropy: true }),
    control: sharedSecret,
  };
}

/** SEC 1's ECPrivateKey without the public key, whose checks may take their time. */
function keyFile(curve: Curve, key: Uint8Array): Uint8Array {
  const whole = exportKey(curve, key, { type: 'sec1', format: 'der' });
  // A header, whose length may take a second byte; then the version, the key and the curve's OID.
  const start = whole[1] === 0x81 ? 3 : 2;
  const oid = start + 5 + key.length;
  const body = whole.subarray(start, oid + 2 + (whole[oid + 1] as number));
  return Uint8Array.of(0x30, body.length, ...body);
}

export function keyTextOperations(curve: Curve): Record<string, Operation> {
  function reading(encode: (file: Uint8Array) => string): Operation {
    return (key) => {
      const text = new TextEncoder().encode(encode(keyFile(curve, key)));
      return () => importKeyFor(curve, text);
    };
  }
  return {
    'read-hex': reading(bytesToHex),
    'read-base64': reading((file) => btoa(String.fromCharCode(...file))),
    'write-pem': (key) => () => exportKey(curve, key, { type: 'sec1', format: 'pem' }),
  };
}
