// The classes and codes of Node's errors. Where a key is refused, `cause` says why.
import { CurveError } from '../../base/errors.ts';

const ERROR_CLASSES = {
  ERR_CRYPTO_ECDH_INVALID_FORMAT: TypeError,
  ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY: Error,
  ERR_CRYPTO_INVALID_CURVE: TypeError,
  ERR_CRYPTO_INVALID_DIGEST: TypeError,
  ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE: TypeError,
  ERR_CRYPTO_INVALID_KEYPAIR: RangeError,
  ERR_CRYPTO_INVALID_KEYTYPE: RangeError,
  ERR_CRYPTO_INVALID_STATE: Error,
  ERR_CRYPTO_OPERATION_FAILED: Error,
  ERR_CRYPTO_SIGN_KEY_REQUIRED: Error,
  ERR_INVALID_ARG_TYPE: TypeError,
  ERR_INVALID_ARG_VALUE: TypeError,
  ERR_OSSL_UNSUPPORTED: Error,
  ERR_UNKNOWN_ENCODING: TypeError,
};

export type NodeErrorCode = keyof typeof ERROR_CLASSES;

export function nodeError(code: NodeErrorCode, message: string, options?: ErrorOptions): Error {
  return Object.assign(new ERROR_CLASSES[code](message, options), { code });
}

export function wrongArgument(name: string, needed: string): Error {
  return nodeError('ERR_INVALID_ARG_TYPE', `The "${name}" argument must be ${needed}.`);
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
  const text = String(option);
  return /^[\w-]{1,16}$/.test(text) ? text : '(not shown; check the order of the arguments)';
}
