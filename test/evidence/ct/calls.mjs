// Makes the requests of requests.ts through the package, for the scripts that watch it from outside.
import crypto from 'node:crypto';
import { sign } from 'binary-curves/ecdsa';
import * as group from 'binary-curves/group';
import { open } from 'binary-curves/hpke';
import { backendOf } from '../../../dist/lib/curve/internals.js';
import * as abi from '../../../dist/lib/generated/abi.js';

/** From the entry that serves `backend`. */
export async function loadCurve(name, backend) {
  const entry = await import(
    backend === 'wasm-scalar' ? 'binary-curves/portable' : 'binary-curves'
  );
  return entry[name].withBackend(backend);
}

const SCALAR_FUNCTIONS = {
  [abi.SCALAR_ADD]: group.addScalars,
  [abi.SCALAR_MULTIPLY]: group.multiplyScalars,
  [abi.SCALAR_NEGATE]: group.negateScalar,
  [abi.SCALAR_INVERT]: group.invertScalar,
};

/** Gives what `open` hands to AES-GCM as its key, which OpenSSL then never sees. */
function aeadKeyOf(curve, secretKey, enc) {
  const { createDecipheriv } = crypto;
  let key;
  crypto.createDecipheriv = (_, given) => {
    key = given.slice();
    throw new Error('the key was taken');
  };
  open(curve, secretKey, Uint8Array.of(...enc, ...new Uint8Array(16))).catch(() => {});
  crypto.createDecipheriv = createDecipheriv;
  if (!key) throw new Error('open did not reach AES-GCM');
  return key;
}

/** With the cofactor, the only planted leak on the way to `deriveBytes` is the hash's. */
const JOBS = {
  deriveBytes: (curve, { secretKey, publicKey }) =>
    curve.deriveBytes(secretKey, publicKey, { info: 'taint', length: 40, cofactor: true }),
  open: (curve, { secretKey, publicKey }) => aeadKeyOf(curve, secretKey, publicKey),
  signMessage: (curve, { secretKey, publicKey: message }) => sign(curve, message, secretKey),
};

const CALLS = {
  check_secret_key: (curve, { secretKey }) => void curve.utils.isValidSecretKey(secretKey),
  public_key: (curve, { secretKey, flag }) => curve.getPublicKey(secretKey, flag),
  public_keys: (curve, { secretKeys, flag }) => curve.getPublicKeys(secretKeys, flag),
  shared_secret: (curve, { secretKey, publicKey, flag }) =>
    curve.getSharedSecret(secretKey, publicKey, { cofactor: flag }),
  shared_secrets: (curve, { pairs, flag }) => curve.getSharedSecrets(pairs, { cofactor: flag }),
  multiply_point: (curve, { secretKey, publicKey, flag }) =>
    group.multiplyPoint(curve, secretKey, publicKey, flag),
  combine_scalars: (curve, { secretKeys, argument }) =>
    SCALAR_FUNCTIONS[argument](curve, ...secretKeys),
  reduce_scalar: (curve, { message, flag }) =>
    flag ? curve.utils.randomSecretKey(message) : group.reduceScalar(curve, message),
  sign: (curve, { secretKey, digest, nonce }) => backendOf(curve).sign(secretKey, digest, nonce),
  hash: (curve, { message, hashKey, flag }) =>
    flag ? backendOf(curve).hmac(hashKey, [message]) : backendOf(curve).sha256(message),
  derive_nonce: (curve, { message, argument }) => backendOf(curve).deriveNonce([message], argument),
};

/** Off the engine's heap, where the collector would move them. */
function fromHex(hex = '') {
  const bytes = new Uint8Array(new ArrayBuffer(hex.length / 2));
  bytes.set(Buffer.from(hex, 'hex'));
  return bytes;
}

/**
 * Gives a function that makes the call and returns the outputs that were not refused. `mark` sees
 * each secret array first.
 */
export function prepareCall(curve, request, mark = () => {}) {
  const secret = (hex) => {
    const bytes = fromHex(hex);
    mark(bytes);
    return bytes;
  };
  const pairs = request.entries.map(({ secretKey, publicKey }) => ({
    secretKey: secret(secretKey),
    publicKey: fromHex(publicKey),
  }));
  const inputs = {
    ...pairs[0],
    pairs,
    secretKeys: pairs.map(({ secretKey }) => secretKey),
    argument: request.argument,
    flag: request.argument === 1,
    digest: secret(request.digest),
    nonce: secret(request.nonce),
    message: secret(request.message),
    hashKey: secret(request.hashKey),
  };
  return () => {
    try {
      const outputs = [(JOBS[request.job] ?? CALLS[request.operation])(curve, inputs)].flat();
      return outputs.filter((output) => output instanceof Uint8Array);
    } catch (error) {
      if (error.code?.startsWith('INVALID_')) return [];
      throw error;
    }
  };
}
