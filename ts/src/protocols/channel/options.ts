// The options of `connect` and `accept`, checked and copied before the first await.
import {
  assertBytes,
  byteLength,
  checkSignal,
  copyBytes,
  isBytes,
  plainView,
  readOptions,
  readText,
  wrongType,
} from '../../base/arguments.ts';
import { asciiBytes, concatBytes } from '../../base/bytes.ts';
import type { Hold } from '../../base/secrets.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { infoOf } from '../../curve/internals.ts';
import type { Pattern } from './noise.ts';
import type { AcceptOptions, ConnectOptions, Peer } from './types.ts';

const PROLOGUE = /* @__PURE__ */ asciiBytes('binary-curves/channel/1');
const DEFAULT_MAX_MESSAGE_BYTES = 16 << 20;

export interface Settings {
  readonly isInitiator: boolean;
  readonly pattern: Pattern;
  readonly prologue: Bytes;
  readonly identity: Bytes | undefined;
  /** Undefined for an anonymous client. */
  readonly peer: Peer | undefined;
  readonly signal: AbortSignal | undefined;
  readonly maxMessageBytes: number;
}

// A key's value is checked later, once the wasm has compiled. One that is too long is not copied:
// the curve's own call refuses it.

function readIdentity(curve: Curve, identity: unknown): Bytes {
  assertBytes(identity, 'options.identity');
  if (byteLength(identity) > curve.lengths.secretKey) curve.getPublicKey(identity);
  return copyBytes(identity);
}

function readPeer(curve: Curve, peer: unknown, isInitiator: boolean): Peer | undefined {
  if (typeof peer === 'function') return peer as Peer;
  if (peer === 'anonymous' && !isInitiator) return undefined;
  if (!isBytes(peer)) {
    const kinds = `a public key as a Uint8Array${isInitiator ? '' : ", 'anonymous'"} or a function`;
    throw wrongType('options.peer', kinds, peer);
  }
  const isTooLong = byteLength(peer) > curve.lengths.publicKeyUncompressed;
  return isTooLong ? curve.utils.convertPublicKey(peer, true) : copyBytes(peer);
}

export function readSettings(
  curve: Curve,
  options: ConnectOptions | AcceptOptions,
  isInitiator: boolean,
  hold: Hold,
): Settings {
  infoOf(curve);
  const {
    identity,
    peer,
    context,
    signal,
    maxMessageBytes = DEFAULT_MAX_MESSAGE_BYTES,
  } = readOptions(options, ['identity', 'peer', 'context', 'signal', 'maxMessageBytes']);
  checkSignal(signal);
  if (typeof maxMessageBytes !== 'number') {
    throw wrongType('options.maxMessageBytes', 'a number', maxMessageBytes);
  }
  if (!Number.isSafeInteger(maxMessageBytes) || maxMessageBytes < 0) {
    throw new RangeError('options.maxMessageBytes must be a whole number, 0 or more');
  }
  const suffix = context === undefined ? [] : [plainView(readText(context, 'options.context'))];
  const isAnonymous = isInitiator ? identity === undefined : peer === 'anonymous';
  return {
    isInitiator,
    pattern: isAnonymous ? 'NX' : 'XX',
    prologue: concatBytes([PROLOGUE, ...suffix]),
    peer: readPeer(curve, peer, isInitiator),
    identity: isInitiator && isAnonymous ? undefined : hold(readIdentity(curve, identity)),
    signal,
    maxMessageBytes,
  };
}
