// What Jest's jsdom environment hides, taken from Node. In dist/cjs these exports stand for the
// globals that they name, in the dependencies' code too. No global is changed.

declare const process: {
  getBuiltinModule(name: 'node:crypto'): { webcrypto: Crypto };
  getBuiltinModule(name: 'node:util'): Pick<typeof globalThis, 'TextDecoder' | 'TextEncoder'>;
};

const util = process.getBuiltinModule('node:util');

const subtle =
  globalThis.crypto?.subtle ?? process.getBuiltinModule('node:crypto').webcrypto.subtle;

/** Node's own gives arrays of another realm, which fail `instanceof Uint8Array`. */
class Encoder extends util.TextEncoder {
  override encode(text?: string): Uint8Array<ArrayBuffer> {
    return new Uint8Array(super.encode(text));
  }
}

const Decoder = util.TextDecoder;

export {
  Decoder as TextDecoder,
  Encoder as TextEncoder,
  subtle as 'crypto.subtle',
  subtle as 'globalThis.crypto.subtle',
};
