// Splits DER into blocks.
import { parseFirst, Tag } from '../asn1.ts';
import { malformed } from '../refusals.ts';
import { type Block, kindOfElement } from './blocks.ts';

/** A key with its parameters, or a chain of certificates. */
const MAX_DER_BLOCKS = 16;

/** Text may start with '0' too, but goes on with neither a long length nor a control character. */
export function startsAsDer(file: Uint8Array): boolean {
  const [tag, length = 0] = file;
  if (tag !== Tag.sequence && tag !== Tag.oid) return false;
  if (length >= 0x80 && length <= 0x84) return true;
  return file.subarray(0, 5).some((byte) => byte === Tag.integer || byte === Tag.oid);
}

/** There may be several: `openssl ecparam -genkey -outform DER` puts the parameters first. */
export function derBlocks(file: Uint8Array): Block[] {
  const blocks: Block[] = [];
  for (let unread = file; !isLineEnd(unread); ) {
    if (blocks.length === MAX_DER_BLOCKS || !startsAsDer(unread)) {
      throw malformed('stray bytes follow its DER');
    }
    const { element, rest } = parseFirst(unread);
    const kind = kindOfElement(element);
    blocks.push({ kind, label: 'DER', source: element.encoded, parse: () => element });
    unread = rest;
  }
  return blocks;
}

/** Nothing, or the line break that a shell or an editor appends. */
function isLineEnd(bytes: Uint8Array): boolean {
  return bytes.length <= 2 && bytes.every((byte) => byte === 0x0a || byte === 0x0d);
}
