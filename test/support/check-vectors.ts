// Runs the vectors on a build in another folder, in a process of its own.
import assert from 'node:assert/strict';
import { casesFor } from './cases.ts';
import { HERE, type Machine, runNode } from './machines.ts';

/** What that folder must hold, by these paths. */
export const VECTOR_SCRIPTS = ['test/support/each-backend.js', 'test/support/answer.js'];

/** Throws unless every one of `backends` gives every answer. */
export async function checkVectors(
  cwd: string,
  curves: readonly string[],
  backends: readonly string[],
  machine: Machine = HERE,
): Promise<void> {
  const cases = casesFor(curves);
  const args = ['test/support/each-backend.js', ...backends];
  const { stdout } = await runNode(machine, args, { cwd, input: JSON.stringify(cases) });
  const expected = cases.map((each) => each.expected);
  assert.deepEqual(
    JSON.parse(stdout),
    Object.fromEntries(backends.map((name) => [name, expected])),
  );
}
