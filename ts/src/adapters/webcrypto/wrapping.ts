// A wrapping key may be unable to encrypt or decrypt, and the platform wraps only its own keys. So
// our bytes travel as an HMAC key, which may have any length.
import { withSecrets } from '../../base/secrets.ts';
import { copyAlgorithm, nameOf, refusal } from './arguments.ts';
import type { KeyRequest, KeySlots } from './crypto-key.ts';
import { exportAs, importAs } from './formats.ts';

const CARRIER = { name: 'HMAC', hash: 'SHA-256' };

export function wrap(
  base: SubtleCrypto,
  format: KeyFormat,
  key: KeySlots,
  wrappingKey: CryptoKey,
  algorithm: AlgorithmIdentifier,
): Promise<ArrayBuffer> {
  const parameters = copyAlgorithm(algorithm);
  return withSecrets(async (hold) => {
    const exported = exportAs(key, format);
    const bytes = hold(
      format === 'jwk' ? jsonOf(exported, parameters) : new Uint8Array(exported as ArrayBuffer),
    );
    const carrier = await base.importKey('raw', bytes, CARRIER, true, ['sign']);
    return base.wrapKey('raw', carrier, wrappingKey, parameters);
  });
}

/** AES-KW takes whole blocks of 8 bytes, so the specification lets spaces follow. */
function jsonOf(jwk: object, algorithm: AlgorithmIdentifier): Uint8Array<ArrayBuffer> {
  const json = JSON.stringify(jwk);
  const length = nameOf(algorithm) === 'AES-KW' ? 8 * Math.ceil(json.length / 8) : 0;
  return new TextEncoder().encode(json.padEnd(length));
}

export function unwrap(
  base: SubtleCrypto,
  format: KeyFormat,
  wrapped: BufferSource,
  unwrappingKey: CryptoKey,
  algorithm: AlgorithmIdentifier,
  request: KeyRequest,
): Promise<CryptoKey> {
  return withSecrets(async (hold) => {
    const carrier = await base.unwrapKey('raw', wrapped, unwrappingKey, algorithm, CARRIER, true, [
      'sign',
    ]);
    const bytes = hold(new Uint8Array(await base.exportKey('raw', carrier)));
    return importAs(request, format, format === 'jwk' ? parseJwk(bytes) : bytes);
  });
}

function parseJwk(bytes: Uint8Array): object {
  try {
    return { ...JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    // The engine's own message quotes the text.
    throw refusal('DataError', 'The unwrapped data is not JSON');
  }
}
