// What a benchmark leaves behind: the JSON of `--json` and of the page's download.
import type { Kind } from '../case.ts';
import type { Measurement, Result, Skip } from '../runner.ts';

export const REPORT_FORMAT = 'binary-curves-bench/1';

/** The two that the page knows. In the command, the browser is Chromium. */
export type Side = 'node' | 'browser';

export const PLACES = ['node', 'browser', 'firefox', 'bun'] as const;
export type Place = (typeof PLACES)[number];

export interface Environment {
  /** 'Node 20.20.2', 'Chromium 156'. */
  readonly runtime: string;
  /** The CPU and system. A browser tells little of these. */
  readonly machine: string;
  readonly versions: Readonly<Record<string, string>>;
  readonly date: string;
}

export interface Run extends Environment, Measurement {}

export interface Report {
  readonly format: typeof REPORT_FORMAT;
  readonly suite: string;
  readonly node?: Run | undefined;
  readonly browser?: Run | undefined;
}

export interface Row extends Result {
  readonly side: Place;
  /** 'Node', 'Chromium'. */
  readonly runtime: string;
}

export function rowsOf(report: Partial<Record<Place, Run | undefined>>): Row[] {
  return PLACES.flatMap((side) => {
    const run = report[side];
    if (!run) return [];
    const runtime = run.runtime.replace(/ [\d.]+$/, '');
    return run.results.map((result) => ({ ...result, side, runtime }));
  });
}

export type Query = Partial<
  Pick<Row, 'side' | 'curve' | 'operation' | 'implementation' | 'kind' | 'commit'>
>;

/**
 * Backends are listed in the order that the package prefers, so the first match is the default.
 * Another commit's rows match only a query that names it.
 */
export function findRow<T extends Query>(rows: readonly T[], query: Query): T | undefined {
  const wanted = Object.entries({ commit: undefined, ...query }) as [keyof Query, string][];
  return rows.find((row) => wanted.every(([key, value]) => row[key] === value));
}

const NEAREST: Readonly<Record<string, string>> = {
  batch: 'shared-secret',
  'public-keys': 'keygen',
  'open-pair': 'open',
  'open-pair-1mib': 'open-1mib',
};

/** The rivals in JavaScript have no batches, and one way to open a message. */
export function rivalOperation(operation: string): string {
  return NEAREST[operation] ?? operation.replace(/^compat-/, '');
}

export function describe({ runtime, machine, versions }: Environment): string {
  const libraries = Object.entries(versions).map(([name, version]) => `${name} ${version}`);
  return `${runtime} on ${machine}${libraries.length > 0 ? `; ${libraries.join(', ')}` : ''}`;
}

const NOISY_SPREAD = 0.3;

export function wasBusy({ results }: Measurement): boolean {
  return 2 * results.filter(({ spread }) => spread > NOISY_SPREAD).length > results.length;
}

/** What a reader of this run should know: noise, and the cases that could not run. */
export function caveats(run: Run): string[] {
  return [
    ...(wasBusy(run) ? ['The machine was busy, so these figures are rough.'] : []),
    ...run.skipped.map(({ name, reason }) => `Skipped ${name}: ${reason.replace(/\.$/, '')}.`),
  ];
}

const KINDS: readonly Kind[] = ['core', 'native', 'wasm', 'rival'];
const MOST_RESULTS = 2000;

function isText(value: unknown): value is string {
  return typeof value === 'string' && value.length <= 500;
}

function isResult(result: Partial<Result> | null): boolean {
  if (!result) return false;
  const { curve, operation, implementation, kind, note = '', min, median, spread, rounds } = result;
  return (
    [curve, operation, implementation, note].every(isText) &&
    KINDS.includes(kind as Kind) &&
    [min, median, spread, rounds].every((n) => Number.isFinite(n) && (n as number) >= 0) &&
    min !== 0
  );
}

function isSkip(skip: Partial<Skip> | null): boolean {
  return isText(skip?.name) && typeof skip?.reason === 'string';
}

/** Without `-s`, npm prints its own lines around the report. */
function withoutBanner(text: string): string {
  const start = text.search(/\{\s*"format"/);
  return start < 0 ? text : text.slice(start, text.lastIndexOf('}') + 1);
}

/** Reads the Node half of a saved report, which may be any file that a user picked. */
export function parseNodeRun(text: string): { suite: string; run: Run } {
  let report: Partial<Report> | null;
  try {
    report = JSON.parse(withoutBanner(text));
  } catch {
    throw new Error('it is not JSON');
  }
  const version = /^binary-curves-bench\/(\d{1,9})$/.exec(
    isText(report?.format) ? report.format : '',
  )?.[1];
  if (version && report?.format !== REPORT_FORMAT) {
    throw new Error(
      `it is in format version ${version}, which this page does not read. Make it again with this version’s “npm run bench -- --json”`,
    );
  }
  if (report?.format !== REPORT_FORMAT || !isText(report.suite)) {
    throw new Error('it was not written by “npm run bench -- --json”');
  }
  if (!report.node) throw new Error('it holds no results from Node');
  const { runtime, machine, date, versions, results, skipped = [] } = report.node;
  const isWhole =
    [runtime, machine, date].every(isText) &&
    Object.values(versions ?? [null]).every(isText) &&
    Array.isArray(results) &&
    results.length <= MOST_RESULTS &&
    results.every(isResult) &&
    Array.isArray(skipped) &&
    skipped.every(isSkip);
  if (!isWhole) throw new Error('its results are damaged');
  const current = results.filter(({ commit }) => !commit);
  const run = { runtime, machine, date, versions, results: current, skipped };
  return { suite: report.suite, run };
}
