// The TypeScript modules that name curves: one for each curve, and the lists of the two roots.
import type { CurveSpec } from '../curves.ts';
import type { CurveModel } from '../model/curve.ts';
import { bitLength } from '../model/integers.ts';
import type { Files } from './c.ts';
import { file } from './typescript.ts';

function namesOf({ name, nistName }: CurveSpec): string {
  return nistName ? `${nistName}, ${name}` : name;
}

function summary({ name, nistName, family, n }: CurveSpec): string {
  const nist = nistName ? ` (NIST ${nistName.toUpperCase().replace(/\d/, '-$&')})` : '';
  const kind = { gls: 'a GLS curve', koblitz: 'a Koblitz curve', ordinary: 'a random curve' };
  const legacy = bitLength(n) < 224 ? ' Under 112 bits of security: for legacy use only.' : '';
  return `/** ${name}${nist}, ${kind[family]} with a ${bitLength(n)}-bit order.${legacy} */`;
}

function curveDeclarations(spec: CurveSpec, define: string): string[] {
  const { name, nistName } = spec;
  return [
    '',
    summary(spec),
    `export const ${name}: Curve = /* @__PURE__ */ ${define}(${name}Info, ${name}Module);`,
    ...(nistName ? [summary(spec), `export const ${nistName}: Curve = ${name};`] : []),
  ];
}

function curveModule(spec: CurveSpec): Files {
  const { name } = spec;
  return {
    [`ts/src/curve/generated/curves/${name}.ts`]: file(
      `import ${name}Module from '#wasm/${name}.simd';`,
      "import type { Curve } from '../../../base/types.ts';",
      `import { ${name}Info } from '../../../generated/info.ts';`,
      "import { defineCurve } from '../../curve.ts';",
      '',
      "export * from '../../../base/common.ts';",
      ...curveDeclarations(spec, 'defineCurve'),
    ),
  };
}

function list(constant: string, from: string, specs: readonly CurveSpec[]): string {
  const names = specs.map(({ name }) => `  ${name},`);
  return file(
    "import type { Curve } from '../../base/types.ts';",
    "import { findCurve } from '../lookup.ts';",
    'import {',
    ...names,
    `} from '${from}';`,
    '',
    `export const ${constant}: readonly Curve[] = [`,
    ...names,
    '];',
    '',
    '/**',
    " * A curve by its SECG or NIST name in any usual spelling ('K-283', 'k283', 'SECT283K1'), or by its",
    ' * dotted OID. A bundle that calls this holds every curve.',
    ' */',
    'export function getCurve(name: string): Curve {',
    `  return findCurve(${constant}, name);`,
    '}',
  );
}

export function emitOnce(curves: readonly CurveModel[]): Files {
  const specs = curves.map(({ spec }) => spec);
  return Object.assign({}, ...specs.map(curveModule), {
    'ts/src/curve/generated/curves.ts': file(
      ...specs.map((spec) => `export { ${namesOf(spec)} } from './curves/${spec.name}.ts';`),
    ),
    'ts/src/curve/generated/portable.ts': file(
      ...specs.map(({ name }) => `import ${name}Module from '#wasm/${name}.scalar';`),
      "import type { Curve } from '../../base/types.ts';",
      'import {',
      ...specs.map(({ name }) => `  ${name}Info,`),
      "} from '../../generated/info.ts';",
      "import { definePortableCurve } from '../curve.ts';",
      ...specs.flatMap((spec) => curveDeclarations(spec, 'definePortableCurve')),
    ),
    'ts/src/curve/generated/all.ts': list('ALL_CURVES', './curves.ts', specs),
    'ts/src/curve/generated/all-portable.ts': list('PORTABLE_CURVES', './portable.ts', specs),
  });
}
