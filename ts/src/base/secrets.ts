// The one way to hold a secret and to wipe it.
import { byteLength } from './arguments.ts';
import type { Bytes } from './types.ts';

export function wipe(secret: Uint8Array | undefined): void {
  secret?.fill(0);
}

/**
 * Zeros that stay at one address. V8 keeps a plain array of up to 64 bytes in its heap, and the first
 * `subarray`, `.buffer` or call into the host moves it out and leaves a copy that no wipe reaches.
 */
export function pinnedBytes(length: number): Bytes {
  return new Uint8Array(new ArrayBuffer(length));
}

export function pinnedCopy(secret: Uint8Array): Bytes {
  const copy = pinnedBytes(byteLength(secret));
  if (copy.length > 0) copy.set(secret);
  return copy;
}

/** Gives its argument back, and has it wiped when the work ends. */
export type Hold = <T extends Uint8Array>(secret: T) => T;

/** Wipes what `work` holds when it returns or throws or, if it gives a promise, when that settles. */
export function withSecrets<Result>(work: (hold: Hold) => Result): Result {
  const held: Uint8Array[] = [];
  let isPending = false;
  try {
    const result = work((secret) => {
      held.push(secret);
      return secret;
    });
    if (!(result instanceof Promise)) return result;
    isPending = true;
    return result.finally(() => held.forEach(wipe)) as Result;
  } finally {
    // Not by `wipe`: the stack may have run out, with no room for a call.
    for (let i = 0; !isPending && i < held.length; i++) held[i]?.fill(0);
  }
}

/** The time depends on the lengths alone. */
export function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  let difference = a.length ^ b.length;
  for (let i = 0; i < a.length; i++) difference |= (a[i] as number) ^ (b[i] ?? 0);
  return difference === 0;
}

/** True of what was wiped, transferred or never filled. The time depends on the length alone. */
export function isAllZeros(secret: Uint8Array): boolean {
  let bits = 0;
  for (let i = byteLength(secret) - 1; i >= 0; i--) bits |= secret[i] as number;
  return bits === 0;
}
