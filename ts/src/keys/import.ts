import type { Bytes, Curve } from '../base/types.ts';
import { ALL_CURVES } from '../curve/generated/all.ts';
import { infoOf } from '../curve/internals.ts';
import { toBigInt } from './asn1.ts';
import { type Block, LAST_RESORT, type Track } from './blocks.ts';
import { type KeyData, withContent } from './file.ts';
import { readJwk } from './jwk.ts';
import { curveOfParameters, encodesPoint } from './parameters.ts';
import { encrypted, malformed, mismatch } from './refusals.ts';
import { takeSecretKey } from './scalar.ts';
import { readSshKey } from './ssh.ts';
import { type PrivateFields, type PublicFields, readPrivate, readPublic } from './structures.ts';

export interface ImportedKey {
  curve: Curve;
  /** Uncompressed. */
  publicKey: Bytes;
  /** Present when the file holds a private key. */
  secretKey?: Bytes;
}

/** Each costs a multiplication. Exact repeats are not counted. */
const MAX_PRIVATE_BLOCKS = 16;

/**
 * Reads and checks a PKCS#8, SEC 1, SPKI, JWK or SSH key, or the key in a certificate, a request or
 * a PKCS#7 chain, from PEM or DER, also inside hex or base64. A private key wins over other blocks;
 * otherwise the first public key or certificate is the result. Certificates are not verified.
 * Parsing is not constant-time.
 */
export function importKey(data: KeyData): ImportedKey {
  return readKey(ALL_CURVES, data, 'private');
}

/** As `importKey`, but a bundle holds only the curves given, and a key on another is refused. */
export function importKeyFor(curveOrCurves: Curve | readonly Curve[], data: KeyData): ImportedKey {
  const curves = [curveOrCurves].flat();
  if (curves.length === 0) throw new TypeError('curveOrCurves must hold at least one curve');
  for (const curve of curves) infoOf(curve);
  return readKey(curves, data, 'private');
}

/** `preferred` is the kind of block that wins in a file with both. */
export function readKey(
  curves: readonly Curve[],
  data: KeyData,
  preferred: 'private' | 'public',
): ImportedKey {
  return withContent(data, (content, track) => {
    let key: ImportedKey;
    if (content.form === 'blocks') key = keyOfBlocks(content.blocks, curves, preferred, track);
    else if (content.form === 'ssh') key = checkPublic(readSshKey(content.text, curves));
    else {
      const fields = readJwk(content.text, curves, track);
      key = 'scalar' in fields ? checkPrivate(fields, track) : checkPublic(fields);
    }
    return key.secretKey ? { ...key, secretKey: key.secretKey.slice() } : key;
  });
}

function keyOfBlocks(
  blocks: Block[],
  curves: readonly Curve[],
  preferred: 'private' | 'public',
  track: Track,
): ImportedKey {
  const candidates = blocks.filter(({ kind }) => kind === 'public');
  const block = candidates.find(({ label }) => !LAST_RESORT.test(label)) ?? candidates[0];
  const key = block && preferred === 'public' ? undefined : privateKeyOf(blocks, curves, track);
  if (key) return key;
  if (block) return checkPublic(readPublic(block.parse(), curves));
  const [{ kind, label }] = blocks as [Block];
  if (kind === 'parameters') throw malformed("it holds a curve's parameters but no key");
  throw malformed(`its ${label} block is no PKCS#8, SEC 1 or SPKI key and no certificate`);
}

function privateKeyOf(
  blocks: Block[],
  curves: readonly Curve[],
  track: Track,
): ImportedKey | undefined {
  const locked = blocks.find(({ kind }) => kind === 'encrypted');
  if (locked) {
    const command =
      locked.label === 'DER' ? 'pkcs8 -inform DER -in encrypted.der' : 'pkey -in encrypted.pem';
    throw encrypted(`. Open it with decryptKey, or with: openssl ${command} -out key.pem`);
  }
  const privateBlocks = blocks.filter(({ kind }) => kind === 'private');
  const several = (which: string) =>
    malformed(`it holds ${which} private keys; pass only the block of the one you mean`);
  if (privateBlocks.length > MAX_PRIVATE_BLOCKS) throw several(`over ${MAX_PRIVATE_BLOCKS}`);

  // Read once, since the block may be long.
  let namedByFile: Curve | undefined;
  const fileCurve = () => {
    const parameters = blocks.find(({ kind }) => kind === 'parameters');
    namedByFile ??= curveOfParameters(parameters?.parse(), curves);
    return namedByFile;
  };
  let first: ImportedKey | undefined;
  for (const block of privateBlocks) {
    const key = checkPrivate(readPrivate(block.parse(), curves, fileCurve), track);
    first ??= key;
    if (first.curve !== key.curve || toBigInt(first.publicKey) !== toBigInt(key.publicKey)) {
      throw several('different');
    }
  }
  return first;
}

function checkPrivate({ curve, scalar, embeddedPoints }: PrivateFields, track: Track): ImportedKey {
  const secretKey = takeSecretKey(curve, scalar.slice());
  track(secretKey);
  const publicKey = curve.getPublicKey(secretKey, false);
  if (!embeddedPoints.every((point) => encodesPoint(curve, point, toBigInt(publicKey)))) {
    throw mismatch('its public key does not belong to its secret key');
  }
  return { curve, publicKey, secretKey };
}

function checkPublic({ curve, point }: PublicFields): ImportedKey {
  return { curve, publicKey: curve.utils.convertPublicKey(point, false) };
}
