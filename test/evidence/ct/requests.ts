// What every constant-time check asks of the core: each operation, with each value of its flag.
// coverage.test.ts fails if this list misses an operation, a flag or a line.
import * as abi from '../../../ts/src/generated/abi.ts';
import { CURVES } from '../../../ts/tools/curves.ts';
import { CurveModel } from '../../../ts/tools/model/curve.ts';
import { seededBytes, toHex } from '../../support/bytes.ts';
import { type Entry, isPublic, type Request } from './request.ts';

export interface Scope {
  /** How many exchanges the backend's batches run side by side. */
  lanes?: number;
  /** Leaves out all batch sizes but one, and most refusals. */
  isBrief?: boolean;
  /** Changes the secrets and nothing else. */
  seed?: number;
}

interface Peer {
  publicKey: string;
  status: number;
}

const FLAGS = [0, 1];
const UNARY = [abi.SCALAR_NEGATE, abi.SCALAR_INVERT];
const SCALAR_OPERATIONS = [abi.SCALAR_ADD, abi.SCALAR_MULTIPLY, ...UNARY];

/** A public key in each form, then one for each refusal. */
function listPeers(model: CurveModel): { good: Peer[]; bad: Peer[] } {
  const { generator, field, spec } = model;
  const [compressed, full] = [true, false].map((form) => model.encode(generator, form));
  const hybrid = (flip: number) => `0${6 + ((Number(compressed[1]) ^ flip) & 1)}${full.slice(2)}`;
  const withX = (x: bigint) => `02${x.toString(16).padStart(2 * field.bytes, '0')}`;
  let offCurve = generator.x;
  while (model.lift(offCurve)) offCurve = field.sqr(offCurve) ^ 2n;
  const hasHybrid = spec.family !== 'gls';
  const bad: [string, number][] = [
    [withX(offCurve), abi.PUBLIC_NOT_ON_CURVE],
    [compressed.slice(2), abi.PUBLIC_LENGTH],
    [`04${compressed.slice(2)}`, abi.PUBLIC_LENGTH],
    [`05${full.slice(2)}`, abi.PUBLIC_PREFIX],
    ['00', abi.PUBLIC_INFINITY],
    [`02${'ff'.repeat(field.bytes)}`, abi.PUBLIC_OUT_OF_RANGE],
    [hybrid(1), hasHybrid ? abi.PUBLIC_HYBRID_BIT : abi.PUBLIC_PREFIX],
    [model.encode({ ...generator, y: generator.y ^ 1n }, false), abi.PUBLIC_NOT_ON_CURVE],
    [withX(0n), abi.PUBLIC_NOT_IN_SUBGROUP],
    [model.encode(model.add(generator, model.lift(0n)), true), abi.PUBLIC_NOT_IN_SUBGROUP],
  ];
  const good = [compressed, full, ...(hasHybrid ? [hybrid(0)] : [])];
  return {
    good: good.map((publicKey) => ({ publicKey, status: abi.OK })),
    bad: bad.map(([publicKey, status]) => ({ publicKey, status })),
  };
}

const knownPeers = new Map<string, ReturnType<typeof listPeers>>();

/** Every operation, those that take no secret included. */
export function allRequests(curve: string, scope: Scope = {}): Request[] {
  const { lanes = 1, isBrief = false, seed = 0 } = scope;
  const model = new CurveModel(CURVES.find(({ name }) => name === curve));
  if (!knownPeers.has(curve)) knownPeers.set(curve, listPeers(model));
  const { good, bad } = knownPeers.get(curve);
  const { scalarBytes } = model;
  const random = seededBytes(seed);
  const scalar = () => `00${toHex(random(scalarBytes - 1))}`;
  const tooLarge = () => `ff${toHex(random(scalarBytes - 1))}`;
  const key = (peer?: Peer): Entry => ({ secretKey: scalar(), status: abi.OK, ...peer });
  const badKey = (peer?: Peer): Entry => ({
    ...peer,
    secretKey: tooLarge(),
    status: abi.SECRET_OUT_OF_RANGE,
  });

  const requests: Request[] = [];
  function add(operation: string, argument: number, note: string, entries: Entry[], rest = {}) {
    const label = `${operation} ${argument} ${note}`.trim();
    requests.push({ label, operation, argument, entries, ...rest });
  }

  add('check_secret_key', 0, '', [key()]);
  add('check_secret_key', 0, 'bad key', [badKey()]);
  const digest = toHex(seededBytes('digest')(scalarBytes).fill(0, 0, 1));
  add('sign', 0, '', [key()], { digest, nonce: scalar() });
  add('verify', 0, '', [{ ...good[0], status: abi.BAD_SIGNATURE }], {
    digest,
    signature: digest + digest,
  });
  for (const operation of SCALAR_OPERATIONS) {
    const operands = (first: Entry) => (UNARY.includes(operation) ? [first] : [first, key()]);
    add('combine_scalars', operation, '', operands(key()));
    if (!isBrief) add('combine_scalars', operation, 'bad key', operands(badKey()));
  }
  const reduce = (asKey: number, length: number) =>
    add('reduce_scalar', asKey, `${length} bytes`, [{ status: abi.OK }], {
      message: toHex(random(length)),
    });

  const hash = (operation: string, argument: number, length: number, rest = {}) =>
    add(operation, argument, `${length} bytes`, [{ status: abi.OK }], {
      message: toHex(random(length)),
      ...rest,
    });
  hash('derive_nonce', 0, 2 * scalarBytes + curve.length);

  for (const flag of FLAGS) {
    // The padding of these two lengths takes one block, and two.
    hash('hash', flag, flag ? 60 : 100, flag ? { hashKey: toHex(random(32)) } : {});
    reduce(flag, scalarBytes + Math.ceil(scalarBytes / 2));
    add('public_key', flag, '', [key()]);
    add('convert_public_key', flag, '', [good[1 - flag]]);
    add('add_points', flag, '', [good[0], good[1]]);
    for (const operation of ['shared_secret', 'multiply_point']) {
      add(operation, flag, '', [key(good[flag])]);
      add(operation, flag, 'bad peer', [key(bad[flag])]);
    }
    // A whole group and each remainder. The refusals move from lane to lane.
    const sizes = Array.from({ length: lanes }, (_, remainder) => lanes + remainder);
    for (const size of isBrief ? [lanes + 1] : [...sizes, Math.min(2 * lanes + 1, abi.MAX_BATCH)]) {
      const peers = Array.from({ length: size }, (_, i) =>
        size > 2 && i === (size + flag) % lanes ? bad[size % bad.length] : good[i % good.length],
      );
      const entryAt = (i: number) =>
        size > 1 && i === (size >> 1) + flag * (size & 1) ? badKey : key;
      add(
        'public_keys',
        flag,
        `of ${size}`,
        peers.map((_, i) => entryAt(i)()),
      );
      add(
        'shared_secrets',
        flag,
        `of ${size}`,
        peers.map((peer, i) => entryAt(i)(peer)),
      );
    }
  }
  add('public_key', 1, 'bad key', [badKey()]);
  if (isBrief) return requests;

  reduce(0, abi.MAX_WIDE_BYTES);
  add('reduce_scalar', 1, 'wiped seed', [{ status: abi.SECRET_OUT_OF_RANGE }], {
    message: '00'.repeat(scalarBytes + Math.ceil(scalarBytes / 2)),
  });
  hash('derive_nonce', 2, abi.MAX_SEED_BYTES);
  // A piece in the middle of a message, after 1,024 bytes.
  hash('hash', 0, abi.PIECE_BYTES, { hashState: `${toHex(random(32))}0004000000000000` });
  add('shared_secret', 0, 'bad key', [badKey(good.at(-1))]);
  add('multiply_point', 1, 'bad key', [badKey(good.at(-1))]);
  add('sign', 0, 'bad key', [badKey()], { digest, nonce: scalar() });
  add('sign', 0, 'bad nonce', [{ ...key(), status: abi.NONCE_REJECTED }], {
    digest,
    nonce: tooLarge(),
  });
  bad.forEach((peer, i) => void add('shared_secret', 0, `refusal ${i}`, [key(peer)]));
  const everyPeer = Array.from(
    { length: abi.MAX_BATCH },
    (_, i) => bad[i] ?? good[i % good.length],
  );
  add('shared_secrets', 0, 'with every refusal', everyPeer.map(key));
  return requests;
}

export function secretRequests(curve: string, scope?: Scope): Request[] {
  return allRequests(curve, scope).filter(({ operation }) => !isPublic(operation));
}

/** Whole calls of the package, through which a key's taint must reach the end. */
export function jobRequests(curve: string): Request[] {
  const { entries } = allRequests(curve, { isBrief: true }).find(
    ({ label }) => label === 'shared_secret 0',
  );
  return [
    { label: 'deriveBytes', job: 'deriveBytes', operation: 'hash', argument: 1, entries },
    { label: 'open', job: 'open', operation: 'hash', argument: 1, entries },
    { label: 'signMessage', job: 'signMessage', operation: 'sign', argument: 0, entries },
  ];
}
