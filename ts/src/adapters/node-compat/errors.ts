// The classes and codes of Node's errors. Where a key is refused, `cause` says why.
import { CurveError } from '../../base/errors.ts';
import { reserveStackForPatterns } from '../../base/stack.ts';

const ERROR_CLASSES = {
  ERR_CRYPTO_ECDH_INVALID_FORMAT: TypeError,
  ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY: Error,
  ERR_CRYPTO_INCOMPATIBLE_KEY: Error,
  ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS: Error,
  ERR_CRYPTO_INVALID_CURVE: TypeError,
  ERR_CRYPTO_INVALID_DIGEST: TypeError,
  ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE: TypeError,
  ERR_CRYPTO_INVALID_KEYPAIR: RangeError,
  ERR_CRYPTO_INVALID_KEYTYPE: RangeError,
  ERR_CRYPTO_INVALID_STATE: Error,
  ERR_CRYPTO_JWK_UNSUPPORTED_CURVE: Error,
  ERR_CRYPTO_OPERATION_FAILED: Error,
  ERR_CRYPTO_SIGN_KEY_REQUIRED: Error,
  ERR_CRYPTO_UNKNOWN_CIPHER: Error,
  ERR_INVALID_ARG_TYPE: TypeError,
  ERR_INVALID_ARG_VALUE: TypeError,
  ERR_OSSL_BAD_DECRYPT: Error,
  ERR_OSSL_MISMATCHING_DOMAIN_PARAMETERS: Error,
  ERR_OSSL_UNSUPPORTED: Error,
  ERR_OUT_OF_RANGE: RangeError,
  ERR_STREAM_WRITE_AFTER_END: Error,
  ERR_UNKNOWN_ENCODING: TypeError,
};

export type NodeErrorCode = keyof typeof ERROR_CLASSES;

export function nodeError(code: NodeErrorCode, message: string, options?: ErrorOptions): Error {
  return Object.assign(new ERROR_CLASSES[code](message, options), { code });
}

export function wrongArgument(name: string, needed: string): Error {
  return nodeError('ERR_INVALID_ARG_TYPE', `The "${name}" argument must be ${needed}.`);
}

export function wrongOption(name: string, value: unknown): Error {
  const message = `The property 'options.${name}' is invalid. Received ${shown(value)}`;
  return nodeError('ERR_INVALID_ARG_VALUE', message);
}

export function checkChoice(name: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value)) throw wrongOption(name, value);
}

export function checkString(name: string, value: unknown): asserts value is string {
  if (typeof value !== 'string') throw wrongArgument(name, 'of type string');
}

export function checkObject(name: string, value: unknown): asserts value is object {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw wrongArgument(name, 'of type object');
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

/**
 * Gives a refused key Node's code, with `message` or else its own. A backend that cannot run keeps
 * its own error.
 */
export function translate<T>(code: NodeErrorCode, message: string | undefined, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    if (!(cause instanceof CurveError) || cause.code === 'BACKEND_UNAVAILABLE') throw cause;
    throw nodeError(code, message ?? cause.message, { cause });
  }
}

/** An option's value for a message, unless it is long enough to be a key in the wrong place. */
export function shown(option: unknown): string {
  const text = Object(option) === option ? typeof option : String(option);
  reserveStackForPatterns();
  const isWord = text.length <= 16 && /^[\w-]+$/.test(text);
  return isWord ? text : '(not shown; check the order of the arguments)';
}
