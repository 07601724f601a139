import { releaseOptions } from '../../ts/tools/release/toolchain.ts';
import { findProgram } from '../../ts/tools/system/programs.ts';

export { ROOT } from '../../ts/tools/build/paths.ts';

/** The path of the first of `names` that is on PATH. */
export function findTool(...names: string[]): string | undefined {
  const path = findProgram(...names);
  if (!path) {
    if (process.env.CI === 'true') throw new Error(`CI needs ${names.join(' or ')} on PATH`);
    console.warn(`${names.join(' or ')} is not on PATH: skipping the tests that need it`);
  }
  return path;
}

/** The compiler and target that a release has for, say, 'linux-x64'. */
export function findRelease(platform: string): ReturnType<typeof releaseOptions> | undefined {
  try {
    return releaseOptions(platform);
  } catch (error) {
    if (process.env.CI === 'true') throw error;
    console.warn(`${error}: skipping the tests of a release's code`);
    return undefined;
  }
}

export function hasTool(...names: string[]): boolean {
  return findTool(...names) !== undefined;
}
