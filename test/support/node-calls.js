// The calls of the examples in Node's documentation, for any runtime. `expectNodeAgrees` checks them.

export const MESSAGE = 'some data to sign';

/** `node` is what the examples import. The result is JSON. */
export async function callAsDocumented(node) {
  const namedCurve = 'sect239k1';
  const { privateKey, publicKey } = node.generateKeyPairSync('ec', { namedCurve });

  const signer = node.createSign('SHA256');
  signer.write(MESSAGE);
  signer.end();
  const streamed = signer.sign(privateKey, 'hex');
  const verifier = node.createVerify('SHA256');
  verifier.update(MESSAGE);
  verifier.end();

  const encodings = {
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  };
  const [peerPublic, peerPrivate] = await new Promise((resolve, reject) =>
    node.generateKeyPair('ec', { namedCurve, ...encodings }, (error, ...pair) =>
      error ? reject(error) : resolve(pair),
    ),
  );
  const data = new TextEncoder().encode(MESSAGE);
  const signature = node.sign('sha256', data, node.createPrivateKey(peerPrivate));
  return {
    publicKey: publicKey.export(encodings.publicKeyEncoding),
    peerPrivate,
    streamed,
    signature: signature.toString('hex'),
    verdicts: [
      verifier.verify(publicKey, streamed, 'hex'),
      node.verify('sha256', data, peerPublic, signature),
    ],
    secret: node
      .diffieHellman({ privateKey, publicKey: node.createPublicKey(peerPublic) })
      .toString('hex'),
  };
}

export function expectNodeAgrees(expect, node, report) {
  const { publicKey, peerPrivate, streamed, signature } = report;
  const verifies = (key, hex) =>
    node.verify('sha256', Buffer.from(MESSAGE), key, Buffer.from(hex, 'hex'));
  expect([verifies(publicKey, streamed), verifies(peerPrivate, signature)]).toEqual([true, true]);
  expect(report.verdicts).toEqual([true, true]);
  const keys = {
    privateKey: node.createPrivateKey(peerPrivate),
    publicKey: node.createPublicKey(publicKey),
  };
  expect(report.secret).toBe(node.diffieHellman(keys).toString('hex'));
}
