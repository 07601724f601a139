// `binary-curves/node-compat`: node:crypto's interface to the sect curves, in every runtime.
export * from '../adapters/node-compat/module.ts';
export { default } from '../adapters/node-compat/module.ts';
