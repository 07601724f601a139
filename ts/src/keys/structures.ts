// Reads SEC 1 (RFC 5915), PKCS#8 (RFC 5958) and SPKI (RFC 5280), each as nothing but itself.
import type { Hold } from '../base/secrets.ts';
import type { Curve } from '../base/types.ts';
import { bitString, children, content, type Element, parseWhole, Tag, unsigned } from './asn1.ts';
import { checkPrivate, checkPublic, type ImportedKey } from './key.ts';
import { curveOfAlgorithm, curveOfParameters } from './parameters.ts';
import { malformed, mismatch } from './refusals.ts';

const EMBEDDED = 'the embedded public key';

export function readSpki(curves: readonly Curve[], spki: Element | undefined): ImportedKey {
  const [algorithm, point, ...extra] = children(spki, 'the public key');
  optionalFields(extra, []);
  return checkPublic(curveOfAlgorithm(algorithm, curves), bitString(point, 'the public key'));
}

export function readPkcs8(curves: readonly Curve[], pkcs8: Element, hold: Hold): ImportedKey {
  const [version, algorithm, wrapped, ...optional] = children(pkcs8, 'the private key');
  if (unsigned(version, 'the PKCS#8 version') > 1n) throw malformed('its version is unknown');
  const curve = curveOfAlgorithm(algorithm, curves);
  const inner = parseWhole(content(wrapped, Tag.octetString, 'the private key'), 'the private key');
  const { parameters, scalar, points } = sec1Fields(inner);
  const innerCurve = parameters ? curveOfParameters(parameters, curves) : curve;
  if (innerCurve !== curve) throw mismatch(`it names both ${curve.name} and ${innerCurve.name}`);

  const [, point] = optionalFields(optional, [Tag.explicit0, Tag.implicit1]);
  if (point) points.push(bitString(point, EMBEDDED, Tag.implicit1));
  return checkPrivate(curve, scalar, points, hold);
}

/** `fileCurve` gives the curve of a key that names none. */
export function readSec1(
  curves: readonly Curve[],
  sec1: Element,
  hold: Hold,
  fileCurve?: () => Curve,
): ImportedKey {
  const { parameters, scalar, points } = sec1Fields(sec1);
  const curve = !parameters && fileCurve ? fileCurve() : curveOfParameters(parameters, curves);
  return checkPrivate(curve, scalar, points, hold);
}

function sec1Fields(sec1: Element): {
  parameters: Element | undefined;
  scalar: Uint8Array;
  points: Uint8Array[];
} {
  const [version, scalar, ...optional] = children(sec1, 'the private key');
  if (unsigned(version, 'the SEC 1 version') !== 1n) throw malformed('its version is unknown');
  const [parameters, point] = optionalFields(optional, [Tag.explicit0, Tag.explicit1]);
  return {
    parameters: parameters && onlyChild(parameters, 'the curve'),
    scalar: content(scalar, Tag.octetString, 'the secret key'),
    points: point ? [bitString(onlyChild(point, EMBEDDED), EMBEDDED)] : [],
  };
}

/** One result for each tag. Any other field is refused: it may be a damaged one that we check. */
function optionalFields(fields: Element[], tags: number[]): (Element | undefined)[] {
  let next = 0;
  const found = tags.map((tag) => (fields[next]?.tag === tag ? fields[next++] : undefined));
  if (next < fields.length) throw malformed('the key has a field that its format does not allow');
  return found;
}

function onlyChild({ children: [inner, second] }: Element, what: string): Element {
  if (!inner || second) throw malformed(`${what} is damaged`);
  return inner;
}
