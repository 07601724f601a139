// A wasm module as Node's root entry holds it. With the addon it is never used, so it costs only the
// time that V8 takes to skim it: less in a function, and a third less in base64 than in hexadecimal.
import { SWIZZLE_MARK } from '../../src/engine/inline.ts';
import { wasmSource } from './modules.ts';

/** Two bytes, in hexadecimal, that can stand for the mark in `text` and be found again. */
function standInForMark(text: string): string {
  for (let value = 0x1000; value <= 0xffff; value++) {
    const digits = value.toString(16);
    if (text.replaceAll(SWIZZLE_MARK, digits).replaceAll(digits, SWIZZLE_MARK) === text) {
      return digits;
    }
  }
  throw new Error('A module holds every pair of bytes');
}

/** An ES module whose default export gives the text of dist/wasm/<name>.js. */
export function lazyWasm(name: string): string {
  const [, text = ''] = wasmSource(name).split("'");
  const standIn = standInForMark(text);
  const base64 = Buffer.from(text.replaceAll(SWIZZLE_MARK, standIn), 'hex').toString('base64');
  return `export default function () {
    return Buffer.from('${base64}', 'base64').toString('hex').replaceAll('${standIn}', '${SWIZZLE_MARK}');
  }`;
}
