// The public Curve object: checks types, picks a backend and turns statuses into errors.
import { withNativeLoaders } from '#addon';
import {
  assertBytes,
  checkSignal,
  isBytes,
  readFlag,
  readOptions,
  wrongType,
} from '../base/arguments.ts';
import type { Curve, CurveInfo } from '../base/types.ts';
import type { Loader } from '../engine/backend.ts';
import { Choice, firstThatRuns, loadersNamed, runs } from '../engine/select.ts';
import { OK, unwrap } from '../engine/status.ts';
import { type WasmSource, wasmLoader } from '../engine/wasm.ts';
import { readCofactor, readPairs, readSecretKeys } from './batch.ts';
import { type Agreement, deriveBytes, deriveKey } from './derive.ts';
import { attachInternals } from './internals.ts';
import { makeKeyPair, makeSecretKey, readSeed, seedBytes } from './keygen.ts';

/** The curve runs on the first of `candidates` that loads. `pinned` holds its `withBackend` forms. */
function createCurve(
  info: CurveInfo,
  loaders: readonly Loader[],
  candidates = loaders,
  pinned = new Map<string, Curve>(),
): Curve {
  const choice = new Choice(candidates);
  const backend = () => choice.backend();
  const batchBackend = () => choice.batchBackend();

  const getSharedSecret: Curve['getSharedSecret'] = (secretKey, publicKey, options) => {
    assertBytes(secretKey, 'secretKey');
    assertBytes(publicKey, 'publicKey');
    const cofactor = readCofactor(options);
    return unwrap(info, backend().sharedSecret(secretKey, publicKey, cofactor), publicKey);
  };

  const agreement = (secretKey: Uint8Array, publicKey: Uint8Array): Agreement => ({
    backend,
    secret: (cofactor) => getSharedSecret(secretKey, publicKey, { cofactor }),
  });

  const curve: Curve = {
    name: info.name,
    lengths: Object.freeze({
      secretKey: info.scalarBytes,
      publicKey: 1 + info.fieldBytes,
      publicKeyUncompressed: 1 + 2 * info.fieldBytes,
      sharedSecret: info.fieldBytes,
      seed: seedBytes(info),
    }),

    keygen: (seed) => makeKeyPair(info, backend(), readSeed(info, seed)),

    getPublicKey(secretKey, isCompressed) {
      assertBytes(secretKey, 'secretKey');
      const compressed = readFlag(isCompressed, 'isCompressed', true);
      return unwrap(info, backend().publicKey(secretKey, compressed));
    },

    getPublicKeys(secretKeys, isCompressed) {
      const batch = readSecretKeys(secretKeys, isCompressed);
      return batchBackend().batch(batch);
    },

    getSharedSecret,

    getSharedSecrets(pairs, options) {
      const batch = readPairs(pairs, readCofactor(options));
      return batchBackend().batch(batch);
    },

    async getSharedSecretsAsync(pairs, options) {
      const { cofactor, signal } = readOptions(options, ['cofactor', 'signal']);
      checkSignal(signal);
      signal?.throwIfAborted();
      const batch = readPairs(pairs, readCofactor({ cofactor }));
      return batchBackend().batchAsync(batch, signal);
    },

    deriveBytes: (secretKey, publicKey, options) =>
      deriveBytes(agreement(secretKey, publicKey), options),

    deriveKey: (secretKey, publicKey, options) =>
      deriveKey(agreement(secretKey, publicKey), options),

    utils: Object.freeze<Curve['utils']>({
      randomSecretKey: (seed) => makeSecretKey(info, backend(), readSeed(info, seed)),
      isValidSecretKey: (key) => isBytes(key) && backend().checkSecretKey(key) === OK,
      isValidPublicKey: (key) => isBytes(key) && backend().checkPublicKey(key) === OK,
      convertPublicKey(key, isCompressed) {
        assertBytes(key, 'key');
        const compressed = readFlag(isCompressed, 'isCompressed');
        return unwrap(info, backend().convertPublicKey(key, compressed), key);
      },
    }),

    backend: () => choice.renew().name,

    backends: () => loaders.filter(runs).map(({ name }) => name),

    withBackend(name) {
      if (typeof name !== 'string') throw wrongType('name', 'a string', name);
      const found = firstThatRuns(loadersNamed(loaders, name)).name;
      const known =
        pinned.get(found) ?? createCurve(info, loaders, loadersNamed(loaders, found), pinned);
      pinned.set(found, known);
      return known;
    },

    init: () => choice.prepare(),
  };
  attachInternals(curve, { info, backend });
  return curve;
}

/** A curve of the main entries: the addon where there is one, and the SIMD module. */
export function defineCurve(info: CurveInfo, simdModule: WasmSource): Curve {
  return createCurve(info, withNativeLoaders(info, wasmLoader('wasm-simd', info, simdModule)));
}

export function definePortableCurve(info: CurveInfo, scalarModule: WasmSource): Curve {
  return createCurve(info, [wasmLoader('wasm-scalar', info, scalarModule)]);
}
