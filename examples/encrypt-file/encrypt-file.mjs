// Encrypts a file of any size to several public keys, as a stream in age's format.
//
//   npm install binary-curves age-encryption
//   node encrypt-file.mjs keygen alice                          writes alice.key and alice.pub
//   node encrypt-file.mjs encrypt FILE FILE.age alice.pub bob.pub
//   node encrypt-file.mjs decrypt FILE.age FILE alice.key
//
// With no arguments it does all three to itself, in a temporary folder.
import { createReadStream, createWriteStream } from 'node:fs';
import { link, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Decrypter, Encrypter } from 'age-encryption';
import { gls254 } from 'binary-curves/gls254';
import { ageIdentity, ageRecipient } from 'binary-curves/hpke';
import { exportKey, importKey } from 'binary-curves/keys';

async function keygen(name) {
  const { secretKey, publicKey } = gls254.keygen();
  const privatePem = exportKey(gls254, secretKey, { type: 'pkcs8', format: 'pem' });
  const publicPem = exportKey(gls254, publicKey, { type: 'spki', format: 'pem' });
  await writeFile(`${name}.key`, privatePem, { flag: 'wx', mode: 0o600 });
  await writeFile(`${name}.pub`, publicPem, { flag: 'wx' });
}

/** `output` appears only once it is whole, so a cut or altered file leaves nothing. It replaces no file. */
async function convert(input, output, transform) {
  const folder = await mkdtemp(join(dirname(output), '.partial-'));
  try {
    const partial = join(folder, 'file');
    const converted = await transform(ReadableStream.from(createReadStream(input)));
    await pipeline(converted, createWriteStream(partial, { mode: 0o600 }));
    await link(partial, output);
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function encrypt(input, output, ...keyFiles) {
  const encrypter = new Encrypter();
  for (const file of keyFiles) {
    const { curve, publicKey } = importKey(await readFile(file));
    encrypter.addRecipient(ageRecipient(curve, publicKey));
  }
  await convert(input, output, (stream) => encrypter.encrypt(stream));
}

async function decrypt(input, output, keyFile) {
  const { curve, secretKey } = importKey(await readFile(keyFile));
  if (!secretKey) throw new Error(`${keyFile} has no private key`);
  const decrypter = new Decrypter();
  decrypter.addIdentity(ageIdentity(curve, secretKey));
  await convert(input, output, (stream) => decrypter.decrypt(stream));
}

async function demonstrate() {
  const folder = await mkdtemp(join(tmpdir(), 'encrypt-file-'));
  const [alice, bob, sealed, opened] = ['alice', 'bob', 'file.age', 'file'].map((name) =>
    join(folder, name),
  );
  try {
    await Promise.all([keygen(alice), keygen(bob)]);
    await encrypt(import.meta.filename, sealed, `${alice}.pub`, `${bob}.pub`);
    await decrypt(sealed, opened, `${bob}.key`);
    const isSame = (await readFile(opened)).equals(await readFile(import.meta.filename));
    console.log(`Encrypted to Alice and Bob. Bob's copy is ${isSame ? 'the same' : 'DIFFERENT'}.`);
  } finally {
    await rm(folder, { recursive: true });
  }
}

const COMMANDS = new Map([
  [undefined, { run: demonstrate, least: 0 }],
  ['keygen', { run: keygen, least: 1 }],
  ['encrypt', { run: encrypt, least: 3 }],
  ['decrypt', { run: decrypt, least: 3 }],
]);

const [name, ...operands] = process.argv.slice(2);
try {
  const command = COMMANDS.get(name);
  if (!command || operands.length < command.least) {
    throw new Error('Usage: keygen NAME | encrypt IN OUT PUBLIC_KEY… | decrypt IN OUT PRIVATE_KEY');
  }
  await command.run(...operands);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
