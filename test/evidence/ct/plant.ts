// Builds with the faults of plant.h.
import { OK, SCALAR_INVERT } from '../../../ts/src/generated/abi.ts';
import { buildAddon } from '../../../ts/tools/build/addon.ts';
import { archNamed } from '../../../ts/tools/build/archs.ts';
import { selectCurves } from '../../../ts/tools/build/plan.ts';
import { buildWasm } from '../../../ts/tools/build/wasm.ts';
import type { Request } from './request.ts';

const CURVES = selectCurves();

/** One that the build has, however it was narrowed. */
export const PLANTED_CURVE = CURVES.includes('gls254') ? 'gls254' : CURVES[0];

export const PLANT_FLAGS = ['-include', 'test/evidence/ct/plant.h'];

export const NO_WIPE_FLAGS = ['-include', 'test/evidence/ct/no-wipe.h'];

/** Whether the request runs a planted branch or address on a secret. */
export function reachesPlantedLeak({ operation, argument, entries }: Request): boolean {
  if (['sign', 'hash', 'derive_nonce'].includes(operation)) return true;
  if (operation === 'combine_scalars') return argument === SCALAR_INVERT;
  if (operation === 'multiply_point') return argument === 0 && entries[0].status === OK;
  return /^(public_key|shared_secret)s?$/.test(operation) && argument === 0;
}

/** Gives the path of an addon or a module. */
export function buildPlanted(backend: string, flags = PLANT_FLAGS): Promise<string> {
  const arch = archNamed(backend);
  return arch.cpu === 'wasm'
    ? buildWasm({ curve: PLANTED_CURVE, arch, flags })
    : buildAddon({ curves: [PLANTED_CURVE], archs: [arch], flags });
}
