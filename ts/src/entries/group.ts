// `binary-curves/group`: points and scalars, for protocols that the package does not have.
export { addPoints, multiplyPoint, negatePoint, parameters } from '../protocols/group/points.ts';
export {
  addScalars,
  invertScalar,
  multiplyScalars,
  negateScalar,
  reduceScalar,
} from '../protocols/group/scalars.ts';
