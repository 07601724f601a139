// '#define-curve' for Node, where a curve is defined both in its own entry and in the root's one file.

import type { Curve, CurveInfo } from '../base/types.ts';
import type { WasmSource } from '../engine/wasm.ts';
import { defineCurve as defineAnew } from './curve.ts';

const defined = /* @__PURE__ */ new Map<CurveInfo, Curve>();

export function defineCurve(info: CurveInfo, simdModule: WasmSource): Curve {
  const curve = defined.get(info) ?? defineAnew(info, simdModule);
  defined.set(info, curve);
  return curve;
}
