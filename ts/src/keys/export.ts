import {
  type AsnType,
  BitString,
  Constructed,
  Integer,
  ObjectIdentifier,
  OctetString,
  Sequence,
} from 'asn1js';
import { assertBytes, copyBytes, readOptions } from '../base/arguments.ts';
import type { Bytes, Curve } from '../base/types.ts';
import { infoOf } from '../curve/internals.ts';
import { EC_PUBLIC_KEY } from './oids.ts';
import { encodePem } from './pem.ts';

export interface ExportOptions {
  /** 'pkcs8' and 'sec1' take a secret key, 'spki' a public key. */
  type: 'pkcs8' | 'sec1' | 'spki';
  format: 'pem' | 'der';
}

const PEM_LABELS = { pkcs8: 'PRIVATE KEY', sec1: 'EC PRIVATE KEY', spki: 'PUBLIC KEY' };
const CONTEXT_SPECIFIC = 3;

/**
 * Checks a key and writes it as OpenSSL does: unencrypted, with the curve's OID and the
 * uncompressed public key. PEM is a string and DER is bytes. Encoding is not constant-time.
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
  const { oid } = infoOf(curve);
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
  const copy = copyBytes(key);
  try {
    const der = new Uint8Array(structure(curve, oid, copy, type).toBER());
    if (format === 'der') return der;
    const pem = encodePem(PEM_LABELS[type], der);
    der.fill(0);
    return pem;
  } finally {
    copy.fill(0);
  }
}

function structure(curve: Curve, oid: string, key: Bytes, type: ExportOptions['type']): AsnType {
  const curveId = new ObjectIdentifier({ value: oid });
  const algorithm = sequence(new ObjectIdentifier({ value: EC_PUBLIC_KEY }), curveId);
  if (type === 'spki') {
    return sequence(
      algorithm,
      new BitString({ valueHex: curve.utils.convertPublicKey(key, false) }),
    );
  }
  const point = new BitString({ valueHex: curve.getPublicKey(key, false) });
  const sec1 = sequence(
    new Integer({ value: 1 }),
    new OctetString({ valueHex: key }),
    ...(type === 'sec1' ? [explicit(0, curveId)] : []),
    explicit(1, point),
  );
  if (type === 'sec1') return sec1;
  return sequence(
    new Integer({ value: 0 }),
    algorithm,
    new OctetString({ valueHex: sec1.toBER() }),
  );
}

function sequence(...value: AsnType[]): AsnType {
  return new Sequence({ value });
}

function explicit(tagNumber: number, inner: AsnType): AsnType {
  return new Constructed({ idBlock: { tagClass: CONTEXT_SPECIFIC, tagNumber }, value: [inner] });
}
