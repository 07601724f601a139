// Answers the cases on stdin with each backend named in the arguments.

import { strict as assert } from 'node:assert';
import { json } from 'node:stream/consumers';
import * as main from 'binary-curves';
import { sign, verify } from 'binary-curves/ecdsa';
import * as portable from 'binary-curves/portable';
import { answer, fromHex, toHex } from './answer.js';

/** A batch agrees with the single call, and the key signs and verifies. */
function checkOtherOperations(curve, { secretKey, peer, expected }) {
  const [publicKey, shared] = expected.split(' ');
  const pair = { secretKey: fromHex(secretKey), publicKey: fromHex(peer) };
  assert.deepEqual(curve.getSharedSecrets([pair, pair, pair]).map(toHex), Array(3).fill(shared));
  const signature = sign(curve, Uint8Array.of(1), pair.secretKey);
  assert.equal(verify(curve, signature, Uint8Array.of(1), fromHex(publicKey)), true);
  assert.equal(verify(curve, signature, Uint8Array.of(2), fromHex(publicKey)), false);
}

const cases = await json(process.stdin);
const answers = {};
for (const backend of process.argv.slice(2)) {
  const { getCurve } = backend === 'wasm-scalar' ? portable : main;
  answers[backend] = cases.map((each) => answer(getCurve(each.curve).withBackend(backend), each));
  for (const name of new Set(cases.map(({ curve }) => curve))) {
    const seeded = cases.filter(({ curve }) => curve === name)[2];
    checkOtherOperations(getCurve(name).withBackend(backend), seeded);
  }
}
console.log(JSON.stringify(answers));
