// package.json's `imports` resolve these specifiers, differently for each runtime.

declare module '#wasm/*' {
  const source: string | WebAssembly.Module;
  export default source;
}

declare module '#addon' {
  export const loadAddon: typeof import('./engine/addon/none.ts').loadAddon;
  export const withNativeLoaders: typeof import('./engine/addon/none.ts').withNativeLoaders;
}
