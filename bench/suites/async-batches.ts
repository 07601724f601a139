// getSharedSecretsAsync against getSharedSecrets, for `--scaling`. The gain needs idle cores.
import { getCurve } from 'binary-curves';
import { type Case, checkEqual, cycle, type Workload } from '../case.ts';
import { defaultSubject } from '../cases/ours.ts';
import { type KeyPair, once } from '../cases/schemes.ts';
import { curveLabel } from '../curves.ts';
import { findRow, type Row } from '../report/report.ts';
import { figure, type Table } from '../table.ts';

const DISTINCT_KEYS = 100;
const PAIRS = DISTINCT_KEYS ** 2;

export function asyncBatchCases(name: string): Case[] {
  const curve = getCurve(name);
  const subject = defaultSubject(curve);
  if (!subject) return [];
  const checkedPairs = once(async () => {
    const keys = Array.from({ length: DISTINCT_KEYS }, () => curve.keygen());
    const pairs = keys.flatMap(({ secretKey }) =>
      keys.map(({ publicKey }) => ({ secretKey, publicKey })),
    );
    const secrets = (await curve.getSharedSecretsAsync(pairs)) as Uint8Array[];
    for (const [i, expected] of (curve.getSharedSecrets(pairs) as Uint8Array[]).entries()) {
      checkEqual(secrets[i] as Uint8Array, expected, 'secret in an asynchronous batch');
    }
    return pairs;
  });

  const workloads: Record<string, (pairs: KeyPair[]) => Workload> = {
    'sync-batch': (pairs) => cycle([pairs], curve.getSharedSecrets),
    'async-batch': (pairs) => cycle([pairs], curve.getSharedSecretsAsync),
    // Only until the call returns its promise.
    'async-call': (pairs) => ({
      async time(calls) {
        let held = 0;
        for (let i = 0; i < calls; i++) {
          const start = performance.now();
          const pending = curve.getSharedSecretsAsync(pairs);
          held += performance.now() - start;
          await pending;
        }
        return held;
      },
    }),
  };
  return Object.entries(workloads).map(([operation, workload]) => ({
    ...subject,
    operation,
    prepare: async () => ({ ...workload(await checkedPairs()), operationsPerCall: PAIRS }),
  }));
}

export function asyncBatchTable(rows: readonly Row[]): Table {
  const milliseconds = (curve: string, operation: string): number =>
    (PAIRS / 1000) * (findRow(rows, { curve, operation })?.min ?? Number.NaN);
  return {
    title: `getSharedSecretsAsync: ${PAIRS.toLocaleString('en')} secrets`,
    columns: [
      'curve',
      'backend',
      'synchronous ms',
      'asynchronous ms',
      'of it in the call',
      'ratio',
    ],
    labelColumns: 2,
    rows: rows
      .filter(({ operation }) => operation === 'sync-batch')
      .map(({ curve, implementation }) => [
        curveLabel(curve),
        implementation,
        ...['sync-batch', 'async-batch', 'async-call'].map((name) =>
          figure(milliseconds(curve, name)),
        ),
        `${figure(milliseconds(curve, 'sync-batch') / milliseconds(curve, 'async-batch'))}×`,
      ]),
  };
}
