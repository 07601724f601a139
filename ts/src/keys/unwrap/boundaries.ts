// Finds the BEGIN and END lines of PEM (RFC 7468), and tells them from text that only quotes one.
import { codeOf, find, hasAt, isAmong, isBlank } from './scan.ts';

export interface Section {
  readonly label: string;
  readonly body: Uint8Array;
  /** The line that a damaged block lacks. Skipping such a block could give the wrong key. */
  readonly missing?: 'BEGIN' | 'END';
}

interface Boundary {
  readonly opens: boolean;
  readonly label: string;
  readonly start: number;
  readonly end: number;
  /** Indentation aside. In a file that has lost its line ends, all follow a BEGIN that does. */
  readonly startsLine: boolean;
}

const DASHES = '-----';
const MAX_LABEL_LENGTH = 80;
const UTF8_MARK = '\xef\xbb\xbf';

/** The blocks of a file as OpenSSL sees them: each boundary has a line to itself, not indented. */
export function strictSections(file: Uint8Array): Section[] {
  const firstColumn = hasAt(file, 0, UTF8_MARK) ? UTF8_MARK.length : 0;
  const fillsLine = ({ start, end }: Boundary) =>
    (start === firstColumn || hasAt(file, start - 1, '\n')) && endsLine(file, end);
  return pairUp(file, boundariesOf(file).filter(fillsLine));
}

/** OpenSSL drops control characters there and, where `char` is signed, all that is not ASCII. */
function endsLine(file: Uint8Array, from: number): boolean {
  for (let at = from; at < file.length && !hasAt(file, at, '\n'); at++) {
    if (!isBlank(file[at]) && (file[at] as number) < 0x80) return false;
  }
  return true;
}

/**
 * The blocks of text in any layout. Where some boundaries start a line, one in mid-line is text, as
 * in a comment; but a block may begin or end in mid-line if none in its file does better.
 */
export function lenientSections(text: Uint8Array): Section[] {
  const [BEGINS_LINE, ENDS_ON_LINE] = [2, 1];
  const scoreOf = (boundary: Boundary) =>
    boundary.startsLine ? (boundary.opens ? BEGINS_LINE : ENDS_ON_LINE) : 0;
  const scored = pairUp(text, boundariesOf(text)).map(({ boundaries, ...section }) => ({
    section,
    score: boundaries.reduce((sum, boundary) => sum + scoreOf(boundary), 0),
  }));
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
  return scored.flatMap(({ section, score }): Section[] => {
    if (score === best) return [section];
    return score === 0 ? [] : [{ ...section, missing: score === BEGINS_LINE ? 'END' : 'BEGIN' }];
  });
}

function pairUp(text: Uint8Array, all: Boundary[]): (Section & { boundaries: Boundary[] })[] {
  return all.flatMap((boundary, i) => {
    const { opens, label, end } = boundary;
    const partner = all[opens ? i + 1 : i - 1];
    if (partner?.label !== label || partner.opens === opens) {
      const missing = opens ? 'END' : 'BEGIN';
      return [{ label, body: text.subarray(0, 0), missing, boundaries: [boundary] }];
    }
    const body = text.subarray(end, partner.start);
    return opens ? [{ label, body, boundaries: [boundary, partner] }] : [];
  });
}

function boundariesOf(text: Uint8Array): Boundary[] {
  const boundaries: Boundary[] = [];
  let lineOpensBlock = false;
  for (let start = find(text, DASHES); start >= 0; ) {
    const found = boundaryAt(text, start);
    if (found) {
      const isFirst = isFirstOnLine(text, start);
      const between = text.subarray(boundaries.at(-1)?.end, start);
      if (isFirst || between.some(isLineBreak)) lineOpensBlock = isFirst && found.opens;
      boundaries.push({ ...found, start, startsLine: found.opens ? lineOpensBlock : isFirst });
    }
    start = find(text, DASHES, found?.end ?? start + 1);
  }
  return boundaries;
}

function isLineBreak(code: number | undefined): boolean {
  return isAmong(code, '\r\n') === 1;
}

function isFirstOnLine(text: Uint8Array, start: number): boolean {
  let at = start - 1;
  while (isBlank(text[at]) && !isLineBreak(text[at])) at--;
  return at < 0 || isLineBreak(text[at]);
}

function boundaryAt(
  text: Uint8Array,
  start: number,
): Pick<Boundary, 'opens' | 'label' | 'end'> | undefined {
  const opens = hasAt(text, start + DASHES.length, 'BEGIN');
  if (!opens && !hasAt(text, start + DASHES.length, 'END')) return undefined;
  const from = start + DASHES.length + (opens ? 'BEGIN' : 'END').length;
  let label = '';
  let at = from;
  for (; at <= from + MAX_LABEL_LENGTH; at++) {
    const code = text[at] ?? codeOf('-');
    // An HTML form writes a space as a plus sign.
    if (isBlank(code) || code === codeOf('+')) label = `${label.trimEnd()} `;
    else if (isLabelCharacter(code)) label += String.fromCharCode(code);
    else break;
  }
  if (!label.startsWith(' ') || label === ' ' || !hasAt(text, at, DASHES)) return undefined;
  return { opens, label: label.trim(), end: at + DASHES.length };
}

function isLabelCharacter(code: number): boolean {
  return (code >= codeOf('A') && code <= codeOf('Z')) || isAmong(code, '0123456789#') === 1;
}
