// Reads the key of a PKCS#12 file, and prints its curve and its public key. It needs pkijs.
//   PASSPHRASE=… node examples/pkcs12/main.mjs device.p12
// With no file, it reads a sample that it has the openssl command make.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { readPkcs12 } from './pkcs12.mjs';

const [path] = process.argv.slice(2);
const passphrase = process.env.PASSPHRASE ?? '';

function sample() {
  const env = { ...process.env, PASSPHRASE: passphrase };
  const openssl = (command, input) => execFileSync('openssl', command.split(' '), { input, env });
  const key = openssl('ecparam -name sect283k1 -genkey -noout');
  return openssl('pkcs12 -export -nocerts -passout env:PASSPHRASE', key);
}

const { curve, publicKey } = await readPkcs12(path ? readFileSync(path) : sample(), passphrase);
console.log(curve.name, Buffer.from(publicKey).toString('hex'));
