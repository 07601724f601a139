// Choosing among a curve's backends.

import type { Cause } from '../base/errors.ts';
import { CurveError } from '../base/errors.ts';
import { BACKENDS } from '../generated/backends.ts';
import type { Loader, Opened } from './backend.ts';

export function runs(loader: Loader<Opened>): boolean {
  return typeof loader.load() !== 'string';
}

/** If none runs, the error gives each distinct cause. */
export function firstThatRuns<Kind extends Opened>(
  loaders: readonly Loader<Kind>[],
  forBatches?: boolean,
): Kind {
  const causes = new Set<Cause>();
  for (const loader of loaders) {
    const outcome = loader.load(forBatches);
    if (typeof outcome !== 'string') return outcome;
    causes.add(outcome);
  }
  throw new CurveError('BACKEND_UNAVAILABLE', [...causes].reverse().join('. '));
}

/**
 * The first of some loaders that runs. A faster one may have failed for a passing reason, such as a
 * shortage of file descriptors, so the choice is made again after 1,024 calls, 2,048 more, and so on.
 */
export class Choice<Kind extends Opened> {
  private readonly loaders: readonly Loader<Kind>[];
  private chosen: Kind | undefined;
  private isReadyForBatches = false;
  private callsLeft = 0;
  private interval = 1024;

  constructor(loaders: readonly Loader<Kind>[]) {
    this.loaders = loaders;
  }

  backend(): Kind {
    if (this.callsLeft-- <= 0 || !this.chosen?.isSound) {
      this.renew();
      this.callsLeft = this.interval;
      this.interval = Math.min(2 * this.interval, 2 ** 29);
    }
    return this.chosen as Kind;
  }

  batchBackend(): Kind {
    const backend = this.backend();
    return this.isReadyForBatches ? backend : this.renew(true);
  }

  renew(forBatches = false): Kind {
    this.chosen = firstThatRuns(this.loaders, forBatches);
    this.isReadyForBatches = forBatches;
    return this.chosen;
  }

  /** Compiles it without blocking. */
  async prepare(): Promise<void> {
    for (const loader of this.loaders) {
      // A failure here happens again in `load`, which reports it.
      await loader.prepare?.().catch(() => {});
      if (runs(loader)) break;
    }
    this.renew();
  }
}

/** A loader named only 'native' stands for every native backend. */
export function loadersNamed<Kind extends Opened>(
  loaders: readonly Loader<Kind>[],
  name: string,
): Loader<Kind>[] {
  if (!['native', 'wasm', ...BACKENDS].includes(name)) {
    const message =
      "There is no such backend: choose 'native', 'wasm' or one that backends() or methods() lists";
    throw new CurveError('BACKEND_UNAVAILABLE', message);
  }
  const named = loaders.filter(
    (loader) => loader.name.startsWith(name) || name.startsWith(loader.name),
  );
  if (named.length === 0) {
    const entry = name === 'wasm-scalar' ? 'binary-curves/portable' : 'binary-curves';
    throw new CurveError('BACKEND_UNAVAILABLE', `For ${name}, import the curve from '${entry}'`);
  }
  return named;
}
