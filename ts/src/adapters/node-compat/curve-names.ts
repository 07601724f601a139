// Node's names for our curves. Finding a curve by name brings every curve into a bundle.
import type { Curve } from '../../base/types.ts';
import { ALL_CURVES } from '../../curve/generated/all.ts';
import { infoOf } from '../../curve/internals.ts';
import { nameOfOid } from '../../curve/lookup.ts';
import { WTLS_ARC } from '../../generated/domains.ts';

const WTLS_PREFIX = 'wap-wsg-idm-ecid-wtls';

/** By a SECG name, or OpenSSL's for one of the three WTLS curves that are sect curves. */
export function sectCurveNamed(name: string): Curve | undefined {
  const secgName = name.startsWith(WTLS_PREFIX)
    ? nameOfOid(`${WTLS_ARC}.${name.slice(WTLS_PREFIX.length)}`)
    : name;
  return ALL_CURVES.find((curve) => curve.name === secgName && infoOf(curve).isStandard);
}

/** By a name such as 'K-283', which Node takes only when it generates a key pair. */
export function nistCurveNamed(name: string): Curve | undefined {
  return ALL_CURVES.find((curve) => {
    const nistName = infoOf(curve).nistName?.toUpperCase();
    return nistName && name === `${nistName[0]}-${nistName.slice(1)}`;
  });
}

/** The SECG names of the curves that work in every runtime, sorted. */
export function getCurves(): string[] {
  const sectCurves = ALL_CURVES.filter((curve) => infoOf(curve).isStandard);
  return sectCurves.map(({ name }) => name).sort();
}
