// Times a shared secret on each backend that this machine can run, and checks that they agree.
// In a project that has installed binary-curves, or in a built checkout:
//   node examples/native-vs-wasm/main.mjs [CURVE]
import { getCurve } from 'binary-curves';

const ROUNDS = 20;
const CALLS = 100;

/** The quickest round, since other work on the machine can only add time. */
function microsecondsFor(call) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    for (let i = 0; i < CALLS; i++) call();
    return performance.now() - start;
  });
  return (1000 * Math.min(...rounds)) / CALLS;
}

const curve = getCurve(process.argv[2] ?? 'gls254');
const [alice, bob] = [curve.keygen(), curve.keygen()];
const bobsSecret = curve.getSharedSecret(bob.secretKey, alice.publicKey);
console.log(`${curve.name} uses ${curve.backend()} unless told otherwise.`);

for (const name of curve.backends()) {
  const pinned = curve.withBackend(name);
  const exchange = () => pinned.getSharedSecret(alice.secretKey, bob.publicKey);
  if (!Buffer.from(exchange()).equals(bobsSecret)) throw new Error(`${name} gives another secret`);
  console.log(`${name.padEnd(16)}${microsecondsFor(exchange).toFixed(1).padStart(8)} µs`);
}

try {
  curve.withBackend('native');
} catch (error) {
  console.log(`No native backend: ${error.message}`);
}
