// Finds the fields of SEC 1 (RFC 5915), PKCS#8 (RFC 5958) and SPKI (RFC 5280).
import type { Curve } from '../base/types.ts';
import { bitString, children, content, type Element, parseWhole, Tag, unsigned } from './asn1.ts';
import { keyInfoOf } from './certificates.ts';
import { curveOfAlgorithm, curveOfParameters } from './parameters.ts';
import { malformed, mismatch } from './refusals.ts';

/** Views of the parsed bytes, not yet checked against the curve or each other. */
export interface PrivateFields {
  readonly curve: Curve;
  readonly scalar: Uint8Array;
  readonly embeddedPoints: readonly Uint8Array[];
}

/** The point is not yet checked. */
export interface PublicFields {
  readonly curve: Curve;
  readonly point: Uint8Array;
}

/** `fileCurve` gives the curve of a SEC 1 key that names none. */
export function readPrivate(
  element: Element,
  curves: readonly Curve[],
  fileCurve: () => Curve,
): PrivateFields {
  const fields = children(element, 'the private key');
  if (fields[1]?.tag === Tag.sequence) return readPkcs8(fields, curves);
  const { parameters, scalar, embeddedPoints } = readSec1(fields);
  return {
    curve: parameters ? curveOfParameters(parameters, curves) : fileCurve(),
    scalar,
    embeddedPoints,
  };
}

function readPkcs8(
  [version, algorithm, wrapped, ...optional]: Element[],
  curves: readonly Curve[],
): PrivateFields {
  if (unsigned(version, 'the PKCS#8 version') > 1n) throw malformed('its version is unknown');
  const curve = curveOfAlgorithm(algorithm, curves);
  const inner = parseWhole(content(wrapped, Tag.octetString, 'the private key'), 'the private key');
  const { parameters, scalar, embeddedPoints } = readSec1(children(inner, 'the private key'));
  const innerCurve = parameters ? curveOfParameters(parameters, curves) : curve;
  if (innerCurve !== curve) throw mismatch(`it names both ${curve.name} and ${innerCurve.name}`);

  const [, point] = optionalFields(optional, [Tag.explicit0, Tag.implicit1]);
  if (point) embeddedPoints.push(bitString(point, 'the embedded public key', Tag.implicit1));
  return { curve, scalar, embeddedPoints };
}

function readSec1([version, scalar, ...optional]: Element[]): {
  parameters: Element | undefined;
  scalar: Uint8Array;
  embeddedPoints: Uint8Array[];
} {
  if (unsigned(version, 'the SEC 1 version') !== 1n) throw malformed('its version is unknown');
  const [parameters, point] = optionalFields(optional, [Tag.explicit0, Tag.explicit1]);
  const what = 'the embedded public key';
  return {
    parameters: parameters && unwrap(parameters, Tag.explicit0, 'the curve'),
    scalar: content(scalar, Tag.octetString, 'the secret key'),
    embeddedPoints: point ? [bitString(unwrap(point, Tag.explicit1, what), what)] : [],
  };
}

/** Reads an SPKI, alone or inside a certificate, a request or a chain. */
export function readPublic(element: Element, curves: readonly Curve[]): PublicFields {
  const [algorithm, point, ...extra] = keyInfoOf(element);
  optionalFields(extra, []);
  return { curve: curveOfAlgorithm(algorithm, curves), point: bitString(point, 'the public key') };
}

/** One result for each tag. Any other field is refused: it may be a damaged one that we check. */
function optionalFields(fields: Element[], tags: number[]): (Element | undefined)[] {
  let next = 0;
  const found = tags.map((tag) => (fields[next]?.tag === tag ? fields[next++] : undefined));
  if (next < fields.length) throw malformed('the key has a field that its format does not allow');
  return found;
}

function unwrap(element: Element, tag: number, what: string): Element {
  const [inner, ...extra] = children(element, what, tag);
  if (!inner || extra.length > 0) throw malformed(`${what} is damaged`);
  return inner;
}
