import { sect239k1 } from 'binary-curves';
import { describe, expect, it } from 'vitest';
import { createAuthority, issue, verifyChain } from '../../examples/x509/authority.js';
import { registerCurves } from '../../examples/x509/register.js';
import { runToEnd } from '../../ts/tools/system/programs.ts';
import { isBuilt } from '../support/curves.ts';
import { hasTool } from '../support/tools.ts';
import { expectOpensslAccepts, opensslChain, opensslWith } from '../support/x509.ts';
import stored from '../vectors/devices/certificate-signature.json' with { type: 'json' };

describe.runIf(hasTool('openssl'))('with OpenSSL', () => {
  it('it accepts what the example prints', async () => {
    await expectOpensslAccepts(
      (await runToEnd(process.execPath, ['examples/x509/main.js'])).stdout,
    );
  });

  it.each(['K-283', 'K-163'])(
    'the example checks its chain and its request on %s',
    async (curve) => {
      const { root, request, leaf } = await opensslChain(curve);
      expect(await verifyChain(leaf, root)).toEqual(['CN=device', 'CN=root']);
      await expect(verifyChain(leaf, root, new Date(0))).rejects.toThrow('not valid');

      const namesake = await createAuthority('CN=root', curve);
      const ours = { root: namesake.certificate.toString(), leaf: await issue(namesake, request) };
      await expect(verifyChain(leaf, ours.root)).rejects.toMatchObject({ code: 'NO_PATH' });
      expect(await opensslWith(ours)('verify -CAfile root leaf')).toBe('leaf: OK\n');

      const der = Buffer.from(request.replace(/-----.*-----/g, ''), 'base64');
      der.write('D', der.indexOf('device'));
      await expect(issue(namesake, der)).rejects.toThrow('not signed');
    },
  );
});

// Last, since it replaces the library's provider.
it.runIf(isBuilt('sect239k1'))('verifies a stored certificate on another curve', async () => {
  registerCurves([{ curve: sect239k1, oid: '1.3.132.0.3' }]);
  const { X509Certificate } = await import('@peculiar/x509');
  const [issuer, leaf] = [stored.issuer, stored.leaf].map((pem) => new X509Certificate(pem));
  expect({
    underIssuerKey: await leaf.verify({ publicKey: issuer, signatureOnly: true }),
    underItsOwnKey: await leaf.verify({ signatureOnly: true }),
  }).toEqual(stored.expected);
});
