// HKDF-SHA256, as the `hpke` package has it but for two details of Extract.
import {
  concat,
  encode,
  I2OSP,
  type KDF,
  KDF_HKDF_SHA256,
  LabeledExpand,
  LabeledExtract,
} from 'hpke';

/** Only for the package's LabeledExtract, whose `ikm` is a copy that no one else could wipe. */
export function hkdfSha256(): KDF {
  const kdf = KDF_HKDF_SHA256();
  return {
    ...kdf,
    Extract(salt, ikm) {
      // No salt means zeros. The package's own are a bare ArrayBuffer, which Node 20's WebCrypto
      // refuses from another realm, such as Jest's.
      const key = salt.length > 0 ? salt : new Uint8Array(kdf.Nh);
      return kdf.Extract(key, ikm).finally(() => ikm.fill(0));
    },
  };
}

/** The labelled functions of RFC 9180, section 4, with a KEM's suite_id. */
export function labelledKdf(kemId: number) {
  const kdf = hkdfSha256();
  const suiteId = concat(encode('KEM'), I2OSP(kemId, 2));
  return {
    extract: (label: string, ikm: Uint8Array) =>
      LabeledExtract(kdf, suiteId, new Uint8Array(), encode(label), ikm),
    expand: (prk: Uint8Array, label: string, info: Uint8Array, length: number) =>
      LabeledExpand(kdf, suiteId, prk, encode(label), info, length),
  };
}
