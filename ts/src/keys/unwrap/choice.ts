// Which of a file's blocks is its key.
import { CurveError } from '../../base/errors.ts';
import { areEqual, type Hold } from '../../base/secrets.ts';
import type { Curve } from '../../base/types.ts';
import { type Element, Tag } from '../asn1.ts';
import { keyInfoOf, keyInfosOf } from '../certificates.ts';
import type { ImportedKey } from '../key.ts';
import { curveOfParameters } from '../parameters.ts';
import { encrypted, malformed, unrelated } from '../refusals.ts';
import { readPkcs8, readSec1, readSpki } from '../structures.ts';
import { type Block, distinctBlocks, isLastResort } from './blocks.ts';

/** The kind of block that wins in a file with both. */
export type Preference = 'private' | 'public';

/** Each costs a multiplication. Exact repeats are not counted. */
const MAX_PRIVATE_BLOCKS = 16;

export function keyOfBlocks(
  curves: readonly Curve[],
  blocks: Block[],
  preferred: Preference,
  hold: Hold,
): ImportedKey {
  const candidates = blocks.filter(({ kind }) => kind === 'public');
  const block = candidates.find(({ label }) => !isLastResort(label)) ?? candidates[0];
  const key = block && preferred === 'public' ? undefined : privateKeyOf(curves, blocks, hold);
  if (key) {
    const whole = candidates.filter(({ source }) => source);
    if (whole.length > 0 && !isStatedBy(whole, key)) throw unrelated();
    return key;
  }
  if (block) return readSpki(curves, keyInfoOf(block.parse()));
  const [{ kind, label }] = blocks as [Block];
  if (kind === 'parameters') throw malformed("it holds a curve's parameters but no key");
  throw malformed(`its ${label} block is no PKCS#8, SEC 1 or SPKI key and no certificate`);
}

function privateKeyOf(
  curves: readonly Curve[],
  blocks: Block[],
  hold: Hold,
): ImportedKey | undefined {
  const locked = blocks.find(({ kind }) => kind === 'encrypted');
  if (locked) {
    const command =
      locked.label === 'DER' ? 'pkcs8 -inform DER -in encrypted.der' : 'pkey -in encrypted.pem';
    throw encrypted(`. Open it with decryptKey, or with: openssl ${command} -out key.pem`);
  }
  const privateBlocks = distinctBlocks(blocks, 'private', MAX_PRIVATE_BLOCKS);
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
    const element = block.parse();
    const key =
      element.children[1]?.tag === Tag.sequence
        ? readPkcs8(curves, element, hold)
        : readSec1(curves, element, hold, fileCurve);
    first ??= key;
    if (first.curve !== key.curve || !areEqual(first.publicKey, key.publicKey)) {
      throw several('different');
    }
  }
  return first;
}

/** A block that we cannot read is no match: other software may read it, and find another key. */
function isStatedBy(blocks: Block[], { curve, publicKey }: ImportedKey): boolean {
  // Bytes are compared first, so that a long bundle costs one check of a point.
  const compressed = curve.utils.convertPublicKey(publicKey, true);
  const hasPoint = (keyInfo: Element | undefined) => {
    const point = keyInfo?.children[1]?.content.subarray(1) ?? new Uint8Array();
    return areEqual(compressed, point) || areEqual(publicKey.subarray(1), point.subarray(1));
  };
  for (const block of blocks) {
    const keyInfo = unlessRefused(() => keyInfosOf(block.parse()))?.find(hasPoint);
    if (keyInfo) return unlessRefused(() => readSpki([curve], keyInfo)) !== undefined;
  }
  return false;
}

function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof CurveError) return undefined;
    throw error;
  }
}
