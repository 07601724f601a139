// The tabs that a job's figures fill.
import type { Job } from '../../../job.ts';
import { rowsOf } from '../../../report/report.ts';
import { paperViews } from './paper-views.ts';
import { speedViews } from './speed-views.ts';
import type { Runs } from './state.ts';
import { headline } from './steps.ts';
import type { View } from './views.ts';

export function viewsOf(job: Job, { node, browser }: Runs, hasFile: boolean): View[] {
  if (job.suite === 'papers') return paperViews(rowsOf({ node, browser }), hasFile);
  const shown = node && { ...node, results: headline(node.results, job.curves) };
  return speedViews(rowsOf({ node: shown, browser }), hasFile);
}
