// `binary-curves/portable`: the same curves on wasm-scalar, for engines without SIMD.
export * from '../base/common.ts';
export { getCurve } from '../curve/generated/all-portable.ts';
export * from '../curve/generated/portable.ts';
