// What the JavaScript side knows of each curve, and the answers that test a native backend.
import { type CurveModel, finite } from '../model/curve.ts';
import { bitLength, toHex } from '../model/integers.ts';
import type { Files } from './c.ts';
import { file, record } from './typescript.ts';

const INFO_TYPE = `
/** What the JavaScript side knows of a curve. Internal. */
export interface CurveInfo {
  readonly name: string;
  readonly nistName?: string;
  readonly oid: string;
  readonly fieldBytes: number;
  readonly scalarBytes: number;
  readonly orderBits: number;
  /** n in hex. */
  readonly order: string;
  readonly cofactor: 2 | 4;
  /** Whether SEC 2 defines it, so that OpenSSL and \`node:crypto\` know it. */
  readonly isStandard: boolean;
  /** Whether a random integer of \`orderBits\` is often n or more. */
  readonly oftenOutOfRange: boolean;
}`;

function info({ spec, field, scalarBytes }: CurveModel): string {
  const orderBits = bitLength(spec.n);
  const draws = 1n << BigInt(orderBits);
  return record(`export const ${spec.name}Info: CurveInfo`, {
    name: spec.name,
    nistName: spec.nistName,
    oid: spec.oid,
    fieldBytes: field.bytes,
    scalarBytes,
    orderBits,
    order: toHex(spec.n, scalarBytes),
    cofactor: spec.cofactor,
    isStandard: spec.family !== 'gls',
    oftenOutOfRange: 1000n * (draws - spec.n) > draws,
  });
}

/** Any full-width key would do. */
function knownAnswer(curve: CurveModel): string {
  const { spec, field, scalarBytes, generator } = curve;
  const key = spec.gx % spec.n;
  const point = finite(curve.multiply(key, generator));
  return record(`const ${spec.name}: KnownAnswer`, {
    secretKey: toHex(key, scalarBytes),
    publicKey: curve.encode(point, true),
    secret: toHex(finite(curve.multiply(key, point)).x, field.bytes),
  });
}

export function emitOnce(curves: readonly CurveModel[]): Files {
  return {
    'ts/src/generated/info.ts': file(INFO_TYPE, ...curves.map(info)),
    'ts/src/generated/known-answers.ts': file(
      '',
      '/** In hex: a key pair, and the secret that it shares with itself. */',
      "export type KnownAnswer = Record<'secretKey' | 'publicKey' | 'secret', string>;",
      ...curves.map(knownAnswer),
      '',
      'export const KNOWN_ANSWERS: Record<string, KnownAnswer> = {',
      ...curves.map(({ spec }) => `  ${spec.name},`),
      '};',
    ),
  };
}
