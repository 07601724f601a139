// The build turns these specifiers into relative paths, differently for each platform.

declare module '#wasm/*' {
  const source: string | WebAssembly.Module;
  export default source;
}

declare module '#addon' {
  export const loadAddon: typeof import('./engine/addon/none.ts').loadAddon;
  export const withNativeLoaders: typeof import('./engine/addon/none.ts').withNativeLoaders;
}

declare module '#define-curve' {
  export const defineCurve: typeof import('./curve/curve.ts').defineCurve;
}
