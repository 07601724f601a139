// Agrees on a key with a device, which the openssl command (3.0 or later) plays:
//   node examples/openssl-device/main.mjs [curve]
// Nothing here authenticates the public keys: each side must get the other's by a way that it trusts.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getCurve } from 'binary-curves';
import { exportKey, importKeyFor } from 'binary-curves/keys';

const curve = getCurve(process.argv[2] ?? 'K-283');
const info = 'telemetry-v1';

const folder = mkdtempSync(join(tmpdir(), 'device-'));
const openssl = (command) => execFileSync('openssl', command.split(' '), { cwd: folder });

try {
  // The device makes its key, and sends the public half as PEM.
  openssl(`genpkey -algorithm EC -pkeyopt ec_paramgen_curve:${curve.name} -out device.pem`);
  const received = openssl('pkey -in device.pem -pubout');

  // We check that key, derive ours, and send our public half.
  const device = importKeyFor(curve, received);
  const { secretKey, publicKey } = curve.keygen();
  const ourKey = curve.deriveBytes(secretKey, device.publicKey, { info });
  const sent = exportKey(curve, publicKey, { type: 'spki', format: 'pem' });

  // The device does the same in two steps. A real one keeps its secret off the command line.
  writeFileSync(join(folder, 'server.pem'), sent);
  const secret = openssl('pkeyutl -derive -inkey device.pem -peerkey server.pem').toString('hex');
  const options = `-kdfopt digest:SHA256 -kdfopt hexkey:${secret} -kdfopt info:${info}`;
  const deviceKey = openssl(`kdf -keylen 32 -binary ${options} HKDF`);

  if (!deviceKey.equals(ourKey)) throw new Error('The keys differ');
  console.log(`Both sides have the same ${ourKey.length}-byte key on ${curve.name}`);
} finally {
  rmSync(folder, { recursive: true });
}
