// From the ECParameters of a key file (SEC 1, C.2) to one of the curves that the caller allows.
import type { Curve } from '../base/types.ts';
import { infoOf } from '../curve/internals.ts';
import { nameOfOid } from '../curve/lookup.ts';
import { DOMAINS } from '../generated/domains.ts';
import { children, content, type Element, oid, Tag, unsigned } from './asn1.ts';
import { toBigInt } from './digits.ts';
import * as Oid from './oids.ts';
import { encodesPoint, generatorOf } from './points.ts';
import { malformed, notGiven, unsupported } from './refusals.ts';

/** The curve of an AlgorithmIdentifier. */
export function curveOfAlgorithm(identifier: Element | undefined, curves: readonly Curve[]): Curve {
  const [algorithm, parameters] = children(identifier, 'the algorithm');
  const id = oid(algorithm, "the algorithm's OID");
  if (!Oid.EC_ALGORITHMS.includes(id)) throw unsupported(Oid.foreignName(id, 'algorithm'));
  return curveOfParameters(parameters, curves);
}

export function curveOfParameters(
  parameters: Element | undefined,
  curves: readonly Curve[],
): Curve {
  if (parameters?.tag === Tag.sequence) return curveOfExplicit(parameters, curves);
  if (parameters?.tag !== Tag.oid) throw malformed('it does not say which curve the key is on');
  return curveOfOid(oid(parameters, "the curve's OID"), curves);
}

function curveOfOid(id: string, curves: readonly Curve[]): Curve {
  const name = nameOfOid(id);
  if (!name) throw unsupported(Oid.foreignName(id, 'curve'));
  return curveNamed(name, curves);
}

function curveNamed(name: string, curves: readonly Curve[]): Curve {
  const curve = curves.find((candidate) => candidate.name === name);
  if (!curve) throw notGiven(name, curves);
  return curve;
}

/**
 * Every parameter has to match. With a generator of their own choice, anybody knows a secret key
 * for any public key. The seed is ignored, since it does not enter the arithmetic.
 */
function curveOfExplicit(parameters: Element | undefined, curves: readonly Curve[]): Curve {
  const [version, field, equation, base, order, cofactor] = children(parameters, 'the curve');
  unsigned(version, "the curve's version");
  const polynomial = fieldPolynomial(field).join();
  const [a, b] = children(equation, "the curve's equation");
  const found = {
    a: toBigInt(content(a, Tag.octetString, 'the coefficient a')),
    b: toBigInt(content(b, Tag.octetString, 'the coefficient b')),
    generator: content(base, Tag.octetString, 'the generator'),
    n: unsigned(order, "the generator's order"),
    cofactor: cofactor && Number(unsigned(cofactor, 'the cofactor')),
  };
  const domain = DOMAINS.find(
    (known) => known.polynomial.join() === polynomial && known.a === found.a && known.b === found.b,
  );
  if (!domain) throw unsupported('explicit parameters of a binary curve that is not built in');

  const altered = (part: string) =>
    unsupported(`explicit parameters that differ from ${domain.name} in the ${part}`);
  const curve = curveNamed(domain.name, curves);
  const info = infoOf(curve);
  if (found.n !== BigInt(`0x${info.order}`)) throw altered('order');
  if ((found.cofactor ?? info.cofactor) !== info.cofactor) throw altered('cofactor');
  if (!encodesPoint(curve, found.generator, generatorOf(curve, false))) throw altered('generator');
  return curve;
}

/** The exponents of the polynomial that a FieldID gives, highest first. */
function fieldPolynomial(fieldId: Element | undefined): number[] {
  const [type, field] = children(fieldId, 'the field');
  const fieldType = oid(type, "the field's type");
  if (fieldType === Oid.PRIME_FIELD) {
    const bits = unsigned(field, "the field's prime").toString(2).length;
    throw unsupported(`explicit parameters of a curve over a ${bits}-bit prime field`);
  }
  if (fieldType !== Oid.BINARY_FIELD) throw malformed("the field's type is unknown");

  const [degree, basis, terms] = children(field, 'the binary field');
  const basisType = oid(basis, "the field's basis");
  if (basisType !== Oid.TRINOMIAL_BASIS && basisType !== Oid.PENTANOMIAL_BASIS) {
    throw unsupported('explicit parameters whose field is not in a polynomial basis');
  }
  const middle =
    basisType === Oid.TRINOMIAL_BASIS ? [terms] : [...children(terms, 'the pentanomial')].reverse();
  return [...[degree, ...middle].map((term) => Number(unsigned(term, 'an exponent'))), 0];
}
