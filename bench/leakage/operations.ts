// The calls that take a secret key, by the name of their row.
import { bytesToHex, hexToBytes } from '@noble/curves/utils.js';
import type { Curve, CurveError } from 'binary-curves';
import { sign } from 'binary-curves/ecdsa';
import { exportKey, importKeyFor } from 'binary-curves/keys';
import type { Operation } from './sample.ts';

export function coreOperations(curve: Curve): Record<string, Operation> {
  const { publicKey } = curve.keygen();
  const sharedSecret: Operation = (key) => () => curve.getSharedSecret(key, publicKey);
  return {
    'public-key': (key) => () => curve.getPublicKey(key),
    'shared-secret': sharedSecret,
    'derive-bytes': (key) => () => curve.deriveBytes(key, publicKey, { info: 'leakage' }),
    // Hedged, or the fixed key would have one nonce, and RFC 6979 one number of retries for it.
    sign: (key) => () => sign(curve, publicKey, key, { extraEntropy: true }),
    control: sharedSecret,
  };
}

/**
 * SEC 1's ECPrivateKey, of the key repeated to 72 bytes, on a 571-bit curve other than `curve`.
 * It is decoded whole and then refused, so that no multiplication hides the decoding.
 */
function foreignKeyFile({ name }: Curve, key: Uint8Array): Uint8Array {
  const scalar = Array.from({ length: 71 }, (_, i) => key[i % key.length] as number);
  const oid = hexToBytes(`a00706052b810400${name === 'sect571k1' ? '27' : '26'}`);
  return Uint8Array.of(...hexToBytes('3056020101044800'), ...scalar, ...oid);
}

function base64(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes));
}

export function keyTextOperations(curve: Curve): Record<string, Operation> {
  function read(text: Uint8Array): void {
    // Recording the refusal's stack would take longer than the decoding, and vary more.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    try {
      importKeyFor(curve, text);
    } catch (error) {
      if ((error as CurveError).code !== 'UNSUPPORTED_CURVE') throw error;
    }
    Error.stackTraceLimit = stackTraceLimit;
  }
  function reading(encode: (file: Uint8Array) => string): Operation {
    return (key) => {
      const text = new TextEncoder().encode(encode(foreignKeyFile(curve, key)));
      return () => read(text);
    };
  }
  return {
    'read-hex': reading(bytesToHex),
    'read-base64': reading(base64),
    'read-pem': reading(
      (file) => `-----BEGIN EC PRIVATE KEY-----\n${base64(file)}\n-----END EC PRIVATE KEY-----\n`,
    ),
    'write-pem': (key) => () => exportKey(curve, key, { type: 'pkcs8', format: 'pem' }),
  };
}
