// `generateKeyPairSync` and `generateKeyPair`.
import { withSecrets } from '../../base/secrets.ts';
import type { Curve } from '../../base/types.ts';
import { type Callback, checkCallback, deliver } from './callbacks.ts';
import { nistCurveNamed, sectCurveNamed } from './curve-names.ts';
import {
  checkChoice,
  checkObject,
  checkString,
  invalidCurve,
  nodeError,
  wrongOption,
} from './errors.ts';
import { type Exported, type ExportOptions, readExportOptions, writeKey } from './key-export.ts';
import { BinaryKeyObject, type KeyObject, type KeyType } from './key-objects.ts';
import { foreignCrypto, runtimeCrypto } from './runtime.ts';

export interface KeyPairOptions {
  namedCurve?: string | undefined;
  paramEncoding?: 'named' | 'explicit' | undefined;
  /** With an encoding, that half comes as `export` gives it, and not as a key object. */
  publicKeyEncoding?: ExportOptions | undefined;
  privateKeyEncoding?: ExportOptions | undefined;
  /** Those of other key types, such as `modulusLength`. */
  [option: string]: unknown;
}

type Half<Options, Type extends KeyType> =
  Options extends Record<`${Type}KeyEncoding`, infer Encoding extends ExportOptions>
    ? Exported<Encoding>
    : KeyObject;

export interface Generated<Options> {
  publicKey: Half<Options, 'public'>;
  privateKey: Half<Options, 'private'>;
}

type PairCallback<Options> = Callback<[Half<Options, 'public'>, Half<Options, 'private'>]>;

interface Request {
  curve: Curve;
  publicEncoding: ExportOptions | undefined;
  privateEncoding: ExportOptions | undefined;
}

/** Undefined for a request that is for the runtime's node:crypto. */
function readRequest(type: string, options: KeyPairOptions | undefined): Request | undefined {
  checkString('type', type);
  if (type !== 'ec') return leaveToRuntime("The key type must be 'ec'");
  checkObject('options', options);
  const publicEncoding = encodingOf(options, 'public');
  const privateEncoding = encodingOf(options, 'private');
  const { namedCurve, paramEncoding } = options;
  checkString('options.namedCurve', namedCurve);
  checkChoice('paramEncoding', paramEncoding ?? 'named', ['named', 'explicit']);
  const curve = sectCurveNamed(namedCurve) ?? nistCurveNamed(namedCurve);
  if (!curve && !runtimeCrypto()) throw invalidCurve();
  if (paramEncoding === 'explicit') return leaveToRuntime("options.paramEncoding must be 'named'");
  return curve && { curve, publicEncoding, privateEncoding };
}

function leaveToRuntime(rule: string): undefined {
  if (runtimeCrypto()) return undefined;
  throw nodeError('ERR_INVALID_ARG_VALUE', `${rule} in a runtime without node:crypto.`);
}

function encodingOf(options: KeyPairOptions, type: KeyType): ExportOptions | undefined {
  const name = `${type}KeyEncoding` as const;
  const encoding = options[name];
  if (encoding === undefined || encoding === null) return undefined;
  if (typeof encoding !== 'object') throw wrongOption(name, encoding);
  return readExportOptions(encoding, type, `${name}.`);
}

function generate<Options>({
  curve,
  publicEncoding,
  privateEncoding,
}: Request): Generated<Options> {
  return withSecrets((hold) => {
    const secretKey = hold(curve.utils.randomSecretKey());
    const key = { curve, publicKey: curve.getPublicKey(secretKey, false) };
    return {
      publicKey: publicEncoding ? writeKey(key, publicEncoding) : new BinaryKeyObject(key),
      privateKey: privateEncoding
        ? writeKey({ ...key, secretKey }, privateEncoding)
        : new BinaryKeyObject({ ...key, secretKey: secretKey.slice() }),
    } as Generated<Options>;
  });
}

/** As `crypto.generateKeyPairSync`. */
export function generateKeyPairSync<const Options extends KeyPairOptions>(
  type: string,
  options?: Options,
): Generated<Options> {
  const request = readRequest(type, options);
  return request ? generate(request) : foreignCrypto().generateKeyPairSync(type, options);
}

function generateLater<const Options extends KeyPairOptions>(
  type: string,
  options: Options | undefined,
  callback: PairCallback<Options>,
): void;
function generateLater(type: string, callback: PairCallback<unknown>): void;
function generateLater(type: string, ...rest: unknown[]): void {
  const given = typeof rest[0] === 'function' ? [undefined, ...rest] : rest;
  const [options, callback] = given as [KeyPairOptions | undefined, Callback<unknown[]>];
  checkCallback(callback);
  const request = readRequest(type, options);
  if (!request) {
    foreignCrypto().generateKeyPair(type, options, callback);
    return;
  }
  deliver<Generated<unknown>>(
    (error, pair) => (error ? callback(error) : callback(null, pair.publicKey, pair.privateKey)),
    () => generate(request),
  );
}

function promisePair(type: string, options?: KeyPairOptions): Promise<Generated<unknown>> {
  return new Promise((resolve, reject) =>
    generateLater(type, options, (error, publicKey, privateKey) =>
      error ? reject(error) : resolve({ publicKey, privateKey }),
    ),
  );
}

/** Node's types look for this name, which does not exist at run time. */
export interface Promisified {
  __promisify__<const Options extends KeyPairOptions>(
    type: string,
    options?: Options,
  ): Promise<Generated<Options>>;
}

/** As `crypto.generateKeyPair`. `util.promisify` makes it give `{ publicKey, privateKey }`. */
export const generateKeyPair = /* @__PURE__ */ Object.defineProperty(
  generateLater as typeof generateLater & Promisified,
  /* @__PURE__ */ Symbol.for('nodejs.util.promisify.custom'),
  { value: promisePair },
);
