// Names of curves, ours and the rivals', as the benchmark shows them.
import { CURVES } from '../ts/tools/curves.ts';

export const DEFAULT_CURVES: readonly string[] = ['gls254', 'sect283k1'];
export const ALL_CURVES: readonly string[] = CURVES.map(({ name }) => name);
export const OTHER_CURVES: readonly string[] = ALL_CURVES.filter(
  (curve) => !DEFAULT_CURVES.includes(curve),
);

/** crrl calls its curve GLS254 too, but it is another one. */
export const CRRL_CURVE = 'gls254-sparse-b';

const LABELS = new Map<string, string>([
  ...CURVES.map(({ name, nistName }): [string, string] => [
    name,
    nistName?.toUpperCase().replace(/^./, '$&-') ?? name,
  ]),
  ['gls254', 'GLS-254'],
  [CRRL_CURVE, 'GLS254, sparse b'],
  ['x25519', 'X25519'],
  ['ed25519', 'Ed25519'],
  ['aes-gcm', 'AES-GCM'],
  ['p256', 'P-256'],
]);

export function curveLabel(name: string): string {
  return LABELS.get(name) ?? name;
}

export function isKoblitz(name: string): boolean {
  return CURVES.some((curve) => curve.name === name && curve.family === 'koblitz');
}
