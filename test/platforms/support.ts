import {
  createECDH,
  createHash,
  createPrivateKey,
  createPublicKey,
  hkdfSync,
  verify,
} from 'node:crypto';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { open } from '../../dist/node/entries/hpke.js';
import { mqv } from '../../dist/node/entries/mqv.js';
import { certificatePublicKey } from '../../dist/node/entries/zigbee.js';
import { k283 } from '../../dist/node/index.js';
import { runnableArchs } from '../../ts/tools/build/archs.ts';
import { runToEnd } from '../../ts/tools/system/programs.ts';
import { MESSAGE, toHex } from '../support/answer.js';
import { findCurrentNode } from '../support/machines.ts';

export const { scratch, tarball, app, cases, backends } = inject('installed');

export const FULL = process.env.PLATFORMS === 'full';

export const NODE_CURRENT = findCurrentNode();

const fastest = (await runnableArchs()).find(({ backend }) => backends.includes(backend));

/** The default backend where the addon loads. */
export const NATIVE = fastest.name === 'portable' ? 'wasm-simd' : fastest.backend;

export function runtimeFile(path: string): string {
  return join(import.meta.dirname, 'node_modules', path);
}

/** The programs are in packages named for the platform, since no install script has linked them. */
const { platform, arch } = process;
export const BUN = runtimeFile(
  `@oven/bun-${platform}-${arch === 'arm64' ? 'aarch64' : arch}/bin/bun`,
);
export const DENO = runtimeFile(
  `@deno/${platform}-${arch}${platform === 'linux' ? '-glibc' : ''}/deno`,
);

const QUIET = { NO_COLOR: '1', DO_NOT_TRACK: '1', BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0' };

/** Runs a program in the installed app, and rejects unless it exits with 0. */
export function run(program: string, args: string[], { cwd = app, env = {} } = {}) {
  return runToEnd(program, args, { cwd, env: { ...QUIET, ...env } });
}

/** The JSON that a program prints. It must print no warning. */
export async function reportOf(program: string, args: string[], options = {}) {
  const { stdout, stderr } = await run(program, args, options);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

/** Checks what answer.js's `exchangeKeys` reports against node:crypto and the vectors. */
export function expectExchange(report, backend: string) {
  expect(report).toMatchObject({ backend, answers: cases.map(({ expected }) => expected) });
  const ecdh = createECDH('sect283k1');
  ecdh.setPrivateKey(report.fresh.secretKey, 'hex');
  const shared = ecdh.computeSecret(report.fresh.peer, 'hex');
  expect(report.fresh.shared).toBe(shared.toString('hex'));
  const derived = Buffer.from(hkdfSync('sha256', shared, '', 'x', 32));
  expect(report.fresh.derived).toBe(derived.toString('hex'));
}

/**
 * The same for fixtures/use-all.js. Where node:crypto has no such protocol, the checkout's own build
 * answers, which the unit tests hold to published vectors.
 */
export async function expectEverything(report, backend: string) {
  expectExchange(report, backend);
  const { shared } = report.fresh;
  const { ecdsa, hpke, keys, nodeCompat, zigbee } = report.entries;
  const bytes = (hex: string) => Buffer.from(hex, 'hex');
  const [secretKey, peer] = [bytes(report.fresh.secretKey), bytes(report.fresh.peer)];

  for (const { signature } of [ecdsa, nodeCompat]) {
    expect(verify('sha256', bytes(MESSAGE), createPublicKey(keys.pem), bytes(signature))).toBe(
      true,
    );
  }
  const decrypted = createPrivateKey({ key: keys.encrypted, passphrase: 'pässword' });
  expect(decrypted.equals(createPrivateKey(keys.pem))).toBe(true);
  expect(toHex(await open(k283, secretKey, bytes(hpke.sealed), { info: 'x' }))).toBe(MESSAGE);

  const ours = { secretKey, ephemeralSecretKey: secretKey };
  const agreed = mqv(k283, ours, { publicKey: peer, ephemeralPublicKey: peer });
  const derived = createHash('sha256').update(agreed).update(bytes('00000001')).digest('hex');
  const key = await certificatePublicKey(bytes(zigbee.certificate), k283.getPublicKey(secretKey));
  expect(report.entries).toEqual({
    isOneCurve: true,
    algorithms: shared,
    channel: { peer: toHex(k283.getPublicKey(secretKey)), received: [MESSAGE] },
    ecdsa: { ...ecdsa, verifies: true },
    group: shared,
    hpke: { ...hpke, opened: MESSAGE },
    keys: { ...keys, isOneCurve: true, read: report.fresh.secretKey },
    mqv: { secret: toHex(agreed), derived },
    nodeCompat: { ...nodeCompat, secret: shared },
    portable: { backend: 'wasm-scalar', secret: shared },
    webcrypto: shared,
    zigbee: { ...zigbee, key: toHex(key) },
  });
}
