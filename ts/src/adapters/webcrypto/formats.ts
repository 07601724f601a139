// `generateKey`, `importKey` and `exportKey`, by the specification's steps for ECDSA and ECDH.
import { isBytes, wrongType } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import { wipe } from '../../base/secrets.ts';
import { readDer } from '../../keys/der.ts';
import { exportKey } from '../../keys/export.ts';
import { checkPublic, type ImportedKey, releaseKey } from '../../keys/key.ts';
import { isBufferSource } from '../buffer-source.ts';
import { readBytes, refusal } from './arguments.ts';
import {
  createKey,
  type KeyRequest,
  type KeySlots,
  typeOf,
  usagesFor,
  wrongUsages,
} from './crypto-key.ts';
import { readStrictJwk, writeJwk } from './jwk.ts';

export function generatePair(request: KeyRequest): CryptoKeyPair {
  const { name, curve, usages } = request;
  const privateUsages = usagesFor(name, 'private', usages);
  const publicUsages = usagesFor(name, 'public', usages);
  const areAllowed = privateUsages.length + publicUsages.length === usages.length;
  if (!areAllowed || privateUsages.length === 0) throw wrongUsages(name);
  const secretKey = curve.utils.randomSecretKey();
  const publicKey = curve.getPublicKey(secretKey, false);
  return {
    publicKey: createKey({ ...request, publicKey, usages: publicUsages, extractable: true }),
    privateKey: createKey({ ...request, publicKey, secretKey, usages: privateUsages }),
  };
}

export function importAs(request: KeyRequest, format: KeyFormat, keyData: unknown): CryptoKey {
  const { name, usages } = request;
  const data = format === 'jwk' ? asJwk(keyData) : readBytes(keyData, 'keyData');
  const isPrivate = isBytes(data) ? format === 'pkcs8' : data.d !== undefined;
  if (usagesFor(name, isPrivate ? 'private' : 'public', usages).length < usages.length) {
    throw wrongUsages(name);
  }
  const key = readKey(request, format, data);
  if (isPrivate && usages.length === 0) {
    wipe(key.secretKey);
    throw wrongUsages(name);
  }
  return createKey({ ...request, ...key });
}

function asJwk(keyData: unknown): JsonWebKey {
  if (Object(keyData) === keyData && !isBufferSource(keyData)) return keyData as JsonWebKey;
  throw wrongType('keyData', 'a JWK', keyData);
}

function readKey(
  request: KeyRequest,
  format: KeyFormat,
  data: Uint8Array | JsonWebKey,
): ImportedKey {
  const { curve } = request;
  try {
    if (!isBytes(data)) return releaseKey((hold) => readStrictJwk(request, data, hold));
    return format === 'raw'
      ? checkPublic(curve, data)
      : readDer([curve], data, format as 'spki' | 'pkcs8');
  } catch (cause) {
    if (!(cause instanceof CurveError) || cause.code === 'BACKEND_UNAVAILABLE') throw cause;
    const message = `The data is no ${format} key on ${curve.name}`;
    throw Object.assign(refusal('DataError', message), { cause });
  }
}

export function exportAs(slots: KeySlots, format: KeyFormat): ArrayBuffer | JsonWebKey {
  const { curve, secretKey, publicKey } = slots;
  if (!slots.extractable) throw refusal('InvalidAccessError', 'The key is not extractable');
  if (format === 'jwk') return writeJwk(slots);
  if ((format === 'pkcs8') !== (secretKey !== undefined)) {
    throw refusal('InvalidAccessError', `A ${typeOf(slots)} key has no ${format} form`);
  }
  if (format === 'raw') return publicKey.slice().buffer;
  return exportKey(curve, secretKey ?? publicKey, { type: format, format: 'der' }).buffer;
}
