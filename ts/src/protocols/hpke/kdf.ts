// The labelled HKDF-SHA256 of RFC 9180, section 4.
import { asciiBytes } from '../../base/bytes.ts';
import type { Bytes } from '../../base/types.ts';
import { expand, type Mac } from '../../engine/hkdf.ts';

export const NOTHING = /* @__PURE__ */ new Uint8Array();

export function twoBytes(value: number): number[] {
  return [value >> 8, value & 0xff];
}

/** A suite's Extract and Expand for each label, whose bytes are then put together only once. */
export function labelledKdf(suiteName: 'KEM' | 'HPKE', ...ids: number[]) {
  const labelled = (label: string): number[] => [
    ...asciiBytes(`HPKE-v1${suiteName}`),
    ...ids.flatMap(twoBytes),
    ...asciiBytes(label),
  ];
  return {
    extractor(label: string) {
      const prefix = Uint8Array.from(labelled(label));
      return (mac: Mac, salt: Uint8Array, ikm: Uint8Array): Bytes => mac.hmac(salt, [prefix, ikm]);
    },
    expander(label: string, length: number) {
      const prefix = Uint8Array.of(...twoBytes(length), ...labelled(label));
      return (mac: Mac, prk: Uint8Array, ...info: Uint8Array[]): Bytes =>
        expand(mac, prk, [prefix, ...info], length);
    },
  };
}
