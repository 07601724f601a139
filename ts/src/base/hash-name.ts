// The one parser of hash names.

/**
 * The standard spelling, such as 'SHA-256', 'SHA-512/256' or 'SHA3-256', of a name as WebCrypto, Node
 * or OpenSSL writes it. It does not say that such a hash exists: each caller has its own list.
 */
export function standardHashName(name: unknown): string | undefined {
  if (typeof name !== 'string') return undefined;
  const upper = name.toUpperCase();
  if (!upper.startsWith('SHA') || upper.startsWith('SHA3-')) return upper;
  const prefix = upper.startsWith('SHA2-') ? 5 : upper[3] === '-' ? 4 : 3;
  return `SHA-${upper.slice(prefix).replace('-', '/')}`;
}

/** Reads `options.hash`, which defaults to SHA-256. */
export function readHashName<Name extends string>(name: unknown, known: readonly Name[]): Name {
  const given = (name === undefined ? 'SHA-256' : name) as Name;
  const standard = known.includes(given) ? given : (standardHashName(given) as Name);
  if (known.includes(standard)) return standard;
  throw new TypeError(`options.hash must be one of '${known.join("', '")}'`);
}
