// PEM (RFC 7468), read as leniently as editors, shells and configuration files require.
// Every repetition in a pattern here is bounded or cannot backtrack, which keeps time linear.
import type { Bytes } from '../base/types.ts';
import { malformed } from './refusals.ts';
import { fromBase64, toBinaryString } from './text.ts';

export interface PemBlock {
  readonly label: string;
  readonly body: string;
  /** The line that a damaged block lacks. Skipping such a block could give the wrong key. */
  readonly missing?: 'BEGIN' | 'END';
}

/** An HTML form writes a space as a plus sign. */
const BOUNDARY = /-----(BEGIN|END)[\s+]([A-Z0-9#\s+]{1,80})-----/g;

export function findPemBlocks(text: string): PemBlock[] {
  const boundaries = Array.from(text.matchAll(BOUNDARY), (match) => ({
    opens: match[1] === 'BEGIN',
    label: (match[2] ?? '').replace(/[\s+]+/g, ' ').trim(),
    start: match.index,
    end: match.index + match[0].length,
  }));
  return boundaries.flatMap(({ opens, label, end }, i): PemBlock[] => {
    const partner = boundaries[opens ? i + 1 : i - 1];
    if (partner?.label !== label || partner.opens === opens) {
      return [{ label, body: '', missing: opens ? 'END' : 'BEGIN' }];
    }
    return opens ? [{ label, body: text.slice(end, partner.start) }] : [];
  });
}

/** Whether the block has the header of OpenSSL's traditional encryption (RFC 1421). */
export function hasEncryptionHeader({ body }: PemBlock): boolean {
  return /Proc-Type:[\s+]{0,8}4,\s{0,8}ENCRYPTED/.test(body);
}

export function decodePem({ label, body, missing }: PemBlock): Bytes {
  if (missing) {
    throw malformed(`the line -----${missing} ${label}----- is missing; copy the whole block`);
  }
  // PEM is never base64url, so a dash or an underscore is damage.
  const der = !/[-_]/.test(body) && fromBase64(body);
  if (der) return der;
  throw malformed(`the ${label} block is not base64; a character is missing or does not belong`);
}

export function encodePem(label: string, der: Uint8Array): string {
  const lines = btoa(toBinaryString(der)).replace(/.{1,64}/g, '$&\n');
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}
