// The implicit certificates of Zigbee Smart Energy's two suites. All of their bytes are public.
import { assertBytes, byteLength, copyBytes } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { subtleFor } from '../../host/subtle.ts';
import { ecqvPublicKey } from '../mqv/ecqv.ts';
import { mmoHash } from './mmo.ts';

/** K-163 for suite 1 and K-283 for suite 2, on some backend. */
export type SuiteCurves = readonly [Curve, Curve];

interface CommonFields {
  curve: Curve;
  /** The device's 64-bit address, most significant byte first. */
  subject: Bytes;
  /** The CA's 8-byte identifier. */
  issuer: Bytes;
  /** The compressed point from which the public key is rebuilt. It is not that key. */
  point: Bytes;
}

interface Suite1Certificate extends CommonFields {
  suite: 1;
  /** The profile's 10 bytes of attributes. */
  profileData: Bytes;
}

interface Suite2Certificate extends CommonFields {
  suite: 2;
  serial: Bytes;
  /** Seconds since 1970. */
  validFrom: number;
  /** Seconds since 1970, or `Infinity`. */
  validUntil: number;
  /** Flags: 0x08 allows key agreement, and 0x80 signatures. */
  keyUsage: number;
}

export type Certificate = Suite1Certificate | Suite2Certificate;

const SUITE_1_BYTES = 48;
const SUITE_2_BYTES = 74;
const FOREVER = 0xffffffff;

export function badCertificate(name: string, fault: string): CurveError {
  return new CurveError('INVALID_CERTIFICATE', `${name} ${fault}`);
}

/** Each call of the result gives the next `length` bytes. */
function fieldsOf(bytes: Bytes): (length: number) => Bytes {
  let end = 0;
  return (length) => {
    end += length;
    return bytes.slice(end - length, end);
  };
}

const toNumber = (bytes: Bytes) => bytes.reduce((value, byte) => 256 * value + byte, 0);

function parseSuite1(curve: Curve, bytes: Bytes): Suite1Certificate {
  const next = fieldsOf(bytes);
  return {
    suite: 1,
    curve,
    point: next(22),
    subject: next(8),
    issuer: next(8),
    profileData: next(10),
  };
}

function parseSuite2(curve: Curve, bytes: Bytes, name: string): Suite2Certificate {
  const next = fieldsOf(bytes);
  const expect = (field: string, value: number, meaning: string) => {
    const found = toNumber(next(1));
    if (found === value) return;
    throw badCertificate(
      name,
      `has the ${field} ${found}, and suite 2 needs ${value} (${meaning})`,
    );
  };
  expect('type', 0, 'implicit, with no extensions');
  const serial = next(8);
  expect('curve', 13, 'sect283k1');
  expect('hash', 8, 'AES-MMO');
  const issuer = next(8);
  const validFrom = toNumber(next(5));
  const duration = toNumber(next(4));
  const validUntil = duration === FOREVER ? Number.POSITIVE_INFINITY : validFrom + duration;
  const subject = next(8);
  const keyUsage = toNumber(next(1));
  return {
    suite: 2,
    curve,
    serial,
    issuer,
    validFrom,
    validUntil,
    subject,
    keyUsage,
    point: next(37),
  };
}

export interface ParsedCertificate {
  /** A copy of the whole, which the fields were read from. */
  bytes: Bytes;
  fields: Certificate;
}

export function parse(curves: SuiteCurves, certificate: unknown, name: string): ParsedCertificate {
  assertBytes(certificate, name);
  const length = byteLength(certificate);
  if (length !== SUITE_1_BYTES && length !== SUITE_2_BYTES) {
    const lengths = `${SUITE_1_BYTES} bytes (suite 1) or ${SUITE_2_BYTES} (suite 2)`;
    throw badCertificate(name, `must be ${lengths}, got ${length}`);
  }
  const bytes = copyBytes(certificate);
  const fields =
    length === SUITE_1_BYTES ? parseSuite1(curves[0], bytes) : parseSuite2(curves[1], bytes, name);
  if (!fields.curve.utils.isValidPublicKey(fields.point)) {
    throw badCertificate(name, `does not hold a valid ${fields.curve.name} point`);
  }
  return { bytes, fields };
}

/** `caPublicKey` is a checked copy. */
export async function publicKeyOf(
  { bytes, fields: { curve, point } }: ParsedCertificate,
  caPublicKey: Bytes,
): Promise<Bytes> {
  const digest = await mmoHash(subtleFor("Zigbee's hash"), bytes);
  return ecqvPublicKey(curve, { point, digest, caPublicKey });
}
