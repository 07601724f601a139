// A long-term key in IndexedDB, behind a passphrase. Creating and unlocking are separate, so that
// cleared storage is an error and never a new identity.
import { gls254 } from 'binary-curves/gls254';
import { decryptKey, encryptKey, importKeyFor } from 'binary-curves/keys';

/** The result of the request that `use` makes, once its transaction is on the disk. */
function inStore(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open('vault');
    opening.onupgradeneeded = () => opening.result.createObjectStore('keys');
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction('keys', mode, { durability: 'strict' });
      const request = use(transaction.objectStore('keys'));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** `add` never overwrites, so of two tabs that both try, one fails and no key is lost. */
export async function createKey(passphrase) {
  const { secretKey } = gls254.keygen();
  const pem = await encryptKey(gls254, secretKey, passphrase);
  await inStore('readwrite', (keys) => keys.add(pem, 'identity')).catch((error) => {
    if (error?.name !== 'ConstraintError') throw error;
    throw new Error('This browser has an identity already: unlock it');
  });
  return secretKey;
}

/** A wrong passphrase rejects with DECRYPTION_FAILED. */
export async function unlockKey(passphrase) {
  const pem = await inStore('readonly', (keys) => keys.get('identity'));
  if (!pem) throw new Error('This browser has no identity: none was made, or storage was cleared');
  return importKeyFor(gls254, await decryptKey(pem, passphrase)).secretKey;
}
