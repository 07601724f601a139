// Sends each call to our curves or on to the platform.
import { tagOf, wrongType } from '../../base/arguments.ts';
import { withSecrets } from '../../base/secrets.ts';
import type { Curve } from '../../base/types.ts';
import { readCurves } from '../../curve/internals.ts';
import { subtleFor } from '../../host/subtle.ts';
import {
  curveAmong,
  type Dictionary,
  nameOf,
  readFormat,
  readUsages,
  refusal,
} from './arguments.ts';
import { type KeyRequest, type KeySlots, slotsOf } from './crypto-key.ts';
import { exportAs, generatePair, importAs } from './formats.ts';
import { derive, keyLengthOf, readPeer, sign, verify } from './operations.ts';
import { overlay, override, withStandIns } from './platform.ts';
import { unwrap, wrap } from './wrapping.ts';

/** `Crypto`, whether the DOM's types or Node's declare it. */
type WebCrypto = typeof globalThis extends { crypto: infer Platform } ? Platform : unknown;

/** Gives undefined for a call that is not for our curves. */
type Handler = (...args: never[]) => unknown;

/**
 * A `Crypto` whose `subtle` has ECDSA and ECDH on these curves, as the Web Cryptography API specifies
 * them for P-256. All else goes to `base`. No global is changed.
 */
export function createCrypto(curveOrCurves: Curve | readonly Curve[], base?: WebCrypto): WebCrypto {
  const curves = readCurves(curveOrCurves);
  const baseSubtle = base === undefined ? subtleFor('createCrypto') : base?.subtle;
  if (!baseSubtle) throw wrongType('base', 'a Crypto', base);

  const platform = withStandIns(baseSubtle);
  const handlers = handlersFor(curves, platform);
  const subtle = override(platform, Object.keys(handlers), (original, name) => {
    return async (...args) => handlers[name]?.(...args) ?? original(...args);
  });
  return overlay(base ?? globalThis.crypto, { subtle });
}

function keyFor(name: string, algorithm: unknown, key: unknown): KeySlots | undefined {
  return nameOf(algorithm) === name ? slotsOf(key) : undefined;
}

function handlersFor(curves: readonly Curve[], base: SubtleCrypto): Record<string, Handler> {
  function requestOf(
    algorithm: unknown,
    extractable: unknown,
    usages: unknown,
  ): KeyRequest | undefined {
    const name = nameOf(algorithm);
    if (name !== 'ECDSA' && name !== 'ECDH') return undefined;
    const curve = curveAmong(curves, (algorithm as Dictionary).namedCurve);
    return curve && { name, curve, extractable: Boolean(extractable), usages: readUsages(usages) };
  }

  return {
    generateKey(algorithm, extractable, usages) {
      const request = requestOf(algorithm, extractable, usages);
      return request && generatePair(request);
    },

    importKey(format, keyData, algorithm, extractable, usages) {
      const request = requestOf(algorithm, extractable, usages);
      return request && importAs(request, readFormat(format), keyData);
    },

    exportKey(format, key) {
      const slots = slotsOf(key);
      return slots && exportAs(slots, readFormat(format));
    },

    sign(algorithm, key, data) {
      const slots = keyFor('ECDSA', algorithm, key);
      return slots && sign(algorithm, slots, data);
    },

    verify(algorithm, key, signature, data) {
      const slots = keyFor('ECDSA', algorithm, key);
      return slots && verify(algorithm, slots, signature, data);
    },

    deriveBits(algorithm, key, length: number | null = null) {
      const slots = keyFor('ECDH', algorithm, key);
      if (!slots) return refuseOurPeer(algorithm, key);
      const bits = length === null ? null : length >>> 0;
      return derive(slots, 'deriveBits', readPeer(algorithm), bits).buffer;
    },

    deriveKey(algorithm, key, derivedKeyType, extractable, usages) {
      const slots = keyFor('ECDH', algorithm, key);
      if (!slots) return refuseOurPeer(algorithm, key);
      const allowed = readUsages(usages);
      return withSecrets(async (hold) => {
        const secret = hold(
          derive(slots, 'deriveKey', readPeer(algorithm), keyLengthOf(derivedKeyType)),
        );
        return base.importKey('raw', secret, derivedKeyType, extractable, allowed);
      });
    },

    wrapKey(format, key, wrappingKey, algorithm) {
      const slots = slotsOf(key);
      return slots && wrap(base, readFormat(format), slots, wrappingKey, algorithm);
    },

    unwrapKey(format, wrapped, unwrappingKey, algorithm, keyAlgorithm, extractable, usages) {
      const request = requestOf(keyAlgorithm, extractable, usages);
      return (
        request && unwrap(base, readFormat(format), wrapped, unwrappingKey, algorithm, request)
      );
    },
  };
}

/** For a base key of the platform, which would not take our key for a CryptoKey at all. */
function refuseOurPeer(algorithm: unknown, key: unknown): undefined {
  const peer = slotsOf((algorithm as Dictionary | undefined)?.public);
  if (!peer || slotsOf(key) || tagOf(key) !== 'CryptoKey') return undefined;
  throw refusal('InvalidAccessError', 'algorithm.public and the base key are on different curves');
}
