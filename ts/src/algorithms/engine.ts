// Loads one curve's algorithms on one backend, and calls them through a BcMethodBlock
// (native/algorithms/algorithms.h).

import { loadAddon } from '#addon';
import gls254Scalar from '#wasm/algorithms-gls254.scalar';
import gls254Simd from '#wasm/algorithms-gls254.simd';
import sect283k1Scalar from '#wasm/algorithms-sect283k1.scalar';
import sect283k1Simd from '#wasm/algorithms-sect283k1.simd';
import { byteLength } from '../base/arguments.ts';
import type { Cause } from '../base/errors.ts';
import type { Bytes, CurveInfo } from '../base/types.ts';
import type { Loader, Opened, Unit } from '../engine/backend.ts';
import { type Addon, openNative } from '../engine/native.ts';
import { failedTest, knownAnswer, matches } from '../engine/self-test.ts';
import { SECRET_LENGTH, type Status } from '../engine/status.ts';
import { openWasm } from '../engine/wasm.ts';
import * as abi from '../generated/abi.ts';
import type { AlgorithmCurve } from './catalogue.ts';

export type AlgorithmInfo = CurveInfo & { name: AlgorithmCurve };

const MODULES = {
  gls254: { simd: gls254Simd, scalar: gls254Scalar },
  sect283k1: { simd: sect283k1Simd, scalar: sect283k1Scalar },
};

/** By the first method of the catalogue. */
function passesTest(unit: Unit, info: CurveInfo): boolean {
  const { secretKey, publicKey, secret } = knownAnswer(info);
  const product = callMethod(unit, info, 0, secretKey, publicKey);
  return typeof product !== 'number' && matches(product.subarray(1, 1 + secret.length), secret);
}

export type MethodUnit = Unit & Opened;

function open(info: AlgorithmInfo, backend: string): Unit | Cause {
  if (backend.startsWith('wasm')) {
    const source = MODULES[info.name][backend === 'wasm-simd' ? 'simd' : 'scalar'];
    return openWasm(backend, source, abi.METHOD_BLOCK_BYTES);
  }
  const addon = loadAddon<Addon>('algorithms');
  if (typeof addon === 'string') return addon;
  return openNative(addon, info.name, backend, abi.METHOD_BLOCK_BYTES);
}

export function methodLoader(info: AlgorithmInfo, name: string): Loader<MethodUnit> {
  let unit: MethodUnit | undefined;
  return {
    name,
    load() {
      if (!unit) {
        const opened = open(info, name);
        if (typeof opened === 'string') return opened;
        unit = { ...opened, name, isSound: name.startsWith('wasm') || passesTest(opened, info) };
      }
      return unit.isSound ? unit : failedTest(name);
    },
  };
}

/** `method` is a position in the catalogue. Leaves the block empty. */
export function callMethod(
  { block, run }: Unit,
  { scalarBytes, fieldBytes }: CurveInfo,
  method: number,
  scalar: Uint8Array,
  point: Uint8Array,
): Bytes | Status {
  if (byteLength(scalar) !== scalarBytes) return SECRET_LENGTH;
  const pointBytes = 1 + 2 * fieldBytes;
  // A point that does not fit goes in as an empty one, which is refused for its length.
  const given = byteLength(point);
  const pointLength = given > pointBytes ? 0 : given;
  try {
    block[abi.METHOD_BLOCK_METHOD] = method;
    block[abi.METHOD_BLOCK_POINT_LENGTH] = pointLength;
    for (let i = 0; i < pointLength; i++) block[abi.METHOD_BLOCK_POINT + i] = point[i] as number;
    for (let i = 0; i < scalarBytes; i++) block[abi.METHOD_BLOCK_SCALAR + i] = scalar[i] as number;
    const status = run();
    if (status !== abi.OK) return status;
    return block.slice(abi.METHOD_BLOCK_RESULT, abi.METHOD_BLOCK_RESULT + pointBytes);
  } finally {
    block.fill(0);
  }
}
