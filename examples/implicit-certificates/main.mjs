// A CA issues an implicit certificate to a meter, which then proves it to a server:
//   node examples/implicit-certificates/main.mjs
import { k283 } from 'binary-curves/k283';
import { answer, authenticate, issue, receive } from './certificates.mjs';

const ca = k283.keygen();

const request = k283.keygen();
const response = issue(ca.secretKey, request.publicKey, 'meter 17');
const secretKey = receive(ca.publicKey, request.secretKey, response);

const { certificate } = response;
const name = await authenticate(ca.publicKey, certificate, (sent) => answer(secretKey, sent));
console.log(`A certificate of ${certificate.length} bytes proves "${name}"`);
