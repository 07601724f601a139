// Writes PEM (RFC 7468). What people make of it is read in unwrap/.
import { encodeBase64 } from './digits.ts';

const LINE_BYTES = 48;

export function encodePem(label: string, der: Uint8Array): string {
  let pem = `-----BEGIN ${label}-----\n`;
  for (let at = 0; at < der.length; at += LINE_BYTES) {
    pem += `${encodeBase64(der.subarray(at, at + LINE_BYTES), 'base64')}\n`;
  }
  return `${pem}-----END ${label}-----\n`;
}
