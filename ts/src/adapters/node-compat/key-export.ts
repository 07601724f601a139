// `KeyObject.export`, whose options are also the encodings of `generateKeyPair`.
import { withSecrets } from '../../base/secrets.ts';
import { exportKey } from '../../keys/export.ts';
import type { ImportedKey } from '../../keys/key.ts';
import { encode, isKeyInput, type KeyInput, type NodeBuffer } from './encodings.ts';
import { checkChoice, checkObject, nodeError, wrongOption } from './errors.ts';
import { encryptPrivateKey } from './passphrase.ts';

export interface ExportOptions {
  format: 'pem' | 'der' | 'jwk';
  type?: 'pkcs1' | 'pkcs8' | 'sec1' | 'spki' | undefined;
  cipher?: string | undefined;
  passphrase?: KeyInput | undefined;
}

export type Exported<Options extends ExportOptions> = {
  pem: string;
  der: NodeBuffer;
  jwk: { kty?: string; [member: string]: unknown };
}[Options['format']];

function incompatible(encoding: string, reason: string): Error {
  const message = `The selected key encoding ${encoding} ${reason}.`;
  return nodeError('ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS', message);
}

/** A checked copy. Messages put `path` before the name of an option. */
export function readExportOptions(
  options: ExportOptions,
  keyType: 'private' | 'public',
  path = '',
): ExportOptions {
  checkObject('options', options);
  const { format, type, cipher, passphrase } = options;
  checkChoice(`${path}format`, format, ['pem', 'der', 'jwk']);
  if (format === 'jwk') {
    if (keyType === 'public' || passphrase === undefined) return { format };
    throw incompatible(format, 'does not support encryption');
  }
  if (type === 'pkcs1') throw incompatible(type, 'can only be used for RSA keys');
  checkChoice(`${path}type`, type, keyType === 'public' ? ['spki'] : ['pkcs8', 'sec1']);
  const isPlain = (cipher ?? undefined) === undefined && passphrase === undefined;
  if (keyType === 'public' || isPlain) return { format, type };

  if (typeof cipher !== 'string') throw wrongOption(`${path}cipher`, cipher);
  if (format === 'der' && type === 'sec1') throw incompatible(type, 'does not support encryption');
  if (!isKeyInput(passphrase)) throw wrongOption(`${path}passphrase`, typeof passphrase);
  return { format, type, cipher, passphrase };
}

/** `options` come from `readExportOptions`. */
export function writeKey(key: ImportedKey, options: ExportOptions): string | NodeBuffer {
  const { curve, publicKey, secretKey = publicKey } = key;
  const { format, cipher } = options;
  if (format === 'jwk') {
    const message = `Unsupported JWK EC curve: ${curve.name}.`;
    throw nodeError('ERR_CRYPTO_JWK_UNSUPPORTED_CURVE', message);
  }
  if (cipher !== undefined) {
    return withSecrets((hold) => {
      const pkcs8 = hold(exportKey(curve, secretKey, { type: 'pkcs8', format: 'der' }));
      return encryptPrivateKey(pkcs8, options, hold);
    });
  }
  const type = options.type as 'pkcs8' | 'sec1' | 'spki';
  const file = exportKey(curve, type === 'spki' ? publicKey : secretKey, { type, format });
  return typeof file === 'string' ? file : encode(file);
}
