import { createHash } from 'node:crypto';
import { k283 } from 'binary-curves';
import { verify } from 'binary-curves/ecdsa';
import * as group from 'binary-curves/group';
import { ecqvPublicKey } from 'binary-curves/mqv';
import { expect, it } from 'vitest';
import {
  answer,
  authenticate,
  issue,
  receive,
} from '../../examples/implicit-certificates/certificates.mjs';
import { runToEnd } from '../../ts/tools/system/programs.ts';

const REFUSAL = 'does not hold a certificate';

it('runs', async () => {
  const { stdout } = await runToEnd(process.execPath, ['examples/implicit-certificates/main.mjs']);
  expect(stdout).toBe('A certificate of 45 bytes proves "meter 17"\n');
});

it('refuses an earlier answer, and another name', async () => {
  const [ca, request] = [k283.keygen(), k283.keygen()];
  const response = issue(ca.secretKey, request.publicKey, 'meter 17');
  const secretKey = receive(ca.publicKey, request.secretKey, response);
  let first: Uint8Array;
  const replay = (challenge) => (first ??= answer(secretKey, challenge));
  expect(await authenticate(ca.publicKey, response.certificate, replay)).toBe('meter 17');
  await expect(authenticate(ca.publicKey, response.certificate, replay)).rejects.toThrow(REFUSAL);
  const renamed = response.certificate.with(-1, 0x38);
  const honest = (challenge) => answer(secretKey, challenge);
  await expect(authenticate(ca.publicKey, renamed, honest)).rejects.toThrow(REFUSAL);
});

it('refuses a certificate that was forged with a signature of itself', async () => {
  const { publicKey: caPublicKey } = k283.keygen();
  const k = k283.utils.randomSecretKey();
  const r = group.reduceScalar(k283, k283.getSharedSecret(k, caPublicKey));
  const point = k283.getPublicKey(group.negateScalar(k283, group.invertScalar(k283, r)));
  const signature = Buffer.concat([r, group.multiplyScalars(k283, r, group.invertScalar(k283, k))]);
  const certificate = Buffer.concat([point, Buffer.from('meter 17')]);
  const digest = createHash('sha256').update(certificate).digest();
  const publicKey = ecqvPublicKey(k283, { point, digest, caPublicKey });
  expect(verify(k283, signature, certificate, publicKey)).toBe(true);
  await expect(authenticate(caPublicKey, certificate, () => signature)).rejects.toThrow(REFUSAL);
});
