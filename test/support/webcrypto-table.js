// One table of WebCrypto calls, to run on the platform's P-256 and on one of our curves, in any runtime.

const DATA = Uint8Array.of(1, 2, 3);
const SIGNING = { name: 'ECDSA', hash: 'SHA-256' };
const AES = { name: 'AES-GCM', length: 128 };
const USAGES = { ECDSA: ['sign', 'verify'], ECDH: ['deriveKey', 'deriveBits'] };
const USAGE_LISTS = [
  [],
  ['sign'],
  ['verify'],
  ['sign', 'sign'],
  ['deriveBits'],
  ['deriveKey'],
  ['encrypt'],
  ['nope'],
  'sign',
  undefined,
];
const FORMATS = ['raw', 'spki', 'pkcs8', 'jwk'];

const hex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16)).join();

/** What a result has in common on every curve. */
function shapeOf(value, namedCurve) {
  if (value instanceof ArrayBuffer) return 'ArrayBuffer';
  if (value instanceof CryptoKey) {
    const { type, extractable, algorithm, usages } = value;
    const [tag, json] = [value[Symbol.toStringTag], JSON.stringify(value)];
    return shapeOf(
      { type, extractable, algorithm, usages: [...usages].sort(), tag, json },
      namedCurve,
    );
  }
  if (value === namedCurve) return 'the curve';
  if (Object(value) !== value || Array.isArray(value)) return value;
  const member = (name) =>
    ['x', 'y', 'd'].includes(name) ? 'text' : shapeOf(value[name], namedCurve);
  return Object.fromEntries(Object.keys(value).map((name) => [name, member(name)]));
}

/** Gives the shape of the result or the name of the error for each call. `other` is a second curve. */
export async function runTable({ subtle }, namedCurve, other) {
  const rows = {};
  const row = async (label, call) => {
    rows[label] = await call().then(
      (result) => shapeOf(result, namedCurve),
      (error) => `${error instanceof DOMException ? 'DOMException ' : ''}${error.name}`,
    );
  };
  const generate = (name, extractable = true, usages = USAGES[name], curve = namedCurve) =>
    subtle.generateKey({ name, namedCurve: curve }, extractable, usages);
  const pairs = { ECDSA: await generate('ECDSA'), ECDH: await generate('ECDH') };
  const context = { subtle, namedCurve, other, row, generate, ...pairs };
  for (const name of ['ECDSA', 'ECDH']) await keyRows(context, name);
  await signatureRows(context);
  await derivationRows(context);
  await wrappingRows(context);
  return rows;
}

async function keyRows({ subtle, namedCurve, other, row, generate, ...pairs }, name) {
  const algorithm = { name, namedCurve };
  const { privateKey, publicKey } = pairs[name];
  const files = {
    raw: await subtle.exportKey('raw', publicKey),
    spki: await subtle.exportKey('spki', publicKey),
    pkcs8: await subtle.exportKey('pkcs8', privateKey),
    jwk: await subtle.exportKey('jwk', privateKey),
  };
  const load = (
    format,
    data,
    usages = format === 'raw' || format === 'spki' ? [] : privateKey.usages,
  ) => subtle.importKey(format, data, algorithm, true, usages);

  for (const usages of USAGE_LISTS) {
    const label = `${name} for ${JSON.stringify(usages)}`;
    await row(`generate ${label}`, () => subtle.generateKey(algorithm, false, usages));
    for (const format of FORMATS) {
      const data = format === 'jwk' ? { ...files.jwk, key_ops: undefined } : files[format];
      await row(`import ${format} ${label}`, () =>
        subtle.importKey(format, data, algorithm, false, usages),
      );
    }
  }
  for (const each of [
    name,
    { name },
    { name: name.toLowerCase(), namedCurve },
    { name, namedCurve: 'P-1' },
  ]) {
    const label = JSON.stringify(each).replace(namedCurve, 'curve');
    await row(`generate ${label}`, () => subtle.generateKey(each, true, USAGES[name]));
  }

  const locked = await generate(name, false);
  const foreign = await generate(name, true, USAGES[name], other);
  for (const format of [...FORMATS, 'pem']) {
    await row(`export private ${name} as ${format}`, () => subtle.exportKey(format, privateKey));
    await row(`export public ${name} as ${format}`, () => subtle.exportKey(format, publicKey));
    await row(`export locked ${name} as ${format}`, () =>
      subtle.exportKey(format, locked.privateKey),
    );
    for (const [kind, data] of Object.entries({
      ...files,
      empty: new ArrayBuffer(0),
      text: 'key',
    })) {
      await row(`import ${name} ${kind} as ${format}`, () => load(format, data));
    }
  }
  for (const format of FORMATS) {
    const half = format === 'raw' || format === 'spki' ? 'publicKey' : 'privateKey';
    await row(`import ${name} ${format} of another curve`, async () =>
      load(format, await subtle.exportKey(format, foreign[half])),
    );
    if (format === 'jwk') continue;
    const bytes = new Uint8Array(files[format]);
    await row(`import ${name} ${format} cut short`, () => load(format, bytes.subarray(0, -1)));
    await row(`import ${name} ${format} from a DataView`, () =>
      load(format, new DataView(Uint8Array.of(0, ...bytes).buffer, 1)),
    );
  }
  await row(`import ${name} off the curve`, () =>
    load(
      'raw',
      new Uint8Array(files.raw).map((byte, i) => (i === 9 ? byte ^ 1 : byte)),
    ),
  );

  const stranger = await subtle.exportKey('jwk', (await generate(name)).privateKey);
  const changes = {
    'kty RSA': { kty: 'RSA' },
    'no kty': { kty: undefined },
    'no crv': { crv: undefined },
    'no x': { x: undefined },
    'short y': { y: files.jwk.y.slice(4) },
    'short d': { d: files.jwk.d.slice(4) },
    'another d': { d: stranger.d },
    'use sig': { use: 'sig' },
    'use enc': { use: 'enc' },
    'ext false': { ext: false },
    'no ext': { ext: undefined },
    'alg ES384': { alg: 'ES384' },
    'no key_ops': { key_ops: undefined },
    'empty key_ops': { key_ops: [] },
    'key_ops twice': { key_ops: [...files.jwk.key_ops, ...files.jwk.key_ops] },
  };
  for (const [label, change] of Object.entries(changes)) {
    await row(`import ${name} jwk with ${label}`, () => load('jwk', { ...files.jwk, ...change }));
  }
}

async function signatureRows({ subtle, row, ECDSA, ECDH }) {
  const { privateKey, publicKey } = ECDSA;
  const signature = await subtle.sign(SIGNING, privateKey, DATA);
  for (const hash of [
    'SHA-1',
    'sha-256',
    { name: 'SHA-384' },
    'SHA-512',
    'SHA-224',
    'sha256',
    {},
    undefined,
  ]) {
    const algorithm = { name: 'ecdsa', hash };
    await row(`sign with ${JSON.stringify(hash)}`, async () =>
      subtle.verify(algorithm, publicKey, await subtle.sign(algorithm, privateKey, DATA), DATA),
    );
  }
  for (const algorithm of ['ECDSA', 'ECDH', 'HMAC', 'nope', {}]) {
    await row(`sign as ${JSON.stringify(algorithm)}`, () =>
      subtle.sign(algorithm, privateKey, DATA),
    );
  }
  for (const [label, key] of Object.entries({
    ...ECDSA,
    ECDH: ECDH.privateKey,
    plain: { ...privateKey },
  })) {
    await row(`sign with ${label}`, () => subtle.sign(SIGNING, key, DATA));
    await row(`verify with ${label}`, () => subtle.verify(SIGNING, key, signature, DATA));
    await row(`encrypt with ${label}`, () =>
      subtle.encrypt({ ...AES, iv: new Uint8Array(12) }, key, DATA),
    );
  }
  const inputs = {
    empty: new ArrayBuffer(0),
    short: signature.slice(1),
    zeros: new ArrayBuffer(signature.byteLength),
    text: 'a',
    array: [1],
  };
  for (const [label, input] of Object.entries(inputs)) {
    await row(`sign ${label} data`, () => subtle.sign(SIGNING, privateKey, input));
    await row(`verify ${label} data`, () => subtle.verify(SIGNING, publicKey, signature, input));
    await row(`verify ${label} signature`, () => subtle.verify(SIGNING, publicKey, input, DATA));
  }
  await row(
    'signatures differ',
    async () => hex(await subtle.sign(SIGNING, privateKey, DATA)) !== hex(signature),
  );
}

async function derivationRows({ subtle, other, row, generate, ECDSA, ECDH }) {
  const peer = await generate('ECDH');
  const toPeer = { name: 'ECDH', public: peer.publicKey };
  const whole = new Uint8Array(
    await subtle.deriveBits({ name: 'ECDH', public: ECDH.publicKey }, peer.privateKey, null),
  );
  for (const length of [null, undefined, 8, 128, 8 * whole.length, 8 * whole.length + 8]) {
    const label = length >= 8 * whole.length ? `all and ${length - 8 * whole.length}` : length;
    await row(`derive ${label} bits`, async () => {
      const bits = await subtle.deriveBits(toPeer, ECDH.privateKey, length);
      return hex(bits) === hex(whole.slice(0, length ? length / 8 : undefined));
    });
  }
  const foreign = await generate('ECDH', true, USAGES.ECDH, other);
  const keys = {
    ...ECDH,
    ECDSA: ECDSA.publicKey,
    foreign: foreign.publicKey,
    plain: {},
    absent: undefined,
  };
  for (const [label, key] of Object.entries(keys)) {
    await row(`derive with the peer ${label}`, () =>
      subtle.deriveBits({ name: 'ECDH', public: key }, ECDH.privateKey, 8),
    );
    await row(`derive from ${label}`, () => subtle.deriveBits(toPeer, key, 8));
  }
  await row('derive from another curve', () => subtle.deriveBits(toPeer, foreign.privateKey, 8));
  for (const usage of USAGES.ECDH) {
    const { privateKey } = await generate('ECDH', false, [usage]);
    await row(`deriveBits with ${usage}`, () => subtle.deriveBits(toPeer, privateKey, 8));
    await row(`deriveKey with ${usage}`, () =>
      subtle.deriveKey(toPeer, privateKey, AES, false, ['encrypt']),
    );
  }
  const hmac = { name: 'HMAC', hash: 'SHA-256' };
  for (const [type, extractable, usages] of [
    [AES, true, ['encrypt']],
    [AES, true, []],
    [AES, true, ['sign']],
    [{ name: 'aes-kw', length: 128 }, true, ['wrapKey']],
    [{ name: 'AES-CBC', length: 100 }, true, ['encrypt']],
    [{ name: 'AES-CTR' }, true, ['encrypt']],
    [{ ...hmac, length: 160 }, true, ['sign']],
    [{ ...hmac, hash: 'SHA-512' }, true, ['sign']],
    [{ name: 'HMAC' }, true, ['sign']],
    ['HKDF', false, ['deriveBits']],
    ['HKDF', true, ['deriveBits']],
    [{ name: 'PBKDF2' }, false, ['deriveKey']],
    ['nope', true, ['sign']],
  ]) {
    await row(`derive the key ${JSON.stringify([type, extractable, usages])}`, async () => {
      const key = await subtle.deriveKey(toPeer, ECDH.privateKey, type, extractable, usages);
      const raw = extractable && (await subtle.exportKey('raw', key));
      return { key, isSecret: raw && hex(raw) === hex(whole.slice(0, raw.byteLength)) };
    });
  }
}

async function wrappingRows({ subtle, namedCurve, row, generate, ECDSA }) {
  const algorithm = { name: 'AES-GCM', iv: new Uint8Array(12) };
  const wrapper = await subtle.generateKey(AES, false, ['wrapKey', 'unwrapKey']);
  const cipher = await subtle.generateKey(AES, false, ['encrypt', 'decrypt']);
  const wrap = (format, key, under = wrapper) => subtle.wrapKey(format, key, under, algorithm);
  const unwrap = (format, data, usages, under = wrapper) =>
    subtle.unwrapKey(format, data, under, algorithm, { name: 'ECDSA', namedCurve }, false, usages);
  for (const format of FORMATS) {
    for (const [half, key] of Object.entries(ECDSA)) {
      await row(`wrap ${half} as ${format}`, async () =>
        unwrap(format, await wrap(format, key), key.usages),
      );
    }
  }
  const wrapped = await wrap('pkcs8', ECDSA.privateKey);
  const locked = (await generate('ECDSA', false)).privateKey;
  await row('wrap a locked key', () => wrap('pkcs8', locked));
  for (const [label, key] of Object.entries({ cipher, ECDSA: ECDSA.privateKey })) {
    await row(`wrap under ${label}`, () => wrap('pkcs8', ECDSA.privateKey, key));
    await row(`unwrap under ${label}`, () => unwrap('pkcs8', wrapped, ['sign'], key));
  }
  await row('unwrap damage', () => unwrap('pkcs8', wrapped.slice(1), ['sign']));
  await row('unwrap as spki', () => unwrap('spki', wrapped, []));
  await row('unwrap as jwk', () => unwrap('jwk', wrapped, ['sign']));
  await row('unwrap with no usage', () => unwrap('pkcs8', wrapped, []));
}
