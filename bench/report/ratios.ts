// Each job on our default backend, beside the quickest of what a user would otherwise call.
import { type CaseInfo, caseName } from '../case.ts';
import { OPERATIONS, type Operation } from '../cases/schemes.ts';
import { CRRL_CURVE, curveLabel } from '../curves.ts';
import { type Job, matching } from '../job.ts';
import { figure, type Table } from '../table.ts';
import { findRow, PLACES, type Place, type Query, type Row, rivalOperation } from './report.ts';

export interface Ratio {
  readonly ours: Row;
  readonly rival: Row;
  /** How many times as fast as the rival. */
  readonly speedup: number;
}

type Rivals = Partial<Record<Operation, readonly Query[]>>;

const x25519 = (implementation: string): Query => ({ curve: 'x25519', implementation });
const ed25519 = (implementation: string): Query => ({ curve: 'ed25519', implementation });
const p256 = (implementation: string): Query => ({ curve: 'p256', implementation });
const aes = (implementation: string): Query => ({ curve: 'aes-gcm', implementation });

function each(operations: readonly Operation[], ...rivals: Query[]): Rivals {
  return Object.fromEntries(operations.map((operation) => [operation, rivals]));
}

const SEALING = ['seal', 'open', 'open-pair', 'seal-1mib', 'open-1mib', 'open-pair-1mib'] as const;

const IN_NODE: Rivals = {
  ...each(SEALING, x25519('sodium-native')),
  ...each(['derive-key'], x25519('WebCrypto')),
  ...each(['derive-bytes'], x25519('node:crypto')),
  ...each(
    ['sign', 'verify'],
    ed25519('sodium-native'),
    ed25519('node:crypto'),
    p256('node:crypto'),
  ),
  ...each(['sign-1mib', 'verify-1mib'], p256('node:crypto')),
  ...each(['channel-handshake'], x25519('noise-handshake')),
  ...each(['channel-message'], aes('node:crypto'), aes('WebCrypto')),
  ...each(['shared-secret', 'handshake', 'batch'], x25519('sodium-native'), x25519('node:crypto')),
};

const ELSEWHERE: Rivals = {
  ...each(SEALING, x25519('libsodium')),
  ...each(['derive-key', 'derive-bytes'], x25519('WebCrypto')),
  ...each(['sign', 'verify'], ed25519('WebCrypto')),
  ...each(['sign-1mib', 'verify-1mib'], p256('WebCrypto')),
  ...each(['channel-message'], aes('WebCrypto')),
  ...each(['shared-secret', 'handshake'], x25519('WebCrypto'), x25519('libsodium')),
};

/** A sect curve is chosen to match a peer, so its rival is OpenSSL on that curve. */
function rivalsOf(side: Place, { curve, kind }: CaseInfo): Rivals {
  if (kind === 'core') {
    return curve === 'gls254' ? each(['shared-secret'], { curve: CRRL_CURVE }) : {};
  }
  if (curve === 'gls254') return side === 'node' ? IN_NODE : ELSEWHERE;
  return {
    ...each(['sign', 'verify', 'shared-secret'], { curve, implementation: 'node:crypto' }),
    // The adapter is set against our direct calls.
    ...each(['compat-sign', 'compat-verify', 'compat-shared-secret'], { curve, kind }),
  };
}

function isBackend({ implementation }: CaseInfo): boolean {
  return /^(native|wasm)-\w+$/.test(implementation);
}

/** Ours of one side's cases or rows, with the rivals that are there. Of backends, only the first. */
function matchUp<T extends CaseInfo>(side: Place, all: readonly T[], filter?: string) {
  const candidates = matching(all, filter).filter(
    ({ kind, commit }) => kind !== 'rival' && !commit,
  );
  const onBackends = candidates.filter(isBackend);
  return candidates.flatMap((ours) => {
    const { curve, operation } = ours;
    if (isBackend(ours) && ours !== findRow(onBackends, { curve, operation })) return [];
    const rivals = (rivalsOf(side, ours)[operation as Operation] ?? []).flatMap(
      (query) => findRow(all, { operation: rivalOperation(operation), ...query }) ?? [],
    );
    return rivals.length > 0 ? { ours, rivals } : [];
  });
}

/** What a job times. For the ratios, its filter picks ours, and their rivals come with them. */
export function chosenCases<T extends CaseInfo>(
  { suite, filter }: Pick<Job, 'suite' | 'filter'>,
  side: Place,
  all: readonly T[],
): T[] {
  if (suite !== 'ratios') return matching(all, filter);
  const needed = matchUp(side, all, filter).flatMap(({ ours, rivals }) => [ours, ...rivals]);
  // By name, which brings in the same cases of another commit.
  const names = new Set(needed.map(caseName));
  return all.filter((info) => names.has(caseName(info)));
}

export function ratiosOf(rows: readonly Row[]): Ratio[] {
  return PLACES.flatMap((side) =>
    matchUp(
      side,
      rows.filter((row) => row.side === side),
    ),
  ).map(({ ours, rivals }) => {
    const rival = rivals.reduce((best, other) => (other.min < best.min ? other : best));
    return { ours, rival, speedup: rival.min / ours.min };
  });
}

export function ratioTable(rows: readonly Row[]): Table {
  return {
    title: 'Beside the quickest rival (ratios of minima; × is how many times as fast)',
    columns: ['curve', 'implementation', 'runtime', 'job', 'rival', 'µs', 'rival’s µs', '×'],
    labelColumns: 5,
    rows: ratiosOf(rows).map(({ ours, rival, speedup }) => [
      curveLabel(ours.curve),
      ours.implementation,
      ours.runtime,
      OPERATIONS[ours.operation as Operation].title,
      `${rival.implementation} ${curveLabel(rival.curve)}`,
      ...[ours.min, rival.min, speedup].map(figure),
    ]),
  };
}
