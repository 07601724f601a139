// Reports as files: the visitor's download, and on the static site a file for Node's half.
import { curveLabel } from '../../../curves.ts';
import type { Job } from '../../../job.ts';
import { parseNodeRun, REPORT_FORMAT, type Report } from '../../../report/report.ts';
import { element } from '../dom.ts';
import type { Choice } from './choices.ts';
import type { Runs, SavedRun } from './state.ts';
import { viewsOf } from './tabs.ts';

const LARGEST_FILE = 4 * 1024 * 1024;

export function fits({ suite, run }: SavedRun, job: Job): boolean {
  return suite === job.suite && viewsOf(job, { node: run }, true).length > 0;
}

function whyUnfit({ suite, run }: SavedRun, { label, job }: Choice): string {
  const chosen = `and the chosen benchmark is “${label}”`;
  if (suite !== job.suite && suite !== 'speed')
    return `it holds the results of --${suite}, ${chosen}`;
  const ours = run.results.filter(({ kind }) => kind === 'native' || kind === 'wasm');
  const curves = [...new Set(ours.map(({ curve }) => curve))];
  if (
    curves.length === 0 ||
    (suite === job.suite && curves.some((curve) => job.curves.includes(curve)))
  ) {
    return 'it holds nothing that this page charts. Make it again without --filter';
  }
  return `it holds results for ${curves.map(curveLabel).join(', ')}, ${chosen}`;
}

/** Unlike `text()`, a FileReader heeds the byte order mark of Windows PowerShell's UTF-16. */
function readText(picked: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(picked);
  });
}

export async function readSavedRun(picked: File, choice: Choice): Promise<SavedRun> {
  if (picked.size > LARGEST_FILE) throw new Error('it is too large to be a report');
  const file = { name: picked.name, ...parseNodeRun(await readText(picked)) };
  if (!fits(file, choice.job)) throw new Error(whyUnfit(file, choice));
  return file;
}

/** Holds only what was measured here, never a loaded file's rows. */
export function download({ suite }: Job, runs: Runs): void {
  const report: Report = { format: REPORT_FORMAT, suite, ...runs };
  const blob = new Blob([JSON.stringify(report, null, 2)], { type: 'application/json' });
  const href = URL.createObjectURL(blob);
  element('a', { href, download: 'binary-curves-bench.json' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
