import { wrongType } from '../base/arguments.ts';
import { CurveError } from '../base/errors.ts';
import { reserveStackForPatterns } from '../base/stack.ts';
import type { Curve } from '../base/types.ts';
import { CURVE_OIDS, WTLS_ARC } from '../generated/domains.ts';
import { infoOf } from './internals.ts';

/** Short enough that no key can end up in a message. */
const PRINTABLE_NAME = /^([\w -]{0,20}|[0-2](\.\d{1,10}){1,15})$/;

export function nameOfOid(oid: string): string | undefined {
  return CURVE_OIDS.find(([known]) => known === oid)?.[1];
}

export function findCurve(curves: readonly Curve[], name: string): Curve {
  if (typeof name !== 'string') throw wrongType('name', 'a string', name);
  reserveStackForPatterns();
  // 'NIST K-283' and 'nistk283' are OpenSSL's and SSH's spellings, 'ansit283k1' is X9.62's.
  const plain = name
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace(/^nist(?=[kb])/, '')
    .replace(/^ansi(x9)?t/, 'sect');
  const oid = /^(wapwsgidmecid)?wtls\d+$/.test(plain) ? plain.replace(/\D+/, `${WTLS_ARC}.`) : name;
  const wanted = nameOfOid(oid) ?? plain;
  const found = curves.find((curve) => curve.name === wanted || infoOf(curve).nistName === wanted);
  if (found) return found;
  const shown = PRINTABLE_NAME.test(name) ? `'${name}'` : 'of that name';
  const known = curves.map((curve) => curve.name).join(', ');
  throw new CurveError('UNSUPPORTED_CURVE', `There is no curve ${shown} here: use one of ${known}`);
}
