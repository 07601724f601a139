// What the peer's certificate must say before a key is agreed with its holder.
import { assertBytes, byteLength, wrongType } from '../../base/arguments.ts';
import { areEqual } from '../../base/secrets.ts';
import { badCertificate, type Certificate } from './certificates.ts';

const ADDRESS_BYTES = 8;
const KEY_AGREEMENT = 0x08;

/** Seconds since 1970, or null where there is no clock. */
export function readNow(now: unknown): number | null {
  if (now === undefined) return Math.floor(Date.now() / 1000);
  if (now === null || Number.isFinite(now)) return now as number | null;
  throw wrongType('now', 'a finite number of seconds since 1970, or null', now);
}

export function checkPeer(
  own: Certificate,
  peer: Certificate,
  peerAddress: unknown,
  now: number | null,
): void {
  assertBytes(peerAddress, 'peerAddress');
  const fault = identityFault(own, peer, peerAddress) ?? usageFault(peer, now);
  if (fault) throw badCertificate('peerCertificate', fault);
}

function identityFault(
  own: Certificate,
  peer: Certificate,
  address: Uint8Array,
): string | undefined {
  if (peer.suite !== own.suite) return `is of suite ${peer.suite}, and ours of ${own.suite}`;
  if (!areEqual(peer.issuer, own.issuer)) return 'has another issuer than ours';
  if (byteLength(address) !== ADDRESS_BYTES || !areEqual(peer.subject, address)) {
    return `is of another device than peerAddress, which is ${ADDRESS_BYTES} bytes with the most significant first`;
  }
  return areEqual(peer.subject, own.subject) ? 'has our own address' : undefined;
}

/** Suite 1 has neither usage nor dates. */
function usageFault(peer: Certificate, now: number | null): string | undefined {
  if (peer.suite === 1) return undefined;
  if (!(peer.keyUsage & KEY_AGREEMENT)) return 'does not allow key agreement';
  if (now === null) return undefined;
  const clock = `seconds since 1970, and now is ${now}`;
  if (now < peer.validFrom) return `is not valid until ${peer.validFrom} ${clock}`;
  return now > peer.validUntil ? `expired at ${peer.validUntil} ${clock}` : undefined;
}
