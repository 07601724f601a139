// Makes a CA, issues a certificate from a device's request and verifies the chain, with @peculiar/x509.
//
//   node examples/x509/main.js
//
// For a browser, run this and open the address that it prints:
//
//   npx esbuild examples/x509/main.js --bundle --format=esm --outfile=examples/x509/bundle.js --servedir=examples/x509 --serve=127.0.0.1:8000
import { createAuthority, createRequest, issue, verifyChain } from './authority.js';

for (const namedCurve of ['K-283', 'K-163']) {
  const authority = await createAuthority(`CN=Root on ${namedCurve}`, namedCurve);
  const { request } = await createRequest(`CN=Device on ${namedCurve}`, namedCurve);
  const certificate = await issue(authority, request);

  const root = authority.certificate.toString();
  const subjects = await verifyChain(certificate, root);
  console.log(
    [`Verified: ${subjects.join(', issued by ')}`, root, request, certificate].join('\n'),
  );
}
