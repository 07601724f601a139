// The speed suite in Node: the cases shared with the browser, and those that need Node.
import { getCurve } from 'binary-curves';
import { getCurve as getPortableCurve } from 'binary-curves/portable';
import type { Case } from '../case.ts';
import { ourCases } from '../cases/ours.ts';
import { portableRivals } from '../cases/rivals.ts';
import { coreCases } from '../native/core.ts';
import { crrlCases } from '../native/crrl.ts';
import { opensslCases, opensslOracle } from './openssl.ts';
import { sodiumNativeCases } from './sodium-native.ts';

export function nodeCases(curves: readonly string[]): Case[] {
  return [
    ...curves.flatMap((curve) => [
      ...coreCases(curve),
      ...ourCases(getCurve(curve), ['native', 'wasm'], opensslOracle(curve)),
      ...ourCases(getPortableCurve(curve), ['wasm'], opensslOracle(curve)),
      ...(curve === 'gls254' ? crrlCases() : opensslCases(curve)),
    ]),
    ...opensslCases('x25519'),
    ...opensslCases('ed25519'),
    ...opensslCases('p256'),
    ...sodiumNativeCases(),
    ...portableRivals(),
  ];
}
