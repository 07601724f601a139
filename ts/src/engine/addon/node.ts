// '#addon' for Node and Bun.

import type { CurveInfo } from '../../base/types.ts';
import { loadAddon } from '../../host/addon/open.ts';
import type { Loader } from '../backend.ts';
import { type Addon, nativeLoaders } from '../native.ts';

export { loadAddon };

/** The loaders of a curve's main entry, fastest first. */
export function withNativeLoaders(info: CurveInfo, wasm: Loader): Loader[] {
  return nativeLoaders(info, wasm, () => loadAddon<Addon>('binary-curves'));
}
