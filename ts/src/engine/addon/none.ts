// '#addon' wherever native code cannot load: browsers, workerd, Deno and bundles.

import type { Cause } from '../../base/errors.ts';
import type { CurveInfo } from '../../base/types.ts';
import type { Loader } from '../backend.ts';

export function loadAddon<Exports>(_name?: string): Exports | Cause {
  return 'There is no addon for this platform: it loads in Node and Bun, when the package is not bundled';
}

/** The loaders of a curve's main entry, fastest first. */
export function withNativeLoaders(_info: CurveInfo, wasm: Loader): Loader[] {
  return [{ name: 'native', load: () => loadAddon() }, wasm];
}
