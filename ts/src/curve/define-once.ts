// Stands for curve.ts in the bundles of dist, where each entry that holds a curve defines it.

import type { Curve, CurveInfo } from '../base/types.ts';
import type { WasmSource } from '../engine/wasm.ts';
import { defineCurve as defineAnew } from './curve.ts';

export { definePortableCurve } from './curve.ts';

const defined = /* @__PURE__ */ new Map<CurveInfo, Curve>();

export function defineCurve(info: CurveInfo, simdModule: WasmSource): Curve {
  const curve = defined.get(info) ?? defineAnew(info, simdModule);
  defined.set(info, curve);
  return curve;
}
