// The `key` argument of Node's functions: a file, a key object, or options with one of them.
import { tagOf } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import type { Hold } from '../../base/secrets.ts';
import { ALL_CURVES } from '../../curve/generated/all.ts';
import { readKey } from '../../keys/import.ts';
import type { ImportedKey } from '../../keys/key.ts';
import type { KeyData } from '../../keys/unwrap/input.ts';
import { type AnyEncoding, decode, isKeyInput, type KeyInput } from './encodings.ts';
import { checkChoice, nodeError, translate, wrongArgument, wrongOption } from './errors.ts';
import { isForeign, isKeyObject, type KeyType, keyOf } from './key-objects.ts';
import { decryptPrivateKey } from './passphrase.ts';
import { type KeyObjectLike, type RuntimeCrypto, runtimeCrypto } from './runtime.ts';

export interface KeyOptions {
  key: KeyInput | KeyObjectLike | { readonly kty?: string | undefined };
  format?: 'pem' | 'der' | 'jwk' | undefined;
  type?: 'pkcs1' | 'pkcs8' | 'sec1' | 'spki' | undefined;
  passphrase?: KeyInput | undefined;
  /** That of `key` and `passphrase`, if they are strings. */
  encoding?: AnyEncoding;
  /** The default is 'der'. */
  dsaEncoding?: 'der' | 'ieee-p1363' | undefined;
  /** For RSA. */
  padding?: number | undefined;
  saltLength?: number | undefined;
}

export type KeyArgument = KeyInput | KeyObjectLike | KeyOptions;

export function optionsOf(argument: KeyArgument): KeyOptions {
  const isBare = isKeyObject(argument) || isKeyInput(argument) || tagOf(argument) === 'CryptoKey';
  return isBare ? { key: argument as KeyInput } : (argument ?? {});
}

/** Undefined for a key that is for the runtime's node:crypto. `hold` gets a secret that was read. */
export function openKey(argument: KeyArgument, need: KeyType, hold: Hold): ImportedKey | undefined {
  const options = optionsOf(argument);
  if (isKeyObject(options.key)) return keyOf(options.key, need);
  const runtime = runtimeCrypto();
  if (runtime && tagOf(options.key) === 'CryptoKey') return undefined;

  const key = translate('ERR_OSSL_UNSUPPORTED', undefined, () => {
    try {
      return readFile(options, need, hold);
    } catch (refusal) {
      if (!runtime || !(refusal instanceof CurveError)) throw refusal;
      return askRuntime(runtime, options, need, refusal);
    }
  });
  if (key?.secretKey) hold(key.secretKey);
  else if (key && need === 'private') {
    throw nodeError('ERR_OSSL_UNSUPPORTED', 'A private key is needed, and this one is public');
  }
  return key;
}

function readFile(options: KeyOptions, need: KeyType, hold: Hold): ImportedKey {
  const data = dataOf(options, need, hold);
  const { passphrase, encoding } = options;
  if (passphrase !== undefined && !isKeyInput(passphrase)) {
    throw wrongOption('passphrase', typeof passphrase);
  }
  try {
    return readKey(ALL_CURVES, data, need);
  } catch (refusal) {
    const runtime = runtimeCrypto();
    const isLocked = refusal instanceof CurveError && refusal.reason === 'encrypted';
    if (!isLocked || !runtime || passphrase === undefined) throw refusal;
    const secret = decode(passphrase, encoding, 'key.passphrase', hold);
    return readKey(ALL_CURVES, decryptPrivateKey(runtime, data, secret, hold), need);
  }
}

/** The content says which format it is in, so `format` and `type` are only checked for sense. */
function dataOf({ key, format, type, encoding }: KeyOptions, need: KeyType, hold: Hold): KeyData {
  if (!isKeyInput(key)) {
    if (format !== 'jwk' || typeof key !== 'object' || key === null) {
      throw wrongArgument('key', 'PEM, DER, a KeyObject, or an object with one as its "key"');
    }
    if (!('kty' in key)) throw wrongOption('key.kty', undefined);
    return key;
  }
  if (format === 'jwk') throw wrongArgument('key.key', 'of type object');
  checkChoice('format', format, [undefined, 'pem', 'der']);
  if (format === 'der' || type !== undefined) {
    checkChoice('type', type, ['pkcs1', 'pkcs8', 'sec1', ...(need === 'public' ? ['spki'] : [])]);
  }
  return typeof key === 'string' && !encoding ? key : decode(key, encoding, 'key', hold);
}

/**
 * The runtime may know the file's algorithm or its cipher. A key on one of our curves still passes
 * our checks or is refused: the runtime's are weaker.
 */
function askRuntime(
  runtime: RuntimeCrypto,
  options: KeyOptions,
  need: KeyType,
  refusal: CurveError,
): ImportedKey | undefined {
  const { code, reason } = refusal;
  if (code !== 'UNSUPPORTED_CURVE' && reason !== 'encrypted' && reason !== 'malformed') {
    throw refusal;
  }
  let object: KeyObjectLike;
  try {
    object = runtime[need === 'private' ? 'createPrivateKey' : 'createPublicKey'](options);
  } catch (error) {
    throw reason === 'malformed' ? refusal : error;
  }
  if (isForeign(object) || reason === 'encrypted') return keyOf(object, need);
  throw refusal;
}
