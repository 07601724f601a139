// The ECDH class, which finds its curve by name.
import { sectCurveNamed } from './curve-names.ts';
import { type AnyEncoding, decode, encode, type KeyInput, type Output } from './encodings.ts';
import { checkString, invalidCurve } from './errors.ts';
import { checkFormat, EcdhParty, formatPoint, type PointFormat, parsePoint } from './party.ts';
import { type RuntimeCrypto, runtimeCrypto } from './runtime.ts';

/** One party to a key exchange, as `crypto.ECDH`. */
export class ECDH extends EcdhParty {
  // biome-ignore lint/correctness/noUnreachableSuper: another curve gets the runtime's object.
  constructor(curveName: string) {
    checkString('curve', curveName);
    const curve = sectCurveNamed(curveName);
    // biome-ignore lint/correctness/noConstructorReturn: as above
    if (!curve) return runtimeWith(curveName).createECDH<ECDH>(curveName);
    super(curve);
  }

  /** Checks a public key and returns it in `format`, by default uncompressed. */
  static convertKey<E extends AnyEncoding = undefined>(
    key: KeyInput,
    curveName: string,
    inputEncoding?: AnyEncoding,
    outputEncoding?: E,
    format?: PointFormat,
  ): Output<E> {
    checkString('curve', curveName);
    const bytes = decode(key, inputEncoding, 'key');
    checkFormat(format);
    if (bytes.length === 0) return '' as Output<E>;
    const curve = sectCurveNamed(curveName);
    if (curve) return encode(formatPoint(curve, parsePoint(curve, bytes), format), outputEncoding);
    return runtimeWith(curveName).ECDH.convertKey(bytes, curveName, null, outputEncoding, format);
  }

  /** What `createECDHFor` returns is an instance too, and so is the runtime's. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must keep the usual test.
    const classes = this === ECDH ? [EcdhParty, runtimeCrypto()?.ECDH] : [this];
    return classes.some((each) => Function.prototype[Symbol.hasInstance].call(each, value));
  }
}

/** A key exchange on the curve of this name, such as 'sect239k1'. */
export function createECDH(curveName: string): ECDH {
  return new ECDH(curveName);
}

function runtimeWith(curveName: string): RuntimeCrypto {
  const runtime = runtimeCrypto();
  if (runtime?.getCurves().includes(curveName)) return runtime;
  throw invalidCurve();
}
