import { wrongType } from '../../../base/arguments.ts';
import type { Transport } from '../types.ts';
import type { Link } from './link.ts';
import { type AnySocket, SocketLink } from './socket.ts';
import { StreamLink } from './streams.ts';

/** It listens from this call on. */
export function openLink(transport: Transport): Link {
  const given = Object(transport) as Partial<AnySocket & ReadableWritablePair>;
  if (given.send && given.addEventListener) return new SocketLink(given as AnySocket);
  if (given.readable?.getReader && given.writable?.getWriter) {
    return new StreamLink(given as ReadableWritablePair);
  }
  const kinds = 'a WebSocket, an RTCDataChannel, or web streams as from Duplex.toWeb(socket)';
  throw wrongType('transport', kinds, transport);
}
