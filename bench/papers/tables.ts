// The timings beside those that the papers publish. No Node imports.
import { CATALOGUE } from '../../ts/src/algorithms/catalogue.ts';
import { curveLabel } from '../curves.ts';
import type { Result } from '../runner.ts';
import { figure, type Table } from '../table.ts';
import { OVERSUBSCRIBED, PAPER_CURVES } from './cases.ts';
import { type Counts, formatCost } from './cost.ts';
import { FIELDS, type Operation } from './operations.ts';
import { PRIME_CURVES } from './prime-curves.ts';

/** The results of one kind in one runtime. Each is a group of columns. */
export interface Lane {
  readonly name: string;
  readonly results: readonly Result[];
  /** The X25519 that users have there. */
  readonly rival?: Result | undefined;
  /** For native code. */
  readonly cyclesPerMicrosecond?: number | undefined;
}

type Key = readonly [curve: string, operation: string];

/** The paper whose table, algorithm and equation numbers are used throughout. */
export const PAPER = 'Oliveira et al. (SAC 2014)';

const NONE = '–';
const GLS_LADDER: Key = ['gls254', 'ladder'];
const GLS_LADDER_CYCLES = 70_800;

/** Oliveira et al., Table 2: cycles on Haswell, and their ratio to a multiplication. */
const TABLE_2: readonly [keyof typeof FIELDS, Operation, number, number][] = [
  ['gls254', 'multiplication', 44, 1],
  ['gls254', 'halving', 184, 4.181],
  ['gls254', 'addition (6)', 161, 3.659],
  ['gls254', 'addition (8)', 199, 4.522],
  ['gls254', 'doubling (5)', 95, 2.159],
  ['sect283k1', 'multiplication', 57, 1],
  ['sect283k1', 'Frobenius', 70, 1.235],
  ['sect283k1', 'recoding', 8900, 156.863],
  ['sect283k1', 'λ mixed addition', 602, 10.588],
];

/** Their Table 3, and the estimate of section 5.3. */
const TABLE_3: readonly [string, number, Key?][] = [
  ['Montgomery-DJB chain (prime, Ivy Bridge)', 148_000],
  ['B-283 ladder, Bluhm-Gueron', 135_000, ['sect283r1', 'ladder']],
  ['Genus-2 Kummer (prime, Ivy Bridge)', 122_000],
  ['K-283 ladder, Bluhm-Gueron', 118_000, ['sect283k1', 'ladder']],
  ['Twisted Edwards 4-GLV (prime, Ivy Bridge)', 92_000],
  ['Genus-2 Kummer ladder (prime)', 72_200],
  ['GLS 2-GLV double-and-add, λ', 60_000, ['gls254', 'lambda-window']],
  ['K-283 ladder', 122_000, ['sect283k1', 'ladder']],
  ['K-283 regular τ-and-add', 99_000, ['sect283k1', 'lambda-regular']],
  ['GLS halve-and-add', 80_800, ['gls254', 'halve-and-add']],
  ['GLS ladder', GLS_LADDER_CYCLES, GLS_LADDER],
  ['GLS, 2 cores', 52_000, ['gls254', 'ladder-2-core']],
  ['GLS, 4 cores', 34_800, ['gls254', 'ladder-4-core']],
  ['GLS halve-and-add, fixed base (estimate)', 44_600, ['gls254', 'halve-and-add-fixed-base']],
];

function find({ results }: Lane, key: Key | undefined): Result | undefined {
  return results.find(({ curve, operation }) => curve === key?.[0] && operation === key[1]);
}

/** NaN if it was not measured. */
function micros(lane: Lane, key: Key | undefined): number {
  return find(lane, key)?.min ?? Number.NaN;
}

const shown = (value: number): string => (Number.isNaN(value) ? NONE : figure(value));
const ratio = (value: number): string => (Number.isNaN(value) ? NONE : value.toFixed(2));

/** In cycles where the clock is known, else in `unit`, of which a microsecond has `scale`. */
function duration(lane: Lane, unit: string, scale: number) {
  const { name, cyclesPerMicrosecond } = lane;
  return {
    column: `${name} ${cyclesPerMicrosecond ? 'cycles' : unit}`,
    cell: (key: Key | undefined) => shown(micros(lane, key) * (cyclesPerMicrosecond ?? scale)),
  };
}

function marked(label: string, key: Key | undefined, lanes: readonly Lane[]): string {
  const crowded = lanes.some((lane) => find(lane, key)?.note?.includes(OVERSUBSCRIBED));
  return crowded ? `${label} (${OVERSUBSCRIBED})` : label;
}

/** A table with no timing in it is left out. */
function measured(table: Table, lanes: readonly Lane[], keys: readonly (Key | undefined)[]) {
  return lanes.some((lane) => keys.some((key) => find(lane, key))) ? [table] : [];
}

function table2(lanes: readonly Lane[]): Table[] {
  const keys = TABLE_2.map(([curve, operation]): Key => [FIELDS[curve], operation]);
  const table = {
    title: 'Table 2: operations',
    columns: [
      'operation',
      'Haswell cycles',
      'op/M',
      ...lanes.flatMap((lane) => [duration(lane, 'ns', 1000).column, 'op/M']),
    ],
    labelColumns: 1,
    rows: TABLE_2.map(([curve, operation, cycles, perProduct], i) => [
      `${curveLabel(curve)} ${operation}`,
      String(cycles),
      figure(perProduct),
      ...lanes.flatMap((lane) => [
        duration(lane, 'ns', 1000).cell(keys[i]),
        shown(micros(lane, keys[i]) / micros(lane, [FIELDS[curve], 'multiplication'])),
      ]),
    ]),
    notes: [
      `The table, and equations (5), (6) and (8), are those of ${PAPER}.`,
      'Each operation is repeated on its own result. The published multiplications follow from ' +
        'the published ratios. Our recoding includes the reduction of the scalar.',
    ],
  };
  return measured(table, lanes, keys);
}

function table3(lanes: readonly Lane[]): Table[] {
  const table = {
    title: 'Table 3: scalar multiplications',
    columns: [
      'row',
      'published cycles',
      '÷ GLS ladder',
      ...lanes.flatMap((lane) => [duration(lane, 'µs', 1).column, '÷ GLS ladder']),
    ],
    labelColumns: 1,
    rows: TABLE_3.map(([label, cycles, key]) => [
      marked(label, key, lanes),
      String(cycles),
      ratio(cycles / GLS_LADDER_CYCLES),
      ...lanes.flatMap((lane) => [
        duration(lane, 'µs', 1).cell(key),
        ratio(micros(lane, key) / micros(lane, GLS_LADDER)),
      ]),
    ]),
    notes: [
      `The table and Algorithm 1 are those of ${PAPER}.`,
      'The GLS ladder is Algorithm 1 on GLS-254. Published cycles are Haswell’s unless marked; the ' +
        'prime curves are not implemented here. Our times include the call from JavaScript and ' +
        'the checks of the point. B-283 is getSharedSecret, which recovers no y.',
    ],
  };
  const keys = TABLE_3.map(([, , key]) => key);
  return measured(table, lanes, keys);
}

function methodTable(lanes: readonly Lane[], counts: Counts | undefined): Table[] {
  const entries = PAPER_CURVES.flatMap((curve) =>
    CATALOGUE[curve].map((method) => ({ curve, ...method, key: [curve, method.name] as const })),
  );
  const table = {
    title: 'Every method',
    columns: [
      'curve',
      'method',
      'field operations',
      ...lanes.flatMap(({ name }) => [`${name} µs`, '÷ ladder']),
    ],
    labelColumns: 3,
    rows: entries.map(({ curve, name, threads, key }) => [
      curveLabel(curve),
      marked(name, key, lanes),
      counts && threads === 1 ? formatCost(counts[curve](name)) : NONE,
      ...lanes.flatMap((lane) => [
        shown(micros(lane, key)),
        ratio(micros(lane, key) / micros(lane, [curve, 'ladder'])),
      ]),
    ]),
    notes: ['The ladder is that of the same curve. Variable-time counts are for one scalar.'],
  };
  const keys = entries.map(({ key }) => key);
  return measured(table, lanes, keys);
}

function completenessTable(lanes: readonly Lane[]): Table[] {
  const weierstrass: Key = [PRIME_CURVES, 'Curve13318'];
  const between = (label: string, a: Key, b: Key, published = NONE): string[] => [
    label,
    published,
    ...lanes.map((lane) => ratio(micros(lane, a) / micros(lane, b))),
  ];
  const WHOLE = {
    gls254: ['default', 'lambda-window'],
    sect283k1: ['mu4-regular-w5', 'lambda-regular'],
  } as const;
  const ours = PAPER_CURVES.flatMap((curve) => {
    const label = curveLabel(curve);
    const of = (operation: Operation): Key => [FIELDS[curve], operation];
    const [complete, incomplete] = WHOLE[curve];
    const withCheck = (lane: Lane): number => {
      const whole = micros(lane, [curve, 'default']);
      return whole / (whole - micros(lane, of('subgroup check')));
    };
    return [
      between(`${label} complete addition ÷ λ addition`, of('complete addition'), of('λ addition')),
      between(
        `${label} λ addition with its cases ÷ without`,
        of('λ addition with its cases'),
        of('λ addition'),
      ),
      between(`${label} ${complete} ÷ ${incomplete}`, [curve, complete], [curve, incomplete]),
      [
        `${label} default with the subgroup check ÷ without`,
        NONE,
        ...lanes.map((lane) => (Number.isNaN(withCheck(lane)) ? NONE : withCheck(lane).toFixed(3))),
      ],
    ];
  });
  const table = {
    title: 'The cost of completeness',
    columns: ['ratio of times', 'published', ...lanes.map(({ name }) => name)],
    labelColumns: 1,
    rows: [
      between(
        'Curve13318 ÷ X25519, same field code',
        weierstrass,
        [PRIME_CURVES, 'X25519'],
        '1.47',
      ),
      [
        'Curve13318 ÷ X25519 of node:crypto or libsodium',
        NONE,
        ...lanes.map((lane) => ratio(micros(lane, weierstrass) / (lane.rival?.min ?? Number.NaN))),
      ],
      ...ours,
    ],
    notes: [
      'The published ratio is of AVX2 assembly on Haswell; ours is portable C. The slides put a ' +
        'subgroup check by multiplication at 2. Ours is by traces, timed alone and subtracted.',
    ],
  };
  return measured(table, lanes, [
    weierstrass,
    ...PAPER_CURVES.map((curve): Key => [curve, 'default']),
  ]);
}

export function timingTables(lanes: readonly Lane[], counts: Counts | undefined): Table[] {
  return [
    ...table2(lanes),
    ...table3(lanes),
    ...methodTable(lanes, counts),
    ...completenessTable(lanes),
  ];
}
