// What the protocols do with arguments of every kind, on one backend.
import { runInNewContext } from 'node:vm';
import { k283 as curve } from 'binary-curves';
import * as groupEntry from 'binary-curves/group';
import * as hpkeEntry from 'binary-curves/hpke';
import * as mqvEntry from 'binary-curves/mqv';
import * as zigbeeEntry from 'binary-curves/zigbee';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { isBuilt } from '../../support/curves.ts';
import { join } from '../ecdsa/oracle.ts';
import { zigbeeExchanges } from './devices.ts';

const api = { ...groupEntry, ...hpkeEntry, ...mqvEntry, ...zigbeeEntry } as Record<
  string,
  (...values: unknown[]) => unknown
>;

const FORMS: Record<string, (bytes: Uint8Array) => Uint8Array> = {
  Buffers: (bytes) => Buffer.from(bytes),
  'views at an odd offset': (bytes) => join([9], bytes, [9]).subarray(1, -1),
  'arrays of another realm': (bytes) => runInNewContext('Uint8Array').from(bytes),
  'shared memory': (bytes) => {
    const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
    shared.set(bytes);
    return shared;
  },
};

/** A copy of the arguments in which `change` has replaced each array. */
function mapBytes(value: unknown, change: (bytes: Uint8Array) => unknown) {
  if (ArrayBuffer.isView(value)) return change(value as Uint8Array);
  if (Array.isArray(value)) return value.map((each) => mapBytes(each, change));
  if (typeof value !== 'object' || value === curve) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [name, mapBytes(each, change)]),
  );
}

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

describe.runIf(isBuilt('sect283k1'))('the protocols', async () => {
  if (!isBuilt('sect283k1')) return;
  const exchange = zigbeeExchanges(2).initiator;
  const {
    secretKey: k,
    ephemeralSecretKey: j,
    caPublicKey: p,
    peerEphemeralPublicKey: q,
  } = exchange;
  const digest = join([1, 2, 3]);
  const context = { info: join([4]), aad: join([5]) };
  const CALLS = Object.entries({
    multiplyPoint: [curve, k, p],
    addPoints: [curve, p, q],
    negatePoint: [curve, p],
    addScalars: [curve, k, j],
    multiplyScalars: [curve, k, j],
    negateScalar: [curve, k],
    invertScalar: [curve, k],
    reduceScalar: [curve, p],
    seal: [curve, p, digest, context],
    open: [curve, k, await hpkeEntry.seal(curve, curve.getPublicKey(k), digest, context), context],
    mqv: [curve, { secretKey: k, ephemeralSecretKey: j }, { publicKey: p, ephemeralPublicKey: q }],
    x963Kdf: [k, 40, { sharedInfo: digest }],
    ecqvPublicKey: [curve, { point: q, digest, caPublicKey: p }],
    ecqvIssue: [curve, { requestPublicKey: p, caSecretKey: k, digestOf: () => digest }],
    ecqvSecretKey: [
      curve,
      {
        requestSecretKey: k,
        contribution: j,
        point: curve.getPublicKey(k),
        digest,
        caPublicKey: curve.getPublicKey(j),
      },
    ],
    parseCertificate: [exchange.certificate],
    certificatePublicKey: [exchange.certificate, p],
    establishKey: [exchange],
  });
  // `seal` keeps the methods of a curve that it has met, so each call gets a new face of this one.
  const attempt = async (name: string, values: unknown[]) =>
    api[name](...values.map((value) => (value === curve ? new Proxy(curve, {}) : value)));

  /** Makes `seal` and `ecqvIssue` repeatable, and gives the keys that they drew. */
  function fixRandomKeys() {
    const drawn: Uint8Array[] = [];
    const { randomSecretKey, ...utils } = curve.utils;
    const draw = () => drawn[drawn.push(j.slice()) - 1] as Uint8Array<ArrayBuffer>;
    vi.spyOn(curve, 'utils', 'get').mockReturnValue({ ...utils, randomSecretKey: draw });
    const publicKey = curve.getPublicKey(j);
    vi.spyOn(curve, 'keygen').mockImplementation(() => ({ secretKey: draw(), publicKey }));
    return drawn;
  }

  it.each(Object.entries(FORMS))('take %s, and leave them as they were', async (_, form) => {
    fixRandomKeys();
    for (const [name, values] of CALLS) {
      const given = mapBytes(values, form);
      const [result, expected] = [await attempt(name, given), await attempt(name, values)];
      expect(JSON.stringify(result), name).toBe(JSON.stringify(expected));
      expect(
        mapBytes(given, (bytes) => join(bytes)),
        name,
      ).toEqual(values);
      mapBytes(result, (bytes) => {
        expect([bytes.constructor, bytes.buffer.byteLength], name).toEqual([
          Uint8Array,
          bytes.length,
        ]);
      });
    }
  });

  it.each(CALLS)('%s names each argument of the wrong type', async (name, values) => {
    let count = 0;
    mapBytes(values, () => count++);
    const wrong = Array.from({ length: count }, (_, target) => {
      let index = 0;
      return mapBytes(values, (bytes) => (index++ === target ? [...bytes] : bytes));
    });
    const others = values.map((_, i) => values.map((value, at) => (at === i ? null : value)));
    for (const given of [...wrong, ...others]) {
      const error = await attempt(name, given).catch((thrown) => thrown);
      expect(`${error}`).toMatch(/^TypeError: [\w.]+ must be /);
    }
  });

  it('name the key at fault', async () => {
    const peerEphemeralPublicKey = join([0]);
    await expect(
      attempt('establishKey', [{ ...exchange, peerEphemeralPublicKey }]),
    ).rejects.toThrow(/^peerEphemeralPublicKey: .*infinity/);
    await expect(attempt('establishKey', [{ ...exchange, role: 'server' }])).rejects.toThrow(
      /^role must be/,
    );
    const request = { requestPublicKey: p, caSecretKey: k, digestOf: async () => digest };
    await expect(attempt('ecqvIssue', [curve, request])).rejects.toThrow(
      /^digestOf's result must be/,
    );
  });

  it('wipe the keys and secrets that pass through the curve', async () => {
    const drawn = fixRandomKeys();
    const agreeing = vi.spyOn(curve, 'getSharedSecret');
    const deriving = vi.spyOn(curve, 'getPublicKey');
    for (const [name, values] of CALLS) await attempt(name, values);
    const seen = [
      ...drawn,
      ...[...agreeing.mock.calls, ...deriving.mock.calls].map(([secretKey]) => secretKey),
      ...agreeing.mock.results.map(({ value }) => value),
    ];
    expect(seen.length).toBeGreaterThanOrEqual(15);
    // `open` reads the caller's own key in place.
    expect(seen.filter((bytes) => bytes !== k && bytes.some(Boolean))).toEqual([]);
  });

  it("give WebCrypto no bare ArrayBuffer, which Node 20 refuses from Jest's realm", async () => {
    const importing = vi.spyOn(crypto.subtle, 'importKey');
    await zigbeeEntry.establishKey(exchange);
    expect(new Set(importing.mock.calls.map(([, key]) => ArrayBuffer.isView(key)))).toEqual(
      new Set([true]),
    );
  });

  it('say so when WebCrypto is missing', async () => {
    vi.stubGlobal('crypto', { getRandomValues: crypto.getRandomValues.bind(crypto) });
    const needy = ['certificatePublicKey', 'establishKey'];
    for (const [name, values] of CALLS) {
      const code = await attempt(name, values).then(
        () => 'none',
        (error) => error.code,
      );
      expect(code, name).toBe(needy.includes(name) ? 'BACKEND_UNAVAILABLE' : 'none');
    }
  });
});
