// Key objects on our curves, ours or the runtime's. Either kind is parsed once.
import { areEqual, withSecrets } from '../../base/secrets.ts';
import { ALL_CURVES } from '../../curve/generated/all.ts';
import { readKey } from '../../keys/import.ts';
import type { ImportedKey } from '../../keys/key.ts';
import { sectCurveNamed } from './curve-names.ts';
import { nodeError, shown, translate, wrongArgument } from './errors.ts';
import { type Exported, type ExportOptions, readExportOptions, writeKey } from './key-export.ts';
import { type KeyObjectLike, runtimeCrypto } from './runtime.ts';

export type KeyType = 'private' | 'public';

/** Out of the objects, so that no log or JSON shows a key. */
const parsed = new WeakMap<KeyObjectLike, ImportedKey>();

/** As `crypto.KeyObject`. */
export interface KeyObject extends KeyObjectLike {
  readonly type: KeyType;
  readonly asymmetricKeyType: string;
  readonly asymmetricKeyDetails: { readonly namedCurve?: string };
  export<const Options extends ExportOptions>(options: Options): Exported<Options>;
  equals(otherKeyObject: KeyObjectLike): boolean;
}

export class BinaryKeyObject implements KeyObject {
  /** Takes `key` over. */
  constructor(key: ImportedKey) {
    parsed.set(this, key);
  }

  get #key(): ImportedKey {
    return parsed.get(this) as ImportedKey;
  }

  get type(): KeyType {
    return this.#key.secretKey ? 'private' : 'public';
  }

  get asymmetricKeyType(): string {
    return 'ec';
  }

  get asymmetricKeyDetails(): { namedCurve: string } {
    return { namedCurve: this.#key.curve.name };
  }

  get [Symbol.toStringTag](): string {
    return 'KeyObject';
  }

  export<const Options extends ExportOptions>(options: Options): Exported<Options> {
    return writeKey(this.#key, readExportOptions(options, this.type)) as Exported<Options>;
  }

  equals(otherKeyObject: KeyObjectLike): boolean {
    if (!isKeyObject(otherKeyObject)) throw wrongArgument('otherKeyObject', 'a KeyObject');
    const { curve, publicKey } = this.#key;
    const other = otherKeyObject.type === this.type ? keyOf(otherKeyObject, 'public') : undefined;
    return other?.curve.name === curve.name && areEqual(other.publicKey, publicKey);
  }
}

export function isKeyObject(value: unknown): value is KeyObjectLike {
  const candidate = value as Partial<KeyObjectLike> | null | undefined;
  return typeof candidate?.export === 'function' && typeof candidate.type === 'string';
}

/**
 * Explicit parameters that name no curve are not foreign, so that the runtime never accepts one of
 * ours with another generator.
 */
export function isForeign(object: KeyObjectLike): boolean {
  if (object.asymmetricKeyType !== 'ec') return true;
  // 'UNDEF' is what Node 20 calls them.
  const name = object.asymmetricKeyDetails?.namedCurve ?? 'UNDEF';
  return name !== 'UNDEF' && name !== 'gls254' && !sectCurveNamed(name);
}

/** A private key serves as a public one too. */
export function checkKeyType({ type }: KeyObjectLike, need: KeyType): void {
  if (type === 'private' || type === need) return;
  const expected = need === 'private' ? need : 'private or public';
  const message = `Invalid key object type ${shown(type)}, expected ${expected}.`;
  throw nodeError('ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
}

/** The key, which stays the object's, or undefined if it is for the runtime's node:crypto. */
export function keyOf(object: KeyObjectLike, need: KeyType): ImportedKey | undefined {
  const known = parsed.get(object);
  if (known && (known.secretKey || need === 'public')) return known;
  checkKeyType(object, need);
  if (runtimeCrypto() && isForeign(object)) return undefined;
  const type = object.type === 'private' ? 'pkcs8' : 'spki';
  const key = translate('ERR_OSSL_UNSUPPORTED', undefined, () =>
    withSecrets((hold) => readKey(ALL_CURVES, hold(object.export({ type, format: 'der' })), need)),
  );
  parsed.set(object, key);
  return key;
}
