// Writes SEC 1 (RFC 5915), PKCS#8 (RFC 5958) and SPKI (RFC 5280).
import { assertBytes, readOptions } from '../base/arguments.ts';
import { withSecrets } from '../base/secrets.ts';
import type { Bytes, Curve } from '../base/types.ts';
import { infoOf } from '../curve/internals.ts';
import { Tag } from './asn1.ts';
import {
  bits,
  element,
  integer,
  join,
  objectId,
  octets,
  type Pieces,
  sequence,
} from './asn1-writer.ts';
import { EC_PUBLIC_KEY } from './oids.ts';
import { encodePem } from './pem.ts';
import { copySecretKey } from './scalar.ts';

export interface ExportOptions {
  /** 'pkcs8' and 'sec1' take a secret key, 'spki' a public key. */
  type: 'pkcs8' | 'sec1' | 'spki';
  format: 'pem' | 'der';
}

const PEM_LABELS = { pkcs8: 'PRIVATE KEY', sec1: 'EC PRIVATE KEY', spki: 'PUBLIC KEY' };

/**
 * Checks a key and writes it as OpenSSL does: unencrypted, with the curve's OID and the
 * uncompressed public key. PEM is a string and DER is bytes.
 */
export function exportKey(
  curve: Curve,
  key: Uint8Array,
  options: ExportOptions & { format: 'pem' },
): string;
export function exportKey(
  curve: Curve,
  key: Uint8Array,
  options: ExportOptions & { format: 'der' },
): Bytes;
export function exportKey(curve: Curve, key: Uint8Array, options: ExportOptions): string | Bytes;
export function exportKey(curve: Curve, key: Uint8Array, options: ExportOptions): string | Bytes {
  infoOf(curve);
  if ((options as { passphrase?: unknown } | undefined)?.passphrase !== undefined) {
    throw new TypeError(
      'options.passphrase is not supported: exportKey does not encrypt; use encryptKey',
    );
  }
  const { type, format } = readOptions(options, ['type', 'format']);
  if (type !== 'pkcs8' && type !== 'sec1' && type !== 'spki') {
    throw new TypeError("options.type must be 'pkcs8', 'sec1' or 'spki'");
  }
  if (format !== 'pem' && format !== 'der') {
    throw new TypeError("options.format must be 'pem' or 'der'");
  }
  assertBytes(key, 'key');
  return withSecrets((hold) => {
    const der =
      type === 'spki'
        ? writeSpki(curve, curve.utils.convertPublicKey(key, false))
        : writePrivate(curve, hold(copySecretKey(curve, key)), type);
    return format === 'der' ? der : encodePem(PEM_LABELS[type], hold(der));
  });
}

function algorithmOf(curve: Curve): Pieces {
  return sequence(objectId(EC_PUBLIC_KEY), objectId(infoOf(curve).oid));
}

function writeSpki(curve: Curve, publicKey: Bytes): Bytes {
  return join(sequence(algorithmOf(curve), bits(publicKey)));
}

function writePrivate(curve: Curve, secretKey: Bytes, type: 'pkcs8' | 'sec1'): Bytes {
  const sec1 = sequence(
    integer(1),
    octets(secretKey),
    type === 'sec1' ? element(Tag.explicit0, objectId(infoOf(curve).oid)) : [],
    element(Tag.explicit1, bits(curve.getPublicKey(secretKey, false))),
  );
  if (type === 'sec1') return join(sec1);
  return join(sequence(integer(0), algorithmOf(curve), element(Tag.octetString, sec1)));
}
