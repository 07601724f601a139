// This package's cases, through its public API, with compressed public keys.
import { type Curve, type CurveError, getCurve } from 'binary-curves';
import * as ecdsa from 'binary-curves/ecdsa';
import * as hpke from 'binary-curves/hpke';
import { type Case, check, checkEqual, cycle, Unavailable } from '../case.ts';
import {
  derivationCases,
  INFO,
  requireWebCrypto,
  type Sealer,
  sealingCases,
  signatureCases,
} from './jobs.ts';
import {
  BATCH_SIZE,
  checkedPairs,
  exchangeCases,
  type KeyAgreement,
  type Oracle,
  type Subject,
} from './schemes.ts';

/** What the cases need of a build of this package. */
export interface Library {
  /** Absent for this checkout's. */
  readonly commit?: string;
  readonly getCurve: typeof getCurve;
  readonly ecdsa: typeof ecdsa;
  readonly hpke: typeof hpke;
}

type Family = 'native' | 'wasm';

export const THIS_BUILD: Library = { getCurve, ecdsa, hpke };

function exchangeOf(curve: Curve): KeyAgreement {
  return { keygen: curve.keygen, sharedSecret: curve.getSharedSecret };
}

function batchCase(subject: Subject, curve: Curve): Case {
  return {
    ...subject,
    operation: 'batch',
    async prepare() {
      const pairs = await checkedPairs(exchangeOf(curve), BATCH_SIZE);
      const secrets = curve.getSharedSecrets(pairs);
      for (const [i, pair] of pairs.entries()) {
        const secret = secrets[i];
        check(secret instanceof Uint8Array, 'a good pair was refused');
        checkEqual(secret, pair.secret, 'secret in a batch');
      }
      const batches = [pairs, [...pairs].reverse()];
      return { ...cycle(batches, curve.getSharedSecrets), operationsPerCall: BATCH_SIZE };
    },
  };
}

function keyBatchCase(subject: Subject, curve: Curve): Case {
  return {
    ...subject,
    operation: 'public-keys',
    prepare() {
      const secretKeys = Array.from({ length: BATCH_SIZE }, () => curve.utils.randomSecretKey());
      const publicKeys = curve.getPublicKeys(secretKeys);
      for (const [i, secretKey] of secretKeys.entries()) {
        const publicKey = publicKeys[i];
        check(publicKey instanceof Uint8Array, 'a good key was refused');
        checkEqual(publicKey, curve.getPublicKey(secretKey), 'public key in a batch');
      }
      const batches = [secretKeys, [...secretKeys].reverse()];
      return { ...cycle(batches, curve.getPublicKeys), operationsPerCall: BATCH_SIZE };
    },
  };
}

function validationCase(subject: Subject, { keygen, utils, lengths }: Curve): Case {
  return {
    ...subject,
    operation: 'validate',
    prepare() {
      const keys = Array.from({ length: 32 }, () => keygen().publicKey);
      const orderTwo = new Uint8Array(lengths.publicKey).fill(2, 0, 1);
      check(
        keys.every((key) => utils.isValidPublicKey(key)),
        'a good key was refused',
      );
      check(!utils.isValidPublicKey(orderTwo), 'the point of order 2 was accepted');
      return cycle(keys, utils.isValidPublicKey);
    },
  };
}

function backendCases(library: Library, curve: Curve, subject: Subject, oracle?: Oracle): Case[] {
  const { keygen } = curve;
  const { sign, verify } = library.ecdsa;
  const { seal, open } = library.hpke;
  function loadSealer(): Sealer<Uint8Array, Uint8Array> {
    requireWebCrypto();
    return { keygen, seal: (message, publicKey) => seal(curve, publicKey, message) };
  }
  return [
    ...sealingCases(subject, loadSealer, {
      open: (sealed, { secretKey }) => open(curve, secretKey, sealed),
      'open-pair': (sealed, keys) => open(curve, keys, sealed),
    }),
    ...derivationCases(subject, () => exchangeOf(curve), {
      'derive-key': (secretKey, publicKey) => curve.deriveKey(secretKey, publicKey, { info: INFO }),
      'derive-bytes': (secretKey, publicKey) =>
        curve.deriveBytes(secretKey, publicKey, { info: INFO }),
    }),
    ...signatureCases<Uint8Array, Uint8Array>(
      subject,
      () => ({
        keygen,
        sign: (message, key) => sign(curve, message, key),
        verify: (signature, message, key) => verify(curve, signature, message, key),
      }),
      oracle,
    ),
    ...exchangeCases(subject, () => exchangeOf(curve), oracle),
    batchCase(subject, curve),
    keyBatchCase(subject, curve),
    validationCase(subject, curve),
  ];
}

/**
 * The cases of every backend of the given families, fastest first. A family that cannot run shows
 * up as one skipped case, which gives the cause.
 */
export function ourCases(
  curve: Curve,
  families: readonly Family[],
  oracle?: Oracle,
  library = THIS_BUILD,
): Case[] {
  return families.flatMap((kind) => {
    const subject = { curve: curve.name, kind, commit: library.commit };
    try {
      curve.withBackend(kind).keygen();
    } catch (error) {
      const { code, message } = error as CurveError;
      if (code !== 'BACKEND_UNAVAILABLE') throw error;
      const prepare = () => Promise.reject(new Unavailable(message));
      return [{ ...subject, operation: 'shared-secret', implementation: kind, prepare }];
    }
    return curve
      .backends()
      .filter((backend) => backend.startsWith(kind))
      .flatMap((backend) =>
        backendCases(
          library,
          curve.withBackend(backend),
          { ...subject, implementation: backend },
          oracle,
        ),
      );
  });
}

/** The backend that a user gets, if the curve was built. */
export function defaultSubject(curve: Curve): Subject | undefined {
  if (curve.backends().length === 0) return undefined;
  const implementation = curve.backend();
  const kind = implementation.startsWith('native') ? 'native' : 'wasm';
  return { curve: curve.name, implementation, kind };
}

export function baselineCases(
  library: Library,
  curves: readonly string[],
  families: readonly Family[],
): Case[] {
  return curves.flatMap((name) => ourCases(library.getCurve(name), families, undefined, library));
}
