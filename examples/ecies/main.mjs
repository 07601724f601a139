// Encrypts and decrypts in the ECIES of Bouncy Castle and Crypto++:
//   node examples/ecies/main.mjs
import { k163 } from 'binary-curves/k163';
import { decrypt, encrypt } from './ecies.mjs';

const meter = k163.keygen();
const message = encrypt(k163, meter.publicKey, new TextEncoder().encode('reading 42 kWh'));
const plaintext = decrypt(k163, meter.secretKey, message);
console.log(`${message.length} bytes hold "${new TextDecoder().decode(plaintext)}"`);
