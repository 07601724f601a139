// Keys in the forms that other software stores and sends.
export { decryptKey, type EncryptOptions, encryptKey } from '../keys/encryption.ts';
export { type ExportOptions, exportKey } from '../keys/export.ts';
export { importKey, importKeyFor } from '../keys/import.ts';
export type { ImportedKey } from '../keys/key.ts';
export {
  publicKeyFromLittleEndian,
  publicKeyToLittleEndian,
  secretKeyFromLittleEndian,
  secretKeyToLittleEndian,
  sharedSecretToLittleEndian,
} from '../keys/little-endian.ts';
export { normalizeSecretKey } from '../keys/scalar.ts';
export type { KeyData } from '../keys/unwrap/input.ts';
