// The ECDH class, which finds its curve by name and so brings every curve into a bundle.
import { CurveError } from '../../base/errors.ts';
import type { Curve } from '../../base/types.ts';
import { ALL_CURVES } from '../../curve/generated/all.ts';
import { findCurve } from '../../curve/lookup.ts';
import { DOMAINS } from '../../generated/domains.ts';
import { type AnyEncoding, decode, encode, type KeyInput, type Output } from './encodings.ts';
import { nodeError, wrongArgument } from './errors.ts';
import { checkFormat, Exchange, formatPoint, type PointFormat, parsePoint } from './exchange.ts';

/** OpenSSL's names for the three WTLS curves that are sect curves. */
const WTLS_NAME = /^wap-wsg-idm-ecid-wtls(3|10|11)$/;

/** One party to a key exchange, as `crypto.ECDH`. */
export class ECDH extends Exchange {
  constructor(curveName: string) {
    checkCurveName(curveName);
    super(curveNamed(curveName));
  }

  /** Checks a public key and returns it in `format`, by default uncompressed. */
  static convertKey<E extends AnyEncoding = undefined>(
    key: KeyInput,
    curveName: string,
    inputEncoding?: AnyEncoding,
    outputEncoding?: E,
    format?: PointFormat,
  ): Output<E> {
    checkCurveName(curveName);
    const bytes = decode(key, inputEncoding);
    checkFormat(format);
    if (bytes.length === 0) return '' as Output<E>;
    const curve = curveNamed(curveName);
    return encode(
      formatPoint(curve, parsePoint(curve, bytes), format),
      outputEncoding,
    ) as Output<E>;
  }

  /** What `createECDHFor` returns is an instance too. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must keep the usual test.
    return Function.prototype[Symbol.hasInstance].call(this === ECDH ? Exchange : this, value);
  }
}

export function invalidCurve(): Error {
  // The name is left out: where arguments are swapped, it is a key.
  const cause = new CurveError(
    'UNSUPPORTED_CURVE',
    "Use one of the curves that getCurves() lists, such as 'sect283k1'.",
  );
  return nodeError('ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name', { cause });
}

function checkCurveName(curveName: unknown): void {
  if (typeof curveName !== 'string') throw wrongArgument('curve', 'of type string');
}

function curveNamed(name: string): Curve {
  const isSect = DOMAINS.some((domain) => domain.name === name);
  if (isSect || WTLS_NAME.test(name)) return findCurve(ALL_CURVES, name);
  throw invalidCurve();
}
