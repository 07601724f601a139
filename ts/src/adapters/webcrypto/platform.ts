// The platform's WebCrypto, behind ours.
import { slotsOf } from './crypto-key.ts';

type Method = (...args: never[]) => Promise<unknown>;

const KEY_USERS = [
  'encrypt',
  'decrypt',
  'sign',
  'verify',
  'deriveBits',
  'deriveKey',
  'wrapKey',
  'unwrapKey',
];

/** `own`, and behind it `base`, whose methods refuse any other `this`. */
export function overlay<T extends object>(base: T, own: Partial<T>): T {
  const inherited = new Proxy(Object.create(base), {
    get(_, name) {
      const value = base[name as keyof T];
      return typeof value === 'function' && name !== 'constructor' ? value.bind(base) : value;
    },
  });
  return Object.setPrototypeOf(own, inherited);
}

/** `base`, with each of the methods `names` replaced by what `replace` makes of it. */
export function override(
  base: SubtleCrypto,
  names: readonly string[],
  replace: (original: Method, name: string) => Method,
): SubtleCrypto {
  const methods = names.map((name) => {
    const original: Method = (...args) => Reflect.get(base, name).apply(base, args);
    return [name, replace(original, name)];
  });
  return overlay(base, Object.fromEntries(methods));
}

/**
 * One of our keys reaches the platform only with an algorithm that it is not for. A key with no usages
 * stands in for it, so that the platform refuses the call with the error that it has for P-256.
 */
export function withStandIns(base: SubtleCrypto): SubtleCrypto {
  return override(base, KEY_USERS, (original) => async (...args) => {
    if (!args.some(slotsOf)) return original(...args);
    const algorithm = { name: 'ECDH', namedCurve: 'P-256' };
    const { publicKey } = await base.generateKey(algorithm, false, ['deriveBits']);
    return original(...(args.map((each) => (slotsOf(each) ? publicKey : each)) as never[]));
  });
}
