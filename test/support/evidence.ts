// What the evidence suite shares: its scope and its compilers.

import { selectCurves } from '../../ts/tools/build/plan.ts';
import type { Output } from '../../ts/tools/system/programs.ts';
import { findTool } from './tools.ts';

/** EVIDENCE=full runs whole matrices and long runs, where CI takes a sample. */
export const FULL = process.env.EVIDENCE === 'full';

export const TIMEOUT = FULL ? 4 * 3600_000 : 600_000;

/** The curves of a family share their code but for sizes, so a sample has one of each. */
export const SAMPLE_CURVES: string[] = ['gls254', 'sect283k1', 'sect163r2'];

export function isSampled(curve: string): boolean {
  return FULL || SAMPLE_CURVES.includes(curve);
}

/** Like the build, these follow BINARY_CURVES_CURVES. */
export const MATRIX_CURVES: string[] = selectCurves().filter(isSampled);

export function findClang(): string | undefined {
  return findTool('clang-19', 'clang');
}

/** For programs that print one JSON value to a line. */
export function jsonLines<T>({ stdout }: Output): T[] {
  return stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}
