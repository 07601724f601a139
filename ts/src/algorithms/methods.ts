// The papers' scalar multiplications one by one, for study and comparison.

import { assertBytes, readOptions, wrongType } from '../base/arguments.ts';
import { CurveError } from '../base/errors.ts';
import type { Bytes } from '../base/types.ts';
import { gls254 } from '../curve/generated/curves/gls254.ts';
import { sect283k1 } from '../curve/generated/curves/sect283k1.ts';
import { infoOf } from '../curve/internals.ts';
import { findCurve } from '../curve/lookup.ts';
import type { Unit } from '../engine/backend.ts';
import { unwrap } from '../engine/status.ts';
import { NO_THREADS, NOT_THE_GENERATOR } from '../generated/abi.ts';
import { BACKENDS } from '../generated/backends.ts';
import { CATALOGUE, type MethodEntry } from './catalogue.ts';
import { type AlgorithmInfo, callMethod, unitFor } from './engine.ts';

export interface Method {
  /** What `multiply` takes as `method`. */
  name: string;
  /** The paper, and the place in it. */
  source: string;
  /** Whether no branch or address depends on the scalar. The point is always taken as public. */
  constantTime: boolean;
  /** Whether the point has to be the generator. */
  fixedBase: boolean;
  /** How many threads it runs on, the caller's included. More than one needs the addon. */
  threads: number;
  /** Those that can run it here, fastest first. */
  backends: string[];
}

export interface MultiplyOptions {
  /** The name of one of `methods(curveName)`. */
  method: string;
  /** 'native', 'wasm' or an exact name; never falls back. Default: the fastest that can run. */
  backend?: string;
}

const spellings = /* @__PURE__ */ new Map<string, AlgorithmInfo>();

function curveNamed(curveName: string): AlgorithmInfo {
  const known = spellings.get(curveName);
  if (known) return known;
  if (typeof curveName !== 'string') throw wrongType('curveName', 'a string', curveName);
  const info = infoOf(findCurve([gls254, sect283k1], curveName)) as AlgorithmInfo;
  // Only the plain names are kept, so that no caller can grow the map.
  if (curveName === info.name || curveName === info.nistName) spellings.set(curveName, info);
  return info;
}

function suits({ threads }: MethodEntry, backend: string): boolean {
  return threads === 1 || backend.startsWith('native');
}

function unavailable(message: string): CurveError {
  return new CurveError('BACKEND_UNAVAILABLE', message);
}

function chooseUnit(info: AlgorithmInfo, method: MethodEntry, wanted?: string): Unit {
  const family = wanted === 'native' || wanted === 'wasm';
  if (wanted !== undefined && !family && !BACKENDS.some((name) => name === wanted)) {
    throw unavailable(
      "There is no such backend: choose 'native', 'wasm' or one that methods() lists",
    );
  }
  let cause = `${method.name} runs on ${method.threads} threads, which only the addon has`;
  for (const backend of BACKENDS) {
    if (!suits(method, backend) || !backend.startsWith(wanted ?? '')) continue;
    const outcome = unitFor(info, backend);
    if (typeof outcome !== 'string') return outcome;
    cause = outcome;
  }
  throw unavailable(cause);
}

/** The methods of 'gls254' or 'sect283k1', in any spelling that `getCurve` takes. */
export function methods(curveName: string): Method[] {
  const info = curveNamed(curveName);
  const running = BACKENDS.filter((name) => typeof unitFor(info, name) !== 'string');
  return CATALOGUE[info.name].map((method) => ({
    ...method,
    backends: running.filter((backend) => suits(method, backend)),
  }));
}

/**
 * scalar·point by one method, as an uncompressed point. The scalar is checked as a secret key and
 * the point as a public key, with the same errors. Keep secrets from a method that is not
 * `constantTime`.
 */
export function multiply(
  curveName: string,
  scalar: Uint8Array,
  point: Uint8Array,
  options: MultiplyOptions,
): Bytes {
  const info = curveNamed(curveName);
  assertBytes(scalar, 'scalar');
  assertBytes(point, 'point');
  const { method: name, backend } = readOptions(options, ['method', 'backend']);
  const entries: readonly MethodEntry[] = CATALOGUE[info.name];
  const position = entries.findIndex((entry) => entry.name === name);
  const method = entries[position];
  if (!method) {
    const names = entries.map((entry) => entry.name).join(', ');
    throw new TypeError(`options.method must name a method of ${info.name}: ${names}`);
  }
  if (backend !== undefined && typeof backend !== 'string') {
    throw wrongType('options.backend', 'a string', backend);
  }

  const result = callMethod(chooseUnit(info, method, backend), info, position, scalar, point);
  if (result === NOT_THE_GENERATOR) {
    const message = `${name} has a fixed base: pass the generator of ${info.name}, or another method`;
    throw new CurveError('INVALID_PUBLIC_KEY', message, 'out-of-range');
  }
  if (result === NO_THREADS) {
    throw unavailable(`The system refused to start a thread, and ${name} needs ${method.threads}`);
  }
  return unwrap(info, result, point);
}
