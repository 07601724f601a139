// The core's statuses and the errors that they become.
import { byteLength } from '../base/arguments.ts';
import { CurveError, type CurveErrorReason } from '../base/errors.ts';
import type { Bytes, CurveInfo } from '../base/types.ts';
import * as abi from '../generated/abi.ts';

export { NONCE_REJECTED, OK } from '../generated/abi.ts';

export type Status = number;

/** Found on this side: the core only takes secret keys of the right length. */
export const SECRET_LENGTH = -1;

type Fault = readonly [CurveErrorReason, string];

const SAME_CURVE = 'check that the peer uses the same curve and that the key arrived intact';

function pointFault(status: Status, width: number): Fault | undefined {
  switch (status) {
    case abi.PUBLIC_LENGTH:
      return [
        'length',
        `must be ${1 + width} bytes starting with 02 or 03, or ${1 + 2 * width} with 04`,
      ];
    case abi.PUBLIC_PREFIX:
      return [
        'prefix',
        'has an unknown first byte: pass a SEC 1 point, which starts with 02, 03 or 04',
      ];
    case abi.PUBLIC_INFINITY:
      return ['infinity', 'is the point at infinity: refuse this peer'];
    case abi.PUBLIC_OUT_OF_RANGE:
      return ['out-of-range', `has a coordinate outside the field: ${SAME_CURVE}`];
    case abi.PUBLIC_HYBRID_BIT:
      return ['hybrid-bit', `has a hybrid prefix that disagrees with y: ${SAME_CURVE}`];
    case abi.PUBLIC_NOT_ON_CURVE:
      return ['not-on-curve', `is not on the curve: ${SAME_CURVE}`];
    case abi.PUBLIC_NOT_IN_SUBGROUP:
      return ['not-in-subgroup', `is outside the prime-order subgroup: ${SAME_CURVE}`];
  }
}

/** What a refused public key seems to be, by its length and its first bytes. */
function pointAdvice(key: Uint8Array, width: number): string {
  const length = byteLength(key);
  const isPointLength = (bytes: number) => bytes === 1 + width || bytes === 1 + 2 * width;
  const littleEndian = 'use publicKeyFromLittleEndian';
  const isWords = length === 8 * Math.ceil(width / 4);
  if (isPointLength(length)) return '';
  if (length === 2 * width) {
    return `. If it is x then y, put 04 in front${isWords ? `; if little-endian, ${littleEndian}` : ''}`;
  }
  // Tag 04, and a length in one byte or in two.
  const header = key[1] === 0x81 ? 3 : 2;
  if (key[0] === 4 && key[header - 1] === length - header && isPointLength(length - header)) {
    return `. It is in an OCTET STRING, as from PKCS#11: drop its first ${header} bytes`;
  }
  if (isWords) {
    return `. If it is x then y, big-endian and padded, cut each to its last ${width} bytes and put 04 in front; if in little-endian words, ${littleEndian}`;
  }
  // A DER SEQUENCE or the dashes of PEM, in more bytes than a misplaced secret key would have.
  const isFile = length > 1 + width && (key[0] === 0x30 || key[0] === 0x2d);
  return isFile ? '. If it is a key file, read it with importKey' : '';
}

/** With the refused `point`, the message says what it seems to be. A secret key is never looked at. */
export function refusal(info: CurveInfo, status: Status, point?: Uint8Array): CurveError {
  const { name, fieldBytes, scalarBytes } = info;
  const secretKey = (reason: CurveErrorReason, fault: string) =>
    new CurveError('INVALID_SECRET_KEY', `The ${name} secret key ${fault}`, reason);
  const littleEndian = 'a little-endian one needs secretKeyFromLittleEndian';

  if (status === SECRET_LENGTH) {
    return secretKey(
      'length',
      `must be ${scalarBytes} bytes: check the order of the arguments. A key of another width, as from Node or Java, needs normalizeSecretKey, a key file needs importKey, and ${littleEndian}`,
    );
  }
  if (status === abi.SECRET_OUT_OF_RANGE) {
    return secretKey(
      'out-of-range',
      `must be from 1 to n-1, big-endian: make one with keygen(); one that its device uses modulo n needs reduceScalar, and ${littleEndian}`,
    );
  }
  const fault = pointFault(status, fieldBytes);
  if (!fault) throw new Error(`The ${name} core gave the unexpected status ${status}`);
  const advice = point ? pointAdvice(point, fieldBytes) : '';
  return new CurveError(
    'INVALID_PUBLIC_KEY',
    `The ${name} public key ${fault[1]}${advice}`,
    fault[0],
  );
}

/** For a batch. Keys with the same fault share an error, which costs more to make than an exchange. */
export function refusalsOf(info: CurveInfo): (status: Status, point?: Uint8Array) => CurveError {
  let made: Record<string, CurveError> | undefined;
  return (status, point) => {
    const fault = status + (point ? pointAdvice(point, info.fieldBytes) : '');
    made ??= {};
    made[fault] ??= refusal(info, status, point);
    return made[fault];
  };
}

export function unwrap(info: CurveInfo, result: Bytes | Status, point?: Uint8Array): Bytes {
  if (typeof result === 'number') throw refusal(info, result, point);
  return result;
}
