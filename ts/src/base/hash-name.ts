// The one parser of hash names.

/**
 * The standard spelling, such as 'SHA-256', 'SHA-512/256' or 'SHA3-256', of a name as WebCrypto, Node
 * or OpenSSL writes it. It does not say that such a hash exists: each caller has its own list.
 */
export function standardHashName(name: unknown): string | undefined {
  if (typeof name !== 'string') return undefined;
  return name
    .toUpperCase()
    .replace(/^SHA(?:2-|-|(?=\d\d|1))/, 'SHA-')
    .replace(/^SHA-512-/, 'SHA-512/');
}

/** Reads `options.hash`, which defaults to SHA-256. */
export function readHashName<Name extends string>(name: unknown, known: readonly Name[]): Name {
  const standard = (name === undefined ? 'SHA-256' : standardHashName(name)) as Name;
  if (known.includes(standard)) return standard;
  throw new TypeError(`options.hash must be one of '${known.join("', '")}'`);
}
