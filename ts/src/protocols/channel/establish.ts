// `connect` and `accept`: a Noise handshake over a link, which then becomes a channel.
import { copyBytes } from '../../base/arguments.ts';
import { concatBytes } from '../../base/bytes.ts';
import { CurveError } from '../../base/errors.ts';
import { areEqual, withSecrets } from '../../base/secrets.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { type Cipher, EMPTY } from './cipher.ts';
import { type Link, PATIENCE_MS } from './links/link.ts';
import { openLink } from './links/open.ts';
import { badHandshake, Handshake } from './noise.ts';
import { readSettings, type Settings } from './options.ts';
import { ACCEPT, badRecord, isBare, openRecords, sealRecords } from './records.ts';
import { Session } from './session.ts';
import { suiteOf } from './suite.ts';
import type { AcceptOptions, Channel, ConnectOptions, Peer, Transport } from './types.ts';

type Judge = Exclude<Peer, Uint8Array>;

function judgeOf(curve: Curve, peer: Peer): Judge {
  if (typeof peer === 'function') return peer;
  const expected = curve.utils.convertPublicKey(peer, true);
  return (publicKey) => areEqual(publicKey, expected);
}

/** Cuts the link on abort, which ends every wait. Gives the way to stop watching. */
function watch(link: Link, signal: AbortSignal | undefined): () => void {
  if (!signal) {
    const expire = () => link.cut(new DOMException('The handshake timed out', 'TimeoutError'));
    const timer = setTimeout(expire, PATIENCE_MS);
    return () => clearTimeout(timer);
  }
  signal.throwIfAborted();
  const abort = (): void => link.cut(signal.reason);
  signal.addEventListener('abort', abort);
  return () => signal.removeEventListener('abort', abort);
}

async function takeTurns(link: Link, handshake: Handshake, isOurTurn: boolean, judge?: Judge) {
  for (let writes = isOurTurn; !handshake.isDone; writes = !writes) {
    if (writes) {
      await link.write(concatBytes([new Uint8Array(link.headroom), await handshake.write(EMPTY)]));
      continue;
    }
    const [message] = await link.read(1);
    const payload = await handshake.read(copyBytes(message as Uint8Array));
    if (payload.length > 0) throw badHandshake('is too long');
    // In both patterns, the last message that a side reads brings the peer's key and its proof.
    const { s } = handshake.theirs;
    if (s && (await link.whileOpen(judge?.(copyBytes(s)))) !== true) {
      throw new CurveError('AUTHENTICATION_FAILED', "options.peer does not accept the peer's key");
    }
  }
}

/** XX ends with the initiator's message, so the responder's first record says that it accepts. */
async function confirm(link: Link, isInitiator: boolean, sending: Cipher, receiving: Cipher) {
  if (isInitiator) {
    const [record] = await openRecords(link, receiving, 1);
    if (!isBare(record, ACCEPT)) throw badRecord();
  } else {
    const [frame] = await sealRecords(link, sending, ACCEPT);
    await link.write(frame as Bytes);
  }
}

async function shakeHands(curve: Curve, link: Link, settings: Settings): Promise<Channel> {
  const { isInitiator, pattern, prologue, identity, peer, signal, maxMessageBytes } = settings;
  link.maxBacklogBytes += maxMessageBytes;
  const unwatch = watch(link, signal);
  let handshake: Handshake | undefined;
  let ciphers: readonly Cipher[] = [];
  try {
    // The wasm compiles while the socket opens.
    await curve.init();
    const judge = peer && judgeOf(curve, peer);
    const ours = identity && { secretKey: identity, publicKey: curve.getPublicKey(identity) };
    handshake = new Handshake(suiteOf(curve), pattern, isInitiator, prologue, ours);
    await takeTurns(link, handshake, isInitiator, judge);
    const { sending, receiving } = handshake.split();
    ciphers = [sending, receiving];
    if (pattern === 'XX') await confirm(link, isInitiator, sending, receiving);
    signal?.throwIfAborted();
    const session = new Session(link, sending, receiving, maxMessageBytes);
    return {
      peerPublicKey: handshake.theirs.s,
      id: handshake.hash,
      send: session.send,
      close: session.close,
      [Symbol.asyncIterator]: () => session.messages(),
    };
  } catch (error) {
    for (const cipher of ciphers) cipher.wipe();
    throw error;
  } finally {
    handshake?.wipe();
    unwatch();
  }
}

async function establish(
  curve: Curve,
  transport: Transport,
  options: ConnectOptions | AcceptOptions,
  isInitiator: boolean,
): Promise<Channel> {
  const link = openLink(transport);
  try {
    return await withSecrets((hold) =>
      shakeHands(curve, link, readSettings(curve, options, isInitiator, hold)),
    );
  } catch (error) {
    link.cut(error);
    throw error;
  }
}

/**
 * Opens a channel to a side that calls `accept`. It judges that side's key before it sends its own.
 * Any failure closes the transport.
 *
 * @throws {CurveError} AUTHENTICATION_FAILED; CHANNEL_CLOSED, also when the other side refuses us.
 */
export function connect(
  curve: Curve,
  transport: Transport,
  options: ConnectOptions,
): Promise<Channel> {
  return establish(curve, transport, options, true);
}

/**
 * Answers a side that calls `connect`. Call it as soon as you have the socket, which keeps no message
 * for a later listener. Any failure closes the transport.
 *
 * @throws {CurveError} AUTHENTICATION_FAILED; CHANNEL_CLOSED, also when the other side refuses us.
 */
export function accept(
  curve: Curve,
  transport: Transport,
  options: AcceptOptions,
): Promise<Channel> {
  return establish(curve, transport, options, false);
}
