// `binary-curves/algorithms`: the papers' scalar multiplications, for study and comparison.
export { type Method, type MultiplyOptions, methods, multiply } from '../algorithms/methods.ts';
