// Searching text that may hold a secret key, and which is therefore bytes and not a string.
//
// This folder uses no regular expression: the engine keeps a pattern's last input alive, branches on
// every character, and aborts if it compiles one on a nearly full stack. A branch here may ask
// whether a character is layout, which a digit never is, but not which digit it is.

export const codeOf = (character: string): number => character.charCodeAt(0);

/** 1 or 0, after a look at every one of `characters`. */
export function isAmong(code: number | undefined, characters: string): number {
  let found = 0;
  for (let i = 0; i < characters.length; i++) {
    found |= (((code ?? 0) ^ characters.charCodeAt(i)) - 1) >>> 31;
  }
  return found;
}

/** White space and other control characters. */
export function isBlank(code: number | undefined): boolean {
  return code !== undefined && code <= 0x20;
}

export function skipBlanks(text: Uint8Array, from: number): number {
  let at = from;
  while (isBlank(text[at])) at++;
  return at;
}

/** Compares every character, since a partial match may be one of the key. */
export function hasAt(text: Uint8Array, at: number, word: string): boolean {
  if (at < 0 || at + word.length > text.length) return false;
  let difference = 0;
  for (let i = 0; i < word.length; i++) difference |= (text[at + i] as number) ^ word.charCodeAt(i);
  return difference === 0;
}

/** -1 if there is none. */
export function find(text: Uint8Array, word: string, from = 0): number {
  for (let at = from; at < text.length; at++) if (hasAt(text, at, word)) return at;
  return -1;
}

export function contains(text: Uint8Array, word: string): boolean {
  return find(text, word) >= 0;
}
