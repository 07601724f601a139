// Teaches @peculiar/x509 our curves. It needs all three of the steps below.
import 'reflect-metadata'; // @peculiar/x509 does not load without it
import { ECParameters, id_ecPublicKey } from '@peculiar/asn1-ecc';
import { AsnConvert } from '@peculiar/asn1-schema';
import { AlgorithmIdentifier } from '@peculiar/asn1-x509';
import { AsnEcSignatureFormatter, cryptoProvider, diAlgorithm } from '@peculiar/x509';
import { createCrypto } from 'binary-curves/webcrypto';
import { container } from 'tsyringe';

/** `curves` is a list of `{ curve, oid }`. Returns the Crypto with which to make their keys. */
export function registerCurves(curves) {
  // 1. A WebCrypto that has the curves.
  const crypto = createCrypto(curves.map(({ curve }) => curve));
  cryptoProvider.set(crypto);

  // 2. Their OIDs, in both directions.
  container.registerInstance(diAlgorithm, {
    toAsnAlgorithm({ namedCurve, hash }) {
      const known = curves.find(({ curve }) => curve.name === namedCurve);
      // With a hash it is a signature's algorithm, which the library knows.
      if (!known || hash) return null;
      const parameters = AsnConvert.serialize(new ECParameters({ namedCurve: known.oid }));
      return new AlgorithmIdentifier({ algorithm: id_ecPublicKey, parameters });
    },
    toWebAlgorithm({ algorithm, parameters }) {
      if (algorithm !== id_ecPublicKey || !parameters) return null;
      const { namedCurve } = AsnConvert.parse(parameters, ECParameters);
      const known = curves.find(({ oid }) => oid === namedCurve);
      return known ? { name: 'ECDSA', namedCurve: known.curve.name } : null;
    },
  });

  // 3. The width of r and s. Without it the library assumes 32 bytes, and writes bad signatures.
  for (const { curve } of curves) {
    AsnEcSignatureFormatter.namedCurveSize.set(curve.name, curve.lengths.secretKey);
  }
  return crypto;
}
