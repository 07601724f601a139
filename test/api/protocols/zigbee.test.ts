import { certificatePublicKey, establishKey, parseCertificate } from 'binary-curves/zigbee';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { establish } from '../../../ts/src/protocols/zigbee/establish.ts';
import { mmoHash } from '../../../ts/src/protocols/zigbee/mmo.ts';
import { fromHex, seededBytes, toHex } from '../../support/bytes.ts';
import { isBuilt, targetsOf } from '../../support/curves.ts';
import { published } from '../../support/vectors.ts';
import { toBytes } from '../ecdsa/oracle.ts';
import { mmo, SUITES, VALID_FROM, zigbeeExchanges } from './devices.ts';

const vectors = published('zigbee-cbke');

const refused = (words: string) =>
  expect.objectContaining({ code: 'INVALID_CERTIFICATE', message: expect.stringContaining(words) });

it('hashes messages of every padding', async () => {
  const bytes = seededBytes('mmo');
  for (let length = 0; length < 50; length++) {
    const message = bytes(length);
    const digest = await mmoHash(crypto.subtle, message.subarray(0, 7), message.subarray(7));
    expect(digest, `${length}`).toEqual(mmo(message));
  }
});

describe.each(SUITES.filter(({ name }) => isBuilt(name)))('suite $suite', ({ suite, name }) => {
  const exchanges = zigbeeExchanges(suite);
  const vector = vectors?.cases.find((each: { suite: number }) => each.suite === suite);

  describe.each(targetsOf(name))('$backend', ({ curve, spec }) => {
    it.skipIf(!vectors)("gives the specification's tags and link key, in either role", async () => {
      const { u, v, macU, macV } = vector;
      for (const [role, own, peer, mac, peerMac] of [
        ['initiator', u, v, macU, macV],
        ['responder', v, u, macV, macU],
      ]) {
        const ephemeral = BigInt(`0x${own.ephemeralSecretKey}`) % spec.n;
        const result = await establish([curve, curve], {
          role,
          certificate: fromHex(own.certificate),
          secretKey: fromHex(own.staticSecretKey),
          ephemeralSecretKey: toBytes(ephemeral, curve.lengths.secretKey),
          peerAddress: parseCertificate(fromHex(peer.certificate)).subject,
          peerCertificate: fromHex(peer.certificate),
          peerEphemeralPublicKey: fromHex(peer.ephemeralPublicKey),
          caPublicKey: fromHex(vector.caPublicKey),
        });
        expect(toHex(result.mac)).toBe(mac);
        expect(toHex(result.confirm(fromHex(peerMac)))).toBe(vector.keyData);
      }
    });
  });

  it.skipIf(!vectors)("rebuilds the specification's public keys", async () => {
    for (const { certificate, staticPublicKey } of [vector.u, vector.v]) {
      const key = await certificatePublicKey(fromHex(certificate), fromHex(vector.caPublicKey));
      expect(toHex(key)).toBe(staticPublicKey);
    }
  });

  it('reads its arguments at once, takes uncompressed keys, and gives fresh link keys', async () => {
    const { curve } = parseCertificate(exchanges.initiator.certificate);
    const copy = structuredClone(exchanges.initiator);
    copy.peerEphemeralPublicKey = curve.utils.convertPublicKey(copy.peerEphemeralPublicKey, false);
    const pending = establishKey(copy);
    for (const value of Object.values(copy)) if (typeof value === 'object') value.fill(0);
    const [u, v] = await Promise.all([pending, establishKey(exchanges.responder)]);
    u.confirm(v.mac).fill(0);
    expect(u.confirm(v.mac)).toEqual(v.confirm(u.mac));
    expect(u.confirm(v.mac)).toHaveLength(16);
  });

  it('refuses another address, our own, and arguments that it does not know', async () => {
    const { initiator, responder } = exchanges;
    const start = (changes) => establishKey({ ...initiator, ...changes });
    const { peerAddress } = initiator;
    for (const wrong of [responder.peerAddress, peerAddress.subarray(1), new Uint8Array()]) {
      await expect(start({ peerAddress: wrong })).rejects.toThrow(refused('another device'));
    }
    const reflected = {
      peerCertificate: initiator.certificate,
      peerAddress: responder.peerAddress,
    };
    await expect(start(reflected)).rejects.toThrow(refused('our own address'));
    for (const changes of [
      { peerAddress: undefined },
      { now: Number.NaN },
      { now: new Date() },
      { time: 1 },
    ]) {
      const [name] = Object.keys(changes);
      expect(`${await start(changes).catch((error) => error)}`).toMatch(
        new RegExp(`^TypeError: .*${name}`),
      );
    }
  });

  it('parses every field', () => {
    const { certificate } = exchanges.initiator;
    const { curve, ...fields } = parseCertificate(certificate);
    expect(curve.name).toBe(name);
    const common = {
      suite,
      subject: fromHex('1111111111111111'),
      issuer: fromHex('cacacacacacacaca'),
    };
    const others =
      suite === 1
        ? { point: certificate.slice(0, 22), profileData: fromHex('01090203040506070809') }
        : {
            point: certificate.slice(37),
            serial: fromHex('0102030405060708'),
            validFrom: VALID_FROM,
            validUntil: VALID_FROM + 86400,
            keyUsage: 0x88,
          };
    expect(fields).toEqual({ ...common, ...others });
  });
});

it.runIf(isBuilt('sect283k1'))('reads the longest duration as no end', () => {
  const certificate = zigbeeExchanges(2).initiator.certificate.fill(0xff, 24, 28);
  expect(parseCertificate(certificate)).toMatchObject({ validUntil: Number.POSITIVE_INFINITY });
});

describe.runIf(isBuilt('sect283k1'))("the peer's certificate in suite 2", () => {
  const { initiator } = zigbeeExchanges(2);
  const start = (changes) => establishKey({ ...initiator, ...changes });
  const end = VALID_FROM + 86400;

  it('is valid from its first second to its last, or with no clock', async () => {
    for (const now of [VALID_FROM, end, null]) expect((await start({ now })).mac).toHaveLength(16);
    await expect(start({ now: VALID_FROM - 1 })).rejects.toThrow(refused('not valid until'));
    await expect(start({ now: 0 })).rejects.toThrow(refused('not valid until'));
    await expect(start({ now: end + 1 })).rejects.toThrow(refused('expired'));
  });

  it('is judged by the clock by default', async () => {
    const clock = vi.spyOn(Date, 'now').mockReturnValue(1000 * end + 999);
    onTestFinished(() => clock.mockRestore());
    expect((await start({ now: undefined })).mac).toHaveLength(16);
    clock.mockReturnValue(1000 * end + 1000);
    await expect(start({ now: undefined })).rejects.toThrow(refused('expired'));
  });

  it.each([0x00, 0x80, 0xf7])('is refused with the usage %i, clock or none', async (usage) => {
    const peerCertificate = initiator.peerCertificate.with(36, usage);
    await expect(start({ peerCertificate, now: null })).rejects.toThrow(refused('key agreement'));
  });
});
