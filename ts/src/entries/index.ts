// `binary-curves`: every curve.
export * from '../base/common.ts';
export { getCurve } from '../curve/generated/all.ts';
export * from '../curve/generated/curves.ts';
