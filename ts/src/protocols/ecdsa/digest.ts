// From a message to the integer that ECDSA signs.
import { byteLength, copyBytes } from '../../base/arguments.ts';
import type { Bytes, CurveInfo } from '../../base/types.ts';
import type { Backend } from '../../engine/backend.ts';
import { HASHES, hashOnce } from '../../host/hashes.ts';
import { leftmostBits } from './integers.ts';
import type { Settings } from './options.ts';

/** Up to here the core has finished before the host's hash is set up. */
const SHORT_MESSAGE_BYTES = 512;

const USUAL_DIGEST_BYTES = [28, 32, 48, 64];

/** Only the start of a digest is signed, so a message passed as one could be changed after that. */
function checkDigest(
  { scalarBytes }: CurveInfo,
  length: number,
  { hash, isHashNamed }: Settings,
): void {
  const { outputLen } = HASHES[hash];
  const fits = isHashNamed
    ? length === outputLen
    : length <= scalarBytes || USUAL_DIGEST_BYTES.includes(length);
  if (fits) return;
  const needed = isHashNamed
    ? `a ${hash} digest of ${outputLen} bytes`
    : `a digest of at most ${scalarBytes} bytes, or of 28, 32, 48 or 64`;
  throw new RangeError(`With prehash: false, message must be ${needed}, not ${length} bytes`);
}

/** The digest cut to the bit length of n. */
export function digestOf(
  info: CurveInfo,
  backend: Backend,
  message: Uint8Array,
  settings: Settings,
): Bytes {
  const { hash, prehash } = settings;
  const length = byteLength(message);
  if (!prehash) {
    checkDigest(info, length, settings);
    return leftmostBits(copyBytes(message), info.orderBits);
  }
  const isForCore = hash === 'SHA-256' && length <= SHORT_MESSAGE_BYTES;
  return leftmostBits(
    isForCore ? backend.sha256(message) : hashOnce(hash, message),
    info.orderBits,
  );
}
