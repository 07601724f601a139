// SHA-256's constants: the fractions of the roots of the first primes (FIPS 180-4, 4.2.2 and 5.3.3).
import { GENERATED_C } from '../build/generated-folders.ts';
import { type Files, headerIn } from './c.ts';

function firstPrimes(count: number): bigint[] {
  const primes: bigint[] = [];
  for (let n = 2n; primes.length < count; n++) {
    if (primes.every((prime) => n % prime !== 0n)) primes.push(n);
  }
  return primes;
}

/** The first 32 bits after the point. No root here reaches 8. */
function fractionOfRoot(value: bigint, degree: bigint): bigint {
  let root = 0n;
  for (let bit = 1n << 34n; bit > 0n; bit >>= 1n) {
    if ((root | bit) ** degree <= value << (32n * degree)) root |= bit;
  }
  return BigInt.asUintN(32, root);
}

function table(name: string, count: number, degree: bigint): string {
  const words = firstPrimes(count).map((prime, i) => {
    const word = fractionOfRoot(prime, degree).toString(16).padStart(8, '0');
    return `${i % 8 === 0 ? '\n   ' : ''} 0x${word},`;
  });
  return `static const uint32_t ${name}[${count}] = {${words.join('')}\n};`;
}

export function emitOnce(): Files {
  return headerIn(GENERATED_C, 'sha256_constants', [
    '#include <stdint.h>',
    table('SHA256_INITIAL', 8, 2n),
    table('SHA256_ROUND_CONSTANTS', 64, 3n),
  ]);
}
