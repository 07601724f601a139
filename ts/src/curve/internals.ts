// What the other entries need of a Curve and users do not.

import { wrongType } from '../base/arguments.ts';
import type { Curve, CurveInfo } from '../base/types.ts';
import type { Backend } from '../engine/backend.ts';

interface Internals {
  readonly info: CurveInfo;
  backend(): Backend;
}

/**
 * A property, so that a Proxy of a curve or a curve of another copy of the package has it too. Raise
 * the number when CurveInfo, Backend or a status changes in a way that an older copy would misread.
 */
const INTERNALS = /* @__PURE__ */ Symbol.for('binary-curves.internals.2');

/** Behind a function, so that state libraries do not wrap the internals in proxies of their own. */
export function attachInternals(curve: Curve, internals: Internals): void {
  Object.defineProperty(curve, INTERNALS, { value: () => internals, configurable: true });
}

function internalsOf(curve: Curve): Internals {
  const internals = (curve as { [INTERNALS]?(): Internals } | undefined)?.[INTERNALS]?.();
  if (!internals) throw wrongType('curve', 'a curve of binary-curves, such as k283', curve);
  return internals;
}

export function infoOf(curve: Curve): CurveInfo {
  return internalsOf(curve).info;
}

/** Loads the backend if this is the curve's first use. */
export function backendOf(curve: Curve): Backend {
  return internalsOf(curve).backend();
}

export function readCurves(curveOrCurves: Curve | readonly Curve[]): Curve[] {
  const curves = [curveOrCurves].flat();
  if (curves.length === 0) throw new TypeError('curveOrCurves must hold at least one curve');
  for (const curve of curves) infoOf(curve);
  return curves;
}
