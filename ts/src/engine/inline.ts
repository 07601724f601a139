// How a wasm module is written as a string: in hexadecimal, with a mark for each swizzle, which is
// read as whichever swizzle the engine runs faster.
//
// A page decodes once, so a loop in JavaScript stays in the interpreter and takes longer than the
// first exchange. Engines decode hexadecimal natively. They do base64 too, but it gzips a tenth
// larger, because it spells the same bytes in three ways.

export const SWIZZLE_MARK = '#';

/**
 * `i8x16.swizzle`, whose opcode is a LEB128 number and so may be padded, and `i8x16.relaxed_swizzle`,
 * which on x86 is one instruction in place of three. They differ only on indices from 16 to 127,
 * which no kernel uses.
 */
const SWIZZLES = { standard: 'fd8e00', relaxed: 'fd8002' } as const;
export type Spelling = keyof typeof SWIZZLES;

/** (module (func (local v128) (drop (i8x16.relaxed_swizzle (local.get 0) (local.get 0))))) */
const RELAXED_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 14, 1, 12, 1, 1, 123, 32, 0, 32,
  0, 253, 128, 2, 26, 11,
];

type Decoded = Uint8Array<ArrayBuffer>;

interface NativeDecoders {
  Uint8Array: { fromHex?(hex: string): Decoded };
  Buffer?: { from?(hex: string, encoding: 'hex'): Decoded };
}

/** For our own constants: it takes lower case, and checks nothing. */
export function fromHex(hex: string): Decoded {
  const host = globalThis as NativeDecoders;
  const decoded = host.Uint8Array.fromHex?.(hex) ?? host.Buffer?.from?.(hex, 'hex');
  if (decoded) return decoded;
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    // '0' to '9' are 48 to 57, and 'a' to 'f' are 97 to 102.
    bytes[i] = 16 * ((hex.charCodeAt(2 * i) % 39) - 9) + (hex.charCodeAt(2 * i + 1) % 39) - 9;
  }
  return bytes;
}

export function fastestSpelling(): Spelling {
  return WebAssembly.validate(new Uint8Array(RELAXED_PROBE)) ? 'relaxed' : 'standard';
}

/** The text of a module, given as the pieces between its swizzles. */
export function encodeInline(...pieces: Uint8Array[]): string {
  const toHex = (byte: number): string => byte.toString(16).padStart(2, '0');
  return pieces.map((piece) => Array.from(piece, toHex).join('')).join(SWIZZLE_MARK);
}

export function decodeInline(text: string, spelling = fastestSpelling()): Decoded {
  return fromHex(text.replaceAll(SWIZZLE_MARK, SWIZZLES[spelling]));
}

/** Compiles without blocking. */
export async function instantiateInline(text: string): Promise<WebAssembly.Instance> {
  return (await WebAssembly.instantiate(decodeInline(text))).instance;
}
