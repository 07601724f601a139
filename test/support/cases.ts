// Questions for answer.js, with the answers of PARI/GP and of node:crypto.
import { createECDH, createHash } from 'node:crypto';
import { CURVES } from '../../ts/tools/curves.ts';
import { toHex } from '../../ts/tools/model/integers.ts';
import { generated, published } from './vectors.ts';

export interface Case {
  curve: string;
  secretKey: string;
  peer: string;
  /** The public key and the shared secret, or the reason for refusing the peer. */
  expected: string;
}

type Vector = Record<string, string>;

function fromFile(curve: string, file: string): Case[] {
  const { ecdh, leadingZeros, edgeScalars, edgePeer, invalidPublicKeys } = generated(file);
  const valid = [...ecdh, ...leadingZeros, ...edgeScalars].map((vector: Vector) => ({
    curve,
    secretKey: vector.d as string,
    peer: vector.peer ?? edgePeer.peerCompressed,
    expected: `${vector.publicCompressed} ${vector.shared}`,
  }));
  const invalid = invalidPublicKeys.map(({ key, reason }: Vector) => ({
    curve,
    secretKey: ecdh[0].d,
    peer: key,
    expected: reason === 'small-order' ? 'not-in-subgroup' : reason,
  }));
  return [...valid, ...invalid];
}

function fromOpenSsl(curve: string, n: bigint): Case[] {
  const bytes = Math.ceil(n.toString(16).length / 2);
  const seeded = (seed: string) =>
    BigInt(`0x${createHash('shake256', { outputLength: 80 }).update(seed).digest('hex')}`) % n;
  const ecdh = createECDH(curve);
  ecdh.setPrivateKey(toHex(seeded('peer'), bytes), 'hex');
  const peer = ecdh.getPublicKey('hex', 'compressed');
  const live = [1n, n - 1n, seeded('one'), seeded('two')].map((scalar) => {
    const secretKey = toHex(scalar, bytes);
    ecdh.setPrivateKey(secretKey, 'hex');
    const shared = ecdh.computeSecret(peer, 'hex', 'hex');
    return {
      curve,
      secretKey,
      peer,
      expected: `${ecdh.getPublicKey('hex', 'compressed')} ${shared}`,
    };
  });
  const nist = (published('ecdh-cavp')?.[curve] ?? []).map((vector: Vector) => {
    ecdh.setPrivateKey(vector.d as string, 'hex');
    const expected = `${ecdh.getPublicKey('hex', 'compressed')} ${vector.shared}`;
    return { curve, secretKey: vector.d, peer: vector.peer, expected };
  });
  return [...live, ...nist];
}

export function casesFor(curves: readonly string[]): Case[] {
  return CURVES.filter(({ name }) => curves.includes(name)).flatMap(({ name, n }) => {
    if (name === 'gls254') return fromFile(name, 'gls254');
    return [...fromOpenSsl(name, n), ...(name === 'sect283k1' ? fromFile(name, 'k283-edge') : [])];
  });
}
