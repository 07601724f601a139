// The identifiers and equations by which a key file names each curve.
import type { CurveSpec } from '../curves.ts';
import type { CurveModel } from '../model/curve.ts';
import type { Files } from './c.ts';
import { file } from './typescript.ts';

const WTLS_ARC = '2.23.43.1.4';

function domain({ name, polynomial, a, b }: CurveSpec): string {
  const fields = {
    name: `'${name}'`,
    polynomial: `[${polynomial.join(', ')}]`,
    a: `0x${a.toString(16)}n`,
    b: `0x${b.toString(16)}n`,
  };
  const lines = Object.entries(fields).map(([id, value]) => `    ${id}: ${value},\n`);
  return `  {\n${lines.join('')}  },\n`;
}

function identifiers({ name, oid, wtls }: CurveSpec): string[] {
  return [oid, ...(wtls ? [`${WTLS_ARC}.${wtls}`] : [])].map((id) => `  ['${id}', '${name}'],\n`);
}

export function emitOnce(curves: readonly CurveModel[]): Files {
  const specs = curves.map(({ spec }) => spec);
  // SEC 1 has no way to write the tower field of a GLS curve.
  const sect = specs.filter(({ family }) => family !== 'gls');
  return {
    'ts/src/generated/domains.ts': file(`
/** What explicit parameters say of a sect curve, besides its generator, order and cofactor. */
export interface Domain {
  readonly name: string;
  /** The exponents of the field polynomial, highest first. */
  readonly polynomial: readonly number[];
  readonly a: bigint;
  readonly b: bigint;
}

export const WTLS_ARC = '${WTLS_ARC}';

export const CURVE_OIDS: readonly (readonly [oid: string, name: string])[] = [
${specs.flatMap(identifiers).join('')}];

export const DOMAINS: readonly Domain[] = [
${sect.map(domain).join('')}];`),
  };
}
