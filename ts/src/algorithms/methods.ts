// The papers' scalar multiplications one by one, for study and comparison.

import { assertBytes, readOptions, wrongType } from '../base/arguments.ts';
import { CurveError } from '../base/errors.ts';
import type { Bytes } from '../base/types.ts';
import { gls254 } from '../curve/generated/curves/gls254.ts';
import { sect283k1 } from '../curve/generated/curves/sect283k1.ts';
import { infoOf } from '../curve/internals.ts';
import { findCurve } from '../curve/lookup.ts';
import type { Loader } from '../engine/backend.ts';
import { Choice, loadersNamed, runs } from '../engine/select.ts';
import { unwrap } from '../engine/status.ts';
import { NO_THREADS, NOT_THE_GENERATOR } from '../generated/abi.ts';
import { BACKENDS } from '../generated/backends.ts';
import { CATALOGUE, type MethodEntry } from './catalogue.ts';
import { type AlgorithmInfo, callMethod, type MethodUnit, methodLoader } from './engine.ts';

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

/** A curve, its loaders, and the choice among them for each `backend` option that has been given. */
interface Subject {
  info: AlgorithmInfo;
  loaders: Loader<MethodUnit>[];
  choices: Map<string | undefined, Choice<MethodUnit>>;
}

/** By the plain names alone, so that no caller can grow the map. */
const subjects = /* @__PURE__ */ new Map<string, Subject>();

function subjectNamed(curveName: string): Subject {
  const known = subjects.get(curveName);
  if (known) return known;
  if (typeof curveName !== 'string') throw wrongType('curveName', 'a string', curveName);
  const info = infoOf(findCurve([gls254, sect283k1], curveName)) as AlgorithmInfo;
  const subject = subjects.get(info.name) ?? {
    info,
    loaders: BACKENDS.map((name) => methodLoader(info, name)),
    choices: new Map(),
  };
  subjects.set(info.name, subject).set(info.nistName ?? info.name, subject);
  return subject;
}

function suits({ threads }: MethodEntry, backend: string): boolean {
  return threads === 1 || backend.startsWith('native');
}

function unavailable(message: string): CurveError {
  return new CurveError('BACKEND_UNAVAILABLE', message);
}

function chooseUnit(
  { loaders, choices }: Subject,
  method: MethodEntry,
  backend?: string,
): MethodUnit {
  const wanted = backend ?? (method.threads > 1 ? 'native' : undefined);
  if (wanted?.startsWith('wasm') && !suits(method, wanted)) {
    throw unavailable(`${method.name} runs on ${method.threads} threads, which only the addon has`);
  }
  let choice = choices.get(wanted);
  if (!choice) {
    choice = new Choice(wanted === undefined ? loaders : loadersNamed(loaders, wanted));
    choices.set(wanted, choice);
  }
  return choice.backend();
}

/** The methods of 'gls254' or 'sect283k1', in any spelling that `getCurve` takes. */
export function methods(curveName: string): Method[] {
  const { info, loaders } = subjectNamed(curveName);
  const running = loaders.filter(runs).map(({ name }) => name);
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
  const subject = subjectNamed(curveName);
  const { info } = subject;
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

  const result = callMethod(chooseUnit(subject, method, backend), info, position, scalar, point);
  if (result === NOT_THE_GENERATOR) {
    const message = `${name} has a fixed base: pass the generator of ${info.name}, or another method`;
    throw new CurveError('INVALID_PUBLIC_KEY', message, 'out-of-range');
  }
  if (result === NO_THREADS) {
    throw unavailable(`The system refused to start a thread, and ${name} needs ${method.threads}`);
  }
  return unwrap(info, result, point);
}
