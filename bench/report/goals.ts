// The project's speed targets. targets.ts judges a run by them.
import { CRRL_CURVE, isKoblitz, OTHER_CURVES } from '../curves.ts';
import type { Place, Query, Row } from './report.ts';

/** The commit that a target means by “released”. */
export const RELEASE = '59087ee';
export const AVX512 = 'native-avx512';

export interface Target {
  readonly ours: Query & { curve: string; operation: string };
  /** Runs on the same side as `ours`, and does the same operation unless it names another. */
  readonly rival: Query;
  readonly goal: number;
  /** The least that is acceptable, where the goal is a stretch. */
  readonly floor?: number;
  /** How many times as fast; our time as a share of the other; microseconds more than the other. */
  readonly measure?: 'speed' | 'share' | 'excess';
}

type Ours = Target['ours'];

const GLS = 'gls254';
const K283 = 'sect283k1';
const FAMILIES = ['native', 'wasm'] as const;
const SODIUM: Query = { curve: 'x25519', implementation: 'libsodium' };
const WEBCRYPTO: Query = { curve: 'x25519', implementation: 'WebCrypto' };
const CRRL: Query = { curve: CRRL_CURVE, implementation: 'crrl' };

const openssl = (curve: string): Query => ({ curve, implementation: 'node:crypto' });
const released = (curve: string, kind: Row['kind']): Query => ({ curve, kind, commit: RELEASE });

function cryptoMb(operation: string): Query {
  return { curve: 'x25519', implementation: 'crypto_mb', operation };
}

/** In Node, on the default backend of that kind. */
function ours(curve: string, kind: Row['kind'], operation = 'shared-secret'): Ours {
  return { side: 'node', curve, kind, operation };
}

function glsIn(side: Place, operation = 'shared-secret'): Ours {
  return { side, curve: GLS, kind: 'wasm', operation };
}

function onAvx512(query: Ours): Ours {
  return { ...query, implementation: query.kind === 'core' ? `${AVX512} core` : AVX512 };
}

const AGAINST_RIVALS: readonly Target[] = [
  { ours: ours(GLS, 'core'), rival: CRRL, goal: 1.1 },
  { ours: ours(GLS, 'native'), rival: openssl('x25519'), goal: 4.5, floor: 3 },
  { ours: ours(GLS, 'native', 'batch'), rival: openssl('x25519'), goal: 6 },
  { ours: ours(GLS, 'wasm'), rival: SODIUM, goal: 1.6, floor: 1 },
  { ours: glsIn('browser'), rival: SODIUM, goal: 1.6 },
  { ours: glsIn('browser'), rival: WEBCRYPTO, goal: 1 },
  { ours: glsIn('browser', 'handshake'), rival: WEBCRYPTO, goal: 1.45, floor: 1.1 },
  { ours: glsIn('firefox'), rival: SODIUM, goal: 1.4 },
  { ours: glsIn('bun'), rival: SODIUM, goal: 1.4 },
  { ours: ours(K283, 'native'), rival: openssl(K283), goal: 45, floor: 25 },
  { ours: ours(K283, 'wasm'), rival: openssl(K283), goal: 7, floor: 4 },
  { ours: ours(K283, 'native', 'sign'), rival: openssl(K283), goal: 10 },
  { ours: ours(K283, 'wasm', 'sign'), rival: openssl(K283), goal: 3 },
  { ours: ours(K283, 'native', 'verify'), rival: openssl(K283), goal: 15 },
  { ours: ours(K283, 'wasm', 'verify'), rival: openssl(K283), goal: 3 },
];

const AGAINST_THE_RELEASE: readonly Target[] = [
  { ours: ours(GLS, 'wasm'), rival: released(GLS, 'wasm'), goal: 1.3 },
  { ours: ours(K283, 'wasm'), rival: released(K283, 'wasm'), goal: 1.2 },
  ...['sign', 'verify'].flatMap((operation) =>
    FAMILIES.map(
      (kind): Target => ({
        ours: ours(GLS, kind, operation),
        rival: released(K283, kind),
        goal: 0.8,
        measure: 'share',
      }),
    ),
  ),
  { ours: glsIn('browser', 'first-call'), rival: released(GLS, 'wasm'), goal: 2.4 },
  { ours: ours(GLS, 'native', 'first-secret'), rival: released(GLS, 'native'), goal: 2 },
];

const AGAINST_OURSELVES: readonly Target[] = [
  ...[GLS, K283].flatMap((curve): Target[] => [
    ...FAMILIES.map(
      (kind): Target => ({
        ours: ours(curve, kind, 'keygen'),
        rival: ours(curve, kind),
        goal: 0.6,
        measure: 'share',
      }),
    ),
    { ours: ours(curve, 'native'), rival: ours(curve, 'core'), goal: 0.5, measure: 'excess' },
  ]),
  {
    ours: ours(K283, 'native', 'async-batch'),
    rival: ours(K283, 'native', 'sync-batch'),
    goal: 1.7,
  },
];

const ON_AVX512: readonly Target[] = [
  { ours: onAvx512(ours(GLS, 'native', 'batch')), rival: cryptoMb('batch'), goal: 1.6 },
  { ours: onAvx512(ours(GLS, 'native', 'public-keys')), rival: cryptoMb('public-keys'), goal: 2 },
  { ours: onAvx512(ours(GLS, 'core')), rival: CRRL, goal: 1.35 },
  { ours: onAvx512(ours(K283, 'native')), rival: released(K283, 'native'), goal: 1.2 },
  {
    ours: onAvx512(ours(K283, 'native', 'batch')),
    rival: { ...released(K283, 'native'), operation: 'batch' },
    goal: 2,
  },
];

export const TARGETS: readonly Target[] = [
  ...AGAINST_RIVALS,
  ...AGAINST_THE_RELEASE,
  ...AGAINST_OURSELVES,
  ...ON_AVX512,
  ...OTHER_CURVES.flatMap((curve) => [
    { ours: ours(curve, 'native'), rival: openssl(curve), goal: isKoblitz(curve) ? 25 : 15 },
    { ours: ours(curve, 'wasm'), rival: openssl(curve), goal: isKoblitz(curve) ? 3 : 1.5 },
  ]),
];
