// This package's cases, through its public API, with compressed public keys.
import { type Curve, type CurveError, getCurve } from 'binary-curves';
import * as ecdsa from 'binary-curves/ecdsa';
import * as hpke from 'binary-curves/hpke';
import { type Case, check, checkEqual, cycle, Unavailable, type Workload } from '../case.ts';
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
  sharing,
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

function batchWorkload<T>(
  inputs: T[],
  batch: (inputs: T[]) => unknown[],
  expected: Uint8Array[],
): Workload {
  const results = batch(inputs) as Uint8Array[];
  for (const [i, bytes] of expected.entries()) checkEqual(results[i] as Uint8Array, bytes, 'batch');
  return { ...cycle([inputs, [...inputs].reverse()], batch), operationsPerCall: inputs.length };
}

/** What no rival has. */
function batchAndValidationCases(subject: Subject, curve: Curve): Case[] {
  const timed = sharing(subject, () => checkedPairs(exchangeOf(curve), BATCH_SIZE));
  return [
    timed('batch', (pairs) => {
      const secrets = pairs.map(({ secret }) => secret);
      return batchWorkload(pairs, curve.getSharedSecrets, secrets);
    }),
    timed('public-keys', (pairs) => {
      const secretKeys = pairs.map(({ secretKey }) => secretKey);
      const publicKeys = secretKeys.map((key) => curve.getPublicKey(key));
      return batchWorkload(secretKeys, curve.getPublicKeys, publicKeys);
    }),
    timed('validate', (pairs) => {
      const isValid = ({ publicKey }: { publicKey: Uint8Array }) =>
        curve.utils.isValidPublicKey(publicKey);
      const publicKey = new Uint8Array(curve.lengths.publicKey).fill(2, 0, 1);
      check(pairs.every(isValid), 'a good key was refused');
      check(!isValid({ publicKey }), 'the point of order 2 was accepted');
      return cycle(pairs, isValid);
    }),
  ];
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
    ...batchAndValidationCases(subject, curve),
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
    const backends = curve.backends().filter((backend) => backend.startsWith(kind));
    return backends.flatMap((name) =>
      backendCases(library, curve.withBackend(name), { ...subject, implementation: name }, oracle),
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
