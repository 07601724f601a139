// What the page and its server say to each other. Bytes travel as hex.
import type { CaseInfo } from '../case.ts';
import type { Environment } from '../report/report.ts';

/** GET api/cases */
export interface Catalogue {
  readonly environment: Environment;
  readonly speed: readonly CaseInfo[];
  readonly papers: readonly CaseInfo[];
}

/** POST api/bench, answered with lines of `Update<Run>`. */
export interface BenchRequest {
  readonly cases: readonly string[];
  readonly seconds: number;
}

export const LONGEST_BENCH_SECONDS = 60;

/** POST api/identity, with a `curve`: the long-term key under which the server signs there. */
export interface Identity {
  readonly publicKey: string;
}

/** POST api/exchange */
export interface Offer {
  readonly curve: string;
  readonly publicKey: string;
}

export interface Answer {
  readonly session: string;
  readonly publicKey: string;
  /** ECDSA with SHA-256 of the transcript, r ‖ s. */
  readonly signature: string;
  /** Only for show: no check relies on it. */
  readonly fingerprint: string;
  readonly implementation: string;
}

/** POST api/message, with a `session`; the reply has the same form. */
export interface Sealed {
  readonly iv: string;
  /** With the tag at its end. */
  readonly ciphertext: string;
}

/** In code points. */
export const LONGEST_MESSAGE = 500;

/** What the server signs, and HKDF's salt. Both keys are compressed. */
export function transcriptOf(clientKey: Uint8Array, serverKey: Uint8Array): Uint8Array {
  const label = new TextEncoder().encode('binary-curves demo v1');
  return Uint8Array.of(...label, ...clientKey, ...serverKey);
}

/** HKDF's `info`. Each key has one use, so showing the fingerprint reveals nothing of the others. */
export const KEY_INFO = {
  toServer: 'client to server',
  toClient: 'server to client',
  fingerprint: 'fingerprint',
} as const;

export const FINGERPRINT_BYTES = 8;

export function replyTo(text: string): string {
  return `I decrypted “${text}”`;
}
