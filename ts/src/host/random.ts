// Random bytes from `crypto.getRandomValues`.
//
// A call to it costs about as much as generating a key natively, so one call fills a pool. The pool
// is wiped as soon as the running code yields: no future key waits in memory, where a heap dump or
// a snapshot of the process would copy it.

const POOL_BYTES = 1024;
/** Bytes at each end of the pool that are compared, and never handed out. */
const GUARD_BYTES = 16;
const POOL_END = POOL_BYTES - GUARD_BYTES;

let pool: Uint8Array<ArrayBuffer> | undefined;
let next = POOL_END;
/** The function that filled the pool, while a wipe is pending. */
let filledBy: unknown;

function discard(): void {
  pool?.fill(0);
  next = POOL_END;
  filledBy = undefined;
}

function refill(bytes: Uint8Array<ArrayBuffer>, source: Crypto): void {
  if (!filledBy) Promise.resolve().then(discard);
  discard();
  filledBy = source.getRandomValues;
  source.getRandomValues(bytes);
  let difference = 0;
  for (let i = 0; i < GUARD_BYTES; i++) {
    difference |= (bytes[i] as number) ^ (bytes[POOL_END + i] as number);
  }
  if (difference === 0) throw new Error('crypto.getRandomValues is broken: its bytes repeat');
  // Eight zeros in a row come by chance once in 2^57 pools.
  const words = new Int32Array(bytes.buffer);
  for (let i = 0; i < words.length; i += 2) {
    if (((words[i] as number) | (words[i + 1] as number)) === 0) {
      throw new Error('crypto.getRandomValues is broken: it leaves bytes unfilled');
    }
  }
  next = GUARD_BYTES;
}

/** Throws if the source is missing, fails, is stuck or stops short. */
export function fillRandom(bytes: Uint8Array): void {
  const source = globalThis.crypto;
  if (!source?.getRandomValues) {
    throw new Error('crypto.getRandomValues is missing: this runtime needs a polyfill for it');
  }
  pool ??= new Uint8Array(POOL_BYTES);
  if (filledBy !== source.getRandomValues) next = POOL_END;
  const from = pool;
  for (let filled = 0; filled < bytes.length; ) {
    if (next === POOL_END) refill(from, source);
    // Claimed before they are read, so that no byte is handed out twice if the stack runs out.
    const start = next;
    const end = Math.min(POOL_END, start + bytes.length - filled);
    next = end;
    for (let i = start; i < end; i++) {
      bytes[filled++] = from[i] as number;
      from[i] = 0;
    }
  }
}
