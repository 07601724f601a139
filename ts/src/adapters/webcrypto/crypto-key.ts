// Our CryptoKey. It holds nothing itself, so no log, JSON or clone can show a key.
import type { ImportedKey } from '../../keys/key.ts';
import { refusal } from './arguments.ts';

export type AlgorithmName = 'ECDSA' | 'ECDH';

/** The specification's internal slots. */
export interface KeySlots extends ImportedKey {
  readonly name: AlgorithmName;
  readonly extractable: boolean;
  readonly usages: readonly KeyUsage[];
}

/** What a key is asked to be. */
export type KeyRequest = Omit<KeySlots, 'publicKey' | 'secretKey'>;

const ALLOWED: Record<AlgorithmName, Record<'private' | 'public', readonly KeyUsage[]>> = {
  ECDSA: { private: ['sign'], public: ['verify'] },
  ECDH: { private: ['deriveKey', 'deriveBits'], public: [] },
};

/** `shown` has objects of its own, since the caller may change them. */
const records = new WeakMap<object, { slots: KeySlots; shown: CryptoKey }>();

let prototype: object | undefined;

/** Under the platform's, so that `instanceof CryptoKey` holds. */
function createPrototype(): object {
  const attribute = (name: keyof CryptoKey): PropertyDescriptor => ({
    enumerable: true,
    get(this: object) {
      return records.get(this)?.shown[name];
    },
  });
  return Object.create(globalThis.CryptoKey?.prototype ?? Object.prototype, {
    type: attribute('type'),
    extractable: attribute('extractable'),
    algorithm: attribute('algorithm'),
    usages: attribute('usages'),
    [Symbol.toStringTag]: { value: 'CryptoKey' },
    [Symbol.for('nodejs.util.inspect.custom')]: {
      value(this: object) {
        return records.get(this)?.shown;
      },
    },
  });
}

export function typeOf(key: ImportedKey): 'private' | 'public' {
  return key.secretKey ? 'private' : 'public';
}

export function createKey(slots: KeySlots): CryptoKey {
  const { name, curve, extractable, usages } = slots;
  prototype ??= createPrototype();
  // A proxy cannot be cloned. A plain object would go into IndexedDB as {}, and the key be lost.
  const key: CryptoKey = new Proxy(Object.create(prototype), {});
  const algorithm = { name, namedCurve: curve.name };
  const shown = { type: typeOf(slots), extractable, algorithm, usages: [...usages] };
  records.set(key, { slots, shown });
  return key;
}

/** Undefined for anything but one of our keys. */
export function slotsOf(key: unknown): KeySlots | undefined {
  return records.get(key as object)?.slots;
}

/** Those of `usages` that this half of a pair may have. */
export function usagesFor(
  name: AlgorithmName,
  type: 'private' | 'public',
  usages: readonly KeyUsage[],
): KeyUsage[] {
  return usages.filter((usage) => ALLOWED[name][type].includes(usage));
}

export function wrongUsages(name: AlgorithmName): DOMException {
  const { private: secret, public: open } = ALLOWED[name];
  const message = `A private ${name} key needs the usage ${secret.join(' or ')}, and a public one may have ${open[0] ?? 'none'}`;
  return refusal('SyntaxError', message);
}
