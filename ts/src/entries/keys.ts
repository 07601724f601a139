// Keys in the forms that other software stores and sends.
export { decryptKey, type EncryptOptions, encryptKey } from '../keys/encryption.ts';
export { type ExportOptions, exportKey } from '../keys/export.ts';
export type { KeyData } from '../keys/file.ts';
export { type ImportedKey, importKey, importKeyFor } from '../keys/import.ts';
export {
  publicKeyFromLittleEndian,
  publicKeyToLittleEndian,
  secretKeyFromLittleEndian,
  sharedSecretToLittleEndian,
} from '../keys/little-endian.ts';
export { normalizeSecretKey } from '../keys/scalar.ts';
