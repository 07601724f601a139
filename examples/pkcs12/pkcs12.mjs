// The key of a PKCS#12 file (.p12, .pfx). pkijs checks the file's MAC and finds the key's bag.
import { decryptKey, importKey } from 'binary-curves/keys';
import { PFX, PKCS8ShroudedKeyBag, SafeContents } from 'pkijs';

/** Of a safe that is not encrypted as a whole. OpenSSL and keytool encrypt only the certificates so. */
const DATA = '1.2.840.113549.1.7.1';

/** For a key under PBES2 and AES, as OpenSSL 3 writes it. decryptKey names an older cipher. */
export async function readPkcs12(file, passphrase) {
  const pfx = PFX.fromBER(file);
  const password = new TextEncoder().encode(passphrase).buffer;
  await pfx.parseInternalValues({ password, checkIntegrity: true });

  const bags = pfx.parsedValue.authenticatedSafe.safeContents
    .filter(({ contentType }) => contentType === DATA)
    .flatMap(({ content }) => SafeContents.fromBER(content.getValue()).safeBags)
    .filter(({ bagValue }) => bagValue instanceof PKCS8ShroudedKeyBag);
  if (bags.length !== 1) throw new Error(`The file holds ${bags.length} encrypted keys, not one`);

  const pkcs8 = await decryptKey(bags[0].bagValue.toSchema().toBER(), passphrase);
  try {
    return importKey(pkcs8);
  } finally {
    pkcs8.fill(0);
  }
}
