// All that the key exchange section knows.
import type { Curve } from 'binary-curves';
import { LONGEST_MESSAGE } from '../../messages.ts';
import type { Handshake, Verdict } from './verdict.ts';

export interface Entry {
  readonly kind: 'pending' | 'sent' | 'failed' | 'overheard' | 'received';
  readonly text: string;
  readonly ciphertext?: string;
}

export interface OpenExchange {
  readonly phase: 'open';
  readonly handshake: Handshake;
  /** What stands in the box for the server's key. */
  readonly received: string;
  readonly verdict: Verdict;
  /** Why the last message failed. The keys are of no more use if the server has forgotten them. */
  readonly trouble: { readonly detail: string; readonly isForgotten: boolean } | undefined;
  readonly log: readonly Entry[];
}

export type ExchangeProgress =
  | { readonly phase: 'starting' }
  | { readonly phase: 'failed'; readonly detail: string }
  | OpenExchange;

export interface ExchangeState {
  readonly curve: Curve;
  readonly hasIntruder: boolean;
  readonly checksSignature: boolean;
  /** What the visitor put in the box for the server's key, for as long as it stands there. */
  readonly pasted: string | undefined;
  /** The typed message, which stays until it is answered. */
  readonly draft: string;
  readonly exchange: ExchangeProgress;
  /** Aborted when a new exchange starts, so that nothing late from this one reaches the state. */
  readonly controller: AbortController;
}

export function excessOf(draft: string): number {
  return Math.max(0, [...draft].length - LONGEST_MESSAGE);
}

export function isSending(exchange: ExchangeProgress): boolean {
  return exchange.phase === 'open' && exchange.log.some(({ kind }) => kind === 'pending');
}

export function canSend({ exchange, draft }: ExchangeState): boolean {
  if (exchange.phase !== 'open' || isSending(exchange) || excessOf(draft) > 0) return false;
  return exchange.verdict.canSend === true && !exchange.trouble?.isForgotten;
}
