// What native-avx512 must do in the emulator, whichever file its code came from.
import { expect } from 'vitest';
import * as abi from '../../../ts/src/generated/abi.ts';
import { toHex } from '../../support/bytes.ts';
import type { Case } from '../../support/cases.ts';
import { type Entry, type Request, toBlock } from '../ct/request.ts';
import { expectStackCovered } from '../ct/verdict.ts';
import { openModule } from '../ct/wasm-core.ts';
import { emulate, type Guest } from './emulator.ts';

/** Each block ends as the wasm module leaves it, with clear registers. Gives the blocks. */
export async function expectAgreement(guest: Guest, wasm: string, requests: Request[]) {
  const module = openModule(wasm);
  const answers = requests.map((request) => module.answer(toBlock(request)));
  const blocks = answers.map(({ block }) => block);
  const ran = await emulate(guest, 'answer', requests.map(toBlock), blocks);
  requests.forEach(({ label }, i) => {
    expect(ran[i], label).toEqual({ status: answers[i].status, wrong: 0, leftover: 0 });
  });
  return blocks;
}

/** Each case goes alone, and in a full batch that the first cases fill up. */
export async function expectVectors(guest: Guest, wasm: string, all: Case[]): Promise<void> {
  const cases = all.filter(({ peer }) => peer.length <= 2 * abi.MAX_POINT_BYTES);
  const entries = cases.map(({ secretKey, peer }) => ({ secretKey, publicKey: peer, status: 0 }));
  const alone = entries.map((entry) => [entry]);
  const batches = Array.from({ length: Math.ceil(cases.length / abi.MAX_BATCH) }, (_, i) =>
    Array.from(
      { length: abi.MAX_BATCH },
      (_, j) => entries[(i * abi.MAX_BATCH + j) % cases.length],
    ),
  );
  const ask = (operation: string, argument: number, lists: Entry[][]) =>
    lists.map((list, i) => ({ label: `${operation} ${i}`, operation, argument, entries: list }));
  const blocks = await expectAgreement(guest, wasm, [
    ...ask('public_key', 1, alone),
    ...ask('shared_secret', 0, alone),
    ...ask('public_keys', 1, batches),
    ...ask('shared_secrets', 0, batches),
  ]);

  const expectStart = (block: Buffer, offset: number, hex: string) =>
    expect(toHex(block.subarray(offset, offset + hex.length / 2))).toBe(hex);
  cases.forEach(({ expected }, i) => {
    // A refusal has only a reason, and leaves zeros.
    const [publicKey, secret] = expected.includes(' ')
      ? expected.split(' ')
      : ['', '00'.repeat(20)];
    const batch = 2 * cases.length + Math.floor(i / abi.MAX_BATCH);
    const exchange = abi.BLOCK_EXCHANGES + (i % abi.MAX_BATCH) * abi.EXCHANGE_BYTES;
    expectStart(blocks[i], abi.BLOCK_RESULT, publicKey);
    expectStart(blocks[cases.length + i], abi.BLOCK_RESULT, secret);
    expectStart(blocks[batch], exchange + abi.EXCHANGE_PUBLIC_KEY, publicKey);
    expectStart(blocks[batch + batches.length], exchange + abi.EXCHANGE_SHARED_SECRET, secret);
  });
}

/** The stack that a binding wipes covers what the core used. */
export async function expectWipesCover(guest: Guest, requests: Request[]): Promise<void> {
  const ran = await emulate(guest, 'measure', requests.map(toBlock));
  expectStackCovered(requests, ran);
  // So clearing the registers was needed, and a failure to do so would be seen.
  expect(Math.max(...ran.map(({ leftover }) => leftover))).toBeGreaterThan(64);
}
