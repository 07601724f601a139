// Checked access to ASN.1. `what` names the field for the error message.
//
// No library does this, since the input holds a secret key. asn1js and its like copy each value to
// arrays that we cannot wipe, and decode what we do not need: they try an OCTET STRING as nested
// ASN.1, which branches on the key, and take half a second over one 64 KiB OID. This only makes views.
import { toBigInt } from './digits.ts';
import { malformed } from './refusals.ts';

export interface Element {
  /** The first identifier octet. */
  readonly tag: number;
  /** The whole encoding. Like `content` it is a view, so wiping the parsed array wipes it. */
  readonly encoded: Uint8Array;
  readonly content: Uint8Array;
  readonly children: Element[];
}

/** Identifier octets. */
export const Tag = {
  integer: 0x02,
  bitString: 0x03,
  octetString: 0x04,
  null: 0x05,
  oid: 0x06,
  utcTime: 0x17,
  generalizedTime: 0x18,
  sequence: 0x30,
  implicit1: 0x81,
  explicit0: 0xa0,
  explicit1: 0xa1,
} as const;

const MAX_DEPTH = 16;
const MAX_ELEMENTS = 2000;
const MAX_CONTENT_BYTES = 64 * 1024;
/** That of a UUID. Turning a longer OID into decimal takes more than linear time. */
const MAX_OID_BYTES = 20;

const damaged = () => malformed('its ASN.1 is cut short or damaged; get a fresh copy');
const excessive = () =>
  malformed(
    'its ASN.1 is nested deeper, or claims to be larger, than that of any key or certificate',
  );

/** Where the content starts, and its length unless that is indefinite. */
function readHeader(bytes: Uint8Array, start: number, limit: number): [number, number | undefined] {
  let at = start;
  const next = (): number => {
    if (at >= limit) throw damaged();
    return bytes[at++] as number;
  };
  let tagGoesOn = (next() & 0x1f) === 0x1f;
  while (tagGoesOn) tagGoesOn = next() >= 0x80;
  const first = next();
  if (first <= 0x80) return [at, first < 0x80 ? first : undefined];
  let length = 0;
  for (let left = first - 0x80; left > 0; left--) length = 256 * length + next();
  if (length > MAX_CONTENT_BYTES) throw excessive();
  return [at, length];
}

/** The element that `bytes` starts with. It is read as BER, as OpenSSL reads it. */
export function parseFirst(bytes: Uint8Array): { element: Element; rest: Uint8Array } {
  let count = 0;

  /** The element at `start`, which must end by `limit`. */
  function parse(start: number, limit: number, depth: number): Element {
    if (depth > MAX_DEPTH || ++count > MAX_ELEMENTS) throw excessive();
    const [from, length] = readHeader(bytes, start, limit);
    const tag = bytes[start] as number;
    const isConstructed = (tag & 0x20) !== 0;
    const isIndefiniteForm = length === undefined;
    const bound = isIndefiniteForm ? limit : from + length;
    if (bound > limit || (isIndefiniteForm && !isConstructed)) throw damaged();

    const endsAt = (at: number) =>
      isIndefiniteForm ? at + 2 <= bound && bytes[at] === 0 && bytes[at + 1] === 0 : at === bound;
    const children: Element[] = [];
    let to = isConstructed ? from : bound;
    while (!endsAt(to)) {
      const child = parse(to, bound, depth + 1);
      children.push(child);
      to += child.encoded.length;
    }
    const encoded = bytes.subarray(start, isIndefiniteForm ? to + 2 : to);
    return { tag, encoded, content: bytes.subarray(from, to), children };
  }

  const element = parse(0, bytes.length, 0);
  if (element.content.length > MAX_CONTENT_BYTES) throw excessive();
  return { element, rest: bytes.subarray(element.encoded.length) };
}

export function parseWhole(bytes: Uint8Array, what: string): Element {
  const { element, rest } = parseFirst(bytes);
  if (rest.length > 0) throw malformed(`stray bytes follow ${what}`);
  return element;
}

function expect(element: Element | undefined, tag: number, what: string): Element {
  if (element?.tag !== tag) throw malformed(`${what} is missing or of a wrong type`);
  return element;
}

export function children(
  element: Element | undefined,
  what: string,
  tag: number = Tag.sequence,
): Element[] {
  return expect(element, tag, what).children;
}

/** The content of a primitive element, as a view of the parsed bytes. */
export function content(element: Element | undefined, tag: number, what: string): Uint8Array {
  return expect(element, tag, what).content;
}

/** The content of a BIT STRING of whole bytes. */
export function bitString(
  element: Element | undefined,
  what: string,
  tag: number = Tag.bitString,
): Uint8Array {
  const bytes = content(element, tag, what);
  if (bytes[0] !== 0) throw malformed(`${what} is not a whole number of bytes`);
  return bytes.subarray(1);
}

/** Unsigned, because some encoders omit the zero byte before a set top bit. */
export function unsigned(element: Element | undefined, what: string): bigint {
  return toBigInt(content(element, Tag.integer, what));
}

export function oid(element: Element | undefined, what: string): string {
  const bytes = content(element, Tag.oid, what);
  if (bytes.length > MAX_OID_BYTES || (bytes.at(-1) ?? 0x80) >= 0x80) {
    throw malformed(`${what} is damaged`);
  }
  const arcs: bigint[] = [];
  let arc = 0n;
  for (const byte of bytes) {
    // With a leading zero, an OID would have a second spelling.
    if (arc === 0n && byte === 0x80) throw malformed(`${what} is damaged`);
    arc = 128n * arc + BigInt(byte & 0x7f);
    if (byte >= 0x80) continue;
    arcs.push(arc);
    arc = 0n;
  }
  const [both = 0n, ...rest] = arcs;
  const first = both < 80n ? both / 40n : 2n;
  return [first, both - 40n * first, ...rest].join('.');
}
