// How runtimes differ in letting other work run.

interface Host {
  navigator?: { userAgent?: string };
  scheduler?: { postTask?(task: () => void): void };
}

export function isWorkerd(): boolean {
  return (globalThis as Host).navigator?.userAgent === 'Cloudflare-Workers';
}

/** Browsers delay a timer by 4 ms, and by a second in a hidden tab. */
export function nextTask(): Promise<void> {
  const { scheduler } = globalThis as Host;
  return new Promise((resolve) =>
    scheduler?.postTask ? scheduler.postTask(resolve) : setTimeout(resolve),
  );
}
