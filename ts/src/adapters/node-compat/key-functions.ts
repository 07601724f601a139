// The functions that read key objects, and the exchange between two of them.
import { pinnedCopy, withSecrets } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { type Callback, deliver } from './callbacks.ts';
import { encode, type NodeBuffer } from './encodings.ts';
import { checkObject, nodeError, wrongArgument, wrongOption } from './errors.ts';
import { type KeyArgument, openKey, optionsOf } from './key-arguments.ts';
import {
  BinaryKeyObject,
  checkKeyType,
  isKeyObject,
  type KeyObject,
  keyOf,
} from './key-objects.ts';
import { foreignCrypto, type KeyObjectLike } from './runtime.ts';

/** As `crypto.createPrivateKey`. */
export function createPrivateKey(key: KeyArgument): KeyObject {
  if (isKeyObject(optionsOf(key).key)) throw wrongArgument('key', 'PEM, DER or a JWK');
  return withSecrets((hold) => {
    const opened = openKey(key, 'private', hold);
    if (!opened) return foreignCrypto().createPrivateKey(key);
    return new BinaryKeyObject({ ...opened, secretKey: pinnedCopy(opened.secretKey as Bytes) });
  });
}

/** As `crypto.createPublicKey`. `key` may be private, or a certificate, which is not verified. */
export function createPublicKey(key: KeyArgument): KeyObject {
  const source = optionsOf(key).key;
  if (isKeyObject(source)) checkKeyType(source, 'private');
  const opened = withSecrets((hold) => openKey(key, 'public', hold));
  if (!opened) return foreignCrypto().createPublicKey(key);
  return new BinaryKeyObject({ curve: opened.curve, publicKey: opened.publicKey });
}

interface Parties {
  privateKey: KeyObjectLike;
  publicKey: KeyObjectLike;
}

/** As `crypto.diffieHellman`: the x coordinate of the shared point. */
export function diffieHellman(options: Parties): NodeBuffer;
export function diffieHellman(options: Parties, callback: Callback<[NodeBuffer]>): void;
export function diffieHellman(
  options: Parties,
  callback?: Callback<[NodeBuffer]>,
): NodeBuffer | undefined {
  checkObject('options', options);
  const { privateKey, publicKey } = options;
  if (!isKeyObject(privateKey)) throw wrongOption('privateKey', privateKey);
  if (!isKeyObject(publicKey)) throw wrongOption('publicKey', publicKey);
  const own = keyOf(privateKey, 'private');
  const peer = keyOf(publicKey, 'public');
  // Node 20 would ignore the callback.
  if (!own && !peer) return deliver(callback, () => foreignCrypto().diffieHellman(options));

  if (!own || !peer) checkSameAlgorithm(privateKey, publicKey);
  return deliver(callback, () => {
    if (!own || !peer || own.curve.name !== peer.curve.name) {
      throw nodeError('ERR_OSSL_MISMATCHING_DOMAIN_PARAMETERS', 'The keys are on different curves');
    }
    return encode(own.curve.getSharedSecret(own.secretKey as Bytes, peer.publicKey));
  });
}

function checkSameAlgorithm(...keys: KeyObjectLike[]): void {
  const types = keys.map((key) => key.asymmetricKeyType);
  if (types[0] === types[1]) return;
  const message = `Incompatible key types for Diffie-Hellman: ${types.join(' and ')}`;
  throw nodeError('ERR_CRYPTO_INCOMPATIBLE_KEY', message);
}
