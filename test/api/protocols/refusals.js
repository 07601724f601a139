// Every refusal of the protocols, with nothing of Node, so that a browser can run them too.
// refusal-inputs.ts makes the inputs.
import { CurveError } from 'binary-curves';
import * as group from 'binary-curves/group';
import { open, seal } from 'binary-curves/hpke';
import { ecqvIssue, ecqvPublicKey, ecqvSecretKey, mqv } from 'binary-curves/mqv';

const flipped = (bytes, position) => bytes.map((byte, i) => (i === position ? byte ^ 1 : byte));

/** Runs `[note, expected, call]` cases. `wrong` describes each that ends otherwise. */
export async function tryAll(cases) {
  const report = { count: 0, wrong: [] };
  for await (const [note, expected, call] of cases) {
    let outcome = 'accepted';
    try {
      await call();
    } catch (error) {
      const { code, reason } = error;
      outcome = error instanceof CurveError ? [code, reason].filter(Boolean).join('/') : `${error}`;
    }
    report.count++;
    if (outcome !== expected) report.wrong.push(`${note}: ${outcome}, not ${expected}`);
  }
  return report;
}

/** Each call is tried with a good value too, to show that the bad one is what it refuses. */
function* eachCall(calls, good, code, badValues) {
  for (const [name, call] of Object.entries(calls)) {
    yield [name, 'accepted', () => call(good)];
    for (const [reason, bad] of badValues) yield [name, `${code}/${reason}`, () => call(bad)];
  }
}

export async function* curveRefusals(curve, { invalidPoints, invalidScalars }) {
  const { secretKey, publicKey } = curve.keygen();
  const zero = new Uint8Array(secretKey.length);
  const digest = Uint8Array.of(1, 2, 3);
  const sealed = await seal(curve, publicKey, digest, { info: 'i', aad: 'a' });
  const agree = (own, peer) =>
    mqv(
      curve,
      { secretKey, ephemeralSecretKey: secretKey, ...own },
      { publicKey, ephemeralPublicKey: publicKey, ...peer },
    );
  const rebuild = (fields) =>
    ecqvPublicKey(curve, { point: publicKey, digest, caPublicKey: publicKey, ...fields });
  const issue = (fields) =>
    ecqvIssue(curve, {
      requestPublicKey: publicKey,
      caSecretKey: secretKey,
      digestOf: () => digest,
      ...fields,
    });
  // A response whose CA key and contribution are `secretKey`'s too.
  const receive = (fields) =>
    ecqvSecretKey(curve, {
      requestSecretKey: secretKey,
      contribution: secretKey,
      point: publicKey,
      digest,
      caPublicKey: publicKey,
      ...fields,
    });
  const unseal = (bytes, key = secretKey, options = {}) =>
    open(curve, key, bytes, { info: 'i', aad: 'a', ...options });

  const takePoints = {
    multiplyPoint: (p) => group.multiplyPoint(curve, secretKey, p),
    'addPoints, p': (p) => group.addPoints(curve, p, publicKey),
    'addPoints, q': (q) => group.addPoints(curve, publicKey, q),
    negatePoint: (p) => group.negatePoint(curve, p),
    seal: (key) => seal(curve, key, digest),
    'mqv, static': (key) => agree({}, { publicKey: key }),
    'mqv, ephemeral': (key) => agree({}, { ephemeralPublicKey: key }),
    'ecqvPublicKey, point': (point) => rebuild({ point }),
    'ecqvPublicKey, CA': (caPublicKey) => rebuild({ caPublicKey }),
    'ecqvSecretKey, point': (point) => receive({ point }),
    'ecqvSecretKey, CA': (caPublicKey) => receive({ caPublicKey }),
    ecqvIssue: (requestPublicKey) => issue({ requestPublicKey }),
  };
  yield* eachCall(takePoints, publicKey, 'INVALID_PUBLIC_KEY', invalidPoints);

  const takeKeys = {
    multiplyPoint: (k) => group.multiplyPoint(curve, k, publicKey),
    invertScalar: (a) => group.invertScalar(curve, a),
    open: (key) => unseal(sealed, key),
    'mqv, static': (key) => agree({ secretKey: key }),
    'mqv, ephemeral': (key) => agree({ ephemeralSecretKey: key }),
    ecqvIssue: (caSecretKey) => issue({ caSecretKey }),
    ecqvSecretKey: (requestSecretKey) => receive({ requestSecretKey }),
  };
  yield* eachCall(takeKeys, secretKey, 'INVALID_SECRET_KEY', [
    ...invalidScalars,
    ['out-of-range', zero],
  ]);

  const takeScalars = {
    'addScalars, a': (a) => group.addScalars(curve, a, secretKey),
    'addScalars, b': (b) => group.addScalars(curve, secretKey, b),
    'multiplyScalars, a': (a) => group.multiplyScalars(curve, a, secretKey),
    'multiplyScalars, b': (b) => group.multiplyScalars(curve, secretKey, b),
    negateScalar: (a) => group.negateScalar(curve, a),
  };
  yield* eachCall(takeScalars, zero, 'INVALID_SECRET_KEY', invalidScalars);
  const contribute = (contribution) => receive({ contribution });
  yield* eachCall({ contribute }, secretKey, 'INVALID_SECRET_KEY', invalidScalars);
  for (const [name, altered] of Object.entries({
    contribution: flipped(secretKey, secretKey.length - 1),
    requestSecretKey: flipped(secretKey, secretKey.length - 1),
    point: flipped(publicKey, 0),
    caPublicKey: flipped(publicKey, 0),
  })) {
    yield [`received another ${name}`, 'INVALID_CERTIFICATE', () => receive({ [name]: altered })];
  }
  yield [
    '257 bytes',
    'INVALID_SECRET_KEY/length',
    () => group.reduceScalar(curve, new Uint8Array(257)),
  ];

  // Valid inputs whose result is zero or infinity.
  const e = group.reduceScalar(curve, digest);
  const minusEk = group.negateScalar(curve, group.multiplyScalars(curve, e, secretKey));
  const infinity = 'INVALID_PUBLIC_KEY/infinity';
  yield [
    'p - p',
    infinity,
    () => group.addPoints(curve, publicKey, group.negatePoint(curve, publicKey)),
  ];
  yield [
    'certified infinity',
    infinity,
    () => rebuild({ caPublicKey: curve.getPublicKey(minusEk) }),
  ];
  yield [
    'certified zero',
    'INVALID_SECRET_KEY/out-of-range',
    () => receive({ contribution: minusEk }),
  ];
  const top = 1n << BigInt(Math.ceil(group.parameters(curve).order.toString(2).length / 2));
  const avf = (publicKey.reduce((x, byte) => 256n * x + BigInt(byte), 0n) % top) + top;
  const weight = zero.map((_, i) => Number((avf >> BigInt(8 * (zero.length - 1 - i))) & 255n));
  const cancelling = group.multiplyPoint(
    curve,
    group.invertScalar(curve, weight),
    group.negatePoint(curve, publicKey),
  );
  yield ['keys that cancel in MQV', infinity, () => agree({}, { publicKey: cancelling })];

  for (const blank of [new Uint8Array(), new Uint8Array(32)]) {
    yield ['e = 0, issuing', 'INVALID_CERTIFICATE', () => issue({ digestOf: () => blank })];
    yield ['e = 0, public key', 'INVALID_CERTIFICATE', () => rebuild({ digest: blank })];
    yield ['e = 0, secret key', 'INVALID_CERTIFICATE', () => receive({ digest: blank })];
  }

  const failed = 'DECRYPTION_FAILED';
  const enc = publicKey.length;
  for (const position of [0, 1, enc - 1, enc, enc + 3, sealed.length - 1]) {
    yield [`altered at ${position}`, failed, () => unseal(flipped(sealed, position))];
    yield [`cut at ${position}`, failed, () => unseal(sealed.subarray(0, position))];
  }
  for (const [reason, point] of invalidPoints) {
    yield [`enc ${reason}`, failed, () => unseal(Uint8Array.of(...point, ...sealed.subarray(enc)))];
  }
  yield ['lengthened', failed, () => unseal(Uint8Array.of(...sealed, 0))];
  yield ['the negated key', failed, () => unseal(sealed, group.negateScalar(curve, secretKey))];
  yield ['other info', failed, () => unseal(sealed, secretKey, { info: undefined })];
  yield ['other aad', failed, () => unseal(sealed, secretKey, { aad: 'b' })];
}

export async function* zigbeeRefusals(establishKey, inputs) {
  const { initiator, responder, otherSuite, invalidPoints, invalidScalars } = inputs;
  const { mac: peerMac } = await establishKey(responder);
  const start = (changes) => establishKey({ ...initiator, ...changes });
  const finish = async (changes) => (await start(changes)).confirm(peerMac);
  const through = (...fields) =>
    Object.fromEntries(fields.map((field) => [field, (value) => start({ [field]: value })]));

  const { caPublicKey, secretKey, ephemeralSecretKey, peerCertificate, certificate } = initiator;
  const [points, keys] = [
    through('peerEphemeralPublicKey', 'caPublicKey'),
    through('secretKey', 'ephemeralSecretKey'),
  ];
  yield* eachCall(points, caPublicKey, 'INVALID_PUBLIC_KEY', invalidPoints);
  yield* eachCall(keys, secretKey, 'INVALID_SECRET_KEY', invalidScalars);

  const at =
    certificate.length === 48
      ? { point: 0, signed: [38, 47], refused: [30, 37], subject: [22, 29] }
      : { point: 37, signed: [1, 23, 27, 36], refused: [0, 9, 10, 11, 18], subject: [28, 35] };
  const withPoint = (point) => peerCertificate.map((byte, i) => point[i - at.point] ?? byte);
  const malformed = [
    otherSuite,
    new Uint8Array(),
    peerCertificate.subarray(1),
    Uint8Array.of(...peerCertificate, 0),
    ...at.refused.map((position) => flipped(peerCertificate, position)),
    ...invalidPoints
      .filter(([, p]) => p.length === caPublicKey.length)
      .map(([, p]) => withPoint(p)),
  ];
  for (const [i, bad] of malformed.entries()) {
    yield [`peer's certificate ${i}`, 'INVALID_CERTIFICATE', () => start({ peerCertificate: bad })];
    yield [`own certificate ${i}`, 'INVALID_CERTIFICATE', () => start({ certificate: bad })];
  }

  for (const other of [certificate, ...at.subject.map((i) => flipped(peerCertificate, i))]) {
    yield ['another subject', 'INVALID_CERTIFICATE', () => start({ peerCertificate: other })];
  }

  const failed = 'AUTHENTICATION_FAILED';
  const changes = [
    { role: 'responder' },
    {
      peerCertificate: flipped(peerCertificate, at.subject[0]),
      peerAddress: flipped(initiator.peerAddress, 0),
    },
    { secretKey: ephemeralSecretKey },
    { caPublicKey: flipped(caPublicKey, 0) },
    { peerEphemeralPublicKey: flipped(initiator.peerEphemeralPublicKey, 0) },
    ...[at.point, ...at.signed].map((i) => ({ peerCertificate: flipped(peerCertificate, i) })),
  ];
  for (const [i, change] of changes.entries()) yield [`change ${i}`, failed, () => finish(change)];

  const { mac, confirm } = await start({});
  const tags = [mac, new Uint8Array(), peerMac.subarray(0, 15), Uint8Array.of(...peerMac, 0)];
  for (const [i, tag] of [
    ...tags,
    ...Array.from(peerMac, (_, i) => flipped(peerMac, i)),
  ].entries()) {
    yield [`tag ${i}`, failed, () => confirm(tag)];
  }
  yield ['the right tag', 'accepted', () => confirm(peerMac)];
}
