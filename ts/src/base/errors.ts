export type CurveErrorCode =
  | 'INVALID_SECRET_KEY'
  | 'INVALID_PUBLIC_KEY'
  | 'INVALID_KEY_FILE'
  | 'INVALID_CERTIFICATE'
  | 'DECRYPTION_FAILED'
  | 'AUTHENTICATION_FAILED'
  | 'CHANNEL_CLOSED'
  | 'UNSUPPORTED_CURVE'
  | 'BACKEND_UNAVAILABLE';

export type CurveErrorReason =
  | 'length'
  | 'out-of-range'
  | 'prefix'
  | 'infinity'
  | 'hybrid-bit'
  | 'not-on-curve'
  | 'not-in-subgroup'
  | 'encrypted'
  | 'malformed'
  | 'mismatch'
  | 'too-large';

/**
 * Why something cannot run here. It becomes an error only when nothing else can run either: a
 * process's first error takes longer to make than an exchange.
 */
export type Cause = string;

/** The same in every copy of the package. */
const BRAND = /* @__PURE__ */ Symbol.for('binary-curves.CurveError');

/** A refusal other than of a wrong type. `code` and `reason` are stable; no message holds a key. */
export class CurveError extends Error {
  override readonly name = 'CurveError';
  readonly code: CurveErrorCode;
  /** What is wrong with a key or a key file. */
  readonly reason: CurveErrorReason | undefined;
  /** The two again, since `structuredClone` and `postMessage` keep no other property of an error. */
  declare readonly cause: { code: CurveErrorCode; reason: CurveErrorReason | undefined };

  constructor(code: CurveErrorCode, message: string, reason?: CurveErrorReason) {
    super(message, { cause: { code, reason } });
    this.code = code;
    this.reason = reason;
  }

  /** `instanceof` also knows an error from another copy of the package. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass inherits this, and must work as usual
    if (Object.getOwnPropertyDescriptor(this.prototype, BRAND)) return BRAND in Object(value);
    // biome-ignore lint/complexity/noThisInStatic: as above
    return super[Symbol.hasInstance](value);
  }
}

Object.defineProperty(CurveError.prototype, BRAND, { value: true });
