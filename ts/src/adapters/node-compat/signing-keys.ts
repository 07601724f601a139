// The `key` argument of Node's signature functions.
import { isBytes } from '../../base/arguments.ts';
import { ALL_CURVES } from '../../curve/generated/all.ts';
import { readKey } from '../../keys/import.ts';
import type { ImportedKey } from '../../keys/key.ts';
import type { KeyData } from '../../keys/unwrap/input.ts';
import { type AnyEncoding, decode, isKeyInput, type KeyInput } from './encodings.ts';
import { nodeError, shown, translate, wrongArgument } from './errors.ts';

/** What we use of Node's KeyObject. */
export interface KeyObjectLike {
  readonly type: string;
  export(options: { type: 'pkcs8' | 'spki'; format: 'der' }): Uint8Array;
}

export interface KeyOptions {
  key: KeyInput | KeyObjectLike | { readonly kty?: string | undefined };
  format?: 'pem' | 'der' | 'jwk' | undefined;
  type?: 'pkcs1' | 'pkcs8' | 'sec1' | 'spki' | undefined;
  /** That of `key`, if it is a string. */
  encoding?: AnyEncoding;
  /** The default is 'der'. */
  dsaEncoding?: 'der' | 'ieee-p1363' | undefined;
}

export type SigningKey = KeyInput | KeyObjectLike | KeyOptions;

export interface OpenedKey extends ImportedKey {
  dsaEncoding: 'der' | 'ieee-p1363';
}

/** The caller wipes the secret key. */
export function openKey(argument: SigningKey, need: 'private' | 'public'): OpenedKey {
  if (need === 'private' && !argument) {
    throw nodeError('ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
  }
  const isBare = isKeyInput(argument) || isKeyObject(argument);
  const options: KeyOptions = isBare ? { key: argument } : (argument ?? {});
  const dsaEncoding = options.dsaEncoding ?? 'der';
  checkChoice('dsaEncoding', dsaEncoding, ['der', 'ieee-p1363']);
  const data = dataOf(options, need);
  try {
    const key = translate('ERR_OSSL_UNSUPPORTED', undefined, () => readKey(ALL_CURVES, data, need));
    if (need === 'public' || key.secretKey) return { ...key, dsaEncoding };
    throw nodeError('ERR_OSSL_UNSUPPORTED', 'Signing needs a private key, and this one is public');
  } finally {
    if (isBytes(data)) data.fill(0);
  }
}

function isKeyObject(value: unknown): value is KeyObjectLike {
  const { type, export: exporter } = (value ?? {}) as Partial<KeyObjectLike>;
  return typeof type === 'string' && typeof exporter === 'function';
}

function checkChoice(name: string, value: unknown, choices: readonly unknown[]): void {
  if (choices.includes(value)) return;
  const message = `The property 'options.${name}' is invalid. Received ${shown(value)}`;
  throw nodeError('ERR_INVALID_ARG_VALUE', message);
}

/** The content says which format it is in, so `format` and `type` are only checked for sense. */
function dataOf({ key, format, type, encoding }: KeyOptions, need: 'private' | 'public'): KeyData {
  if (isKeyObject(key)) {
    if (key.type !== 'private' && key.type !== need) {
      const expected = need === 'private' ? need : 'private or public';
      const message = `Invalid key object type ${shown(key.type)}, expected ${expected}.`;
      throw nodeError('ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
    }
    const der = key.export({ type: key.type === 'private' ? 'pkcs8' : 'spki', format: 'der' });
    const copy = decode(der, undefined);
    der.fill(0);
    return copy;
  }
  if (!isKeyInput(key)) {
    if (format === 'jwk' && typeof key?.kty === 'string') return key;
    throw wrongArgument('key', 'PEM, DER, a KeyObject, or an object with one of them as its "key"');
  }
  checkChoice('format', format, [undefined, 'pem', 'der']);
  if (format === 'der' || type !== undefined) {
    checkChoice('type', type, ['pkcs1', 'pkcs8', 'sec1', ...(need === 'public' ? ['spki'] : [])]);
  }
  return decode(key, encoding);
}
