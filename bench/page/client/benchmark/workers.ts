// Asks a new Worker one question.
import type { OnProgress, Update } from '../../../job.ts';
import { overNetwork, PATIENCE_SECONDS, unreachable } from '../api.ts';

export async function askWorker<T>(
  script: string,
  question: unknown,
  signal: AbortSignal,
  onProgress?: OnProgress,
): Promise<T> {
  signal.throwIfAborted();
  const worker = new Worker(script, { type: 'module' });
  const hasLoaded = new Promise((resolve) => worker.addEventListener('message', resolve));
  return new Promise<T>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    overNetwork(hasLoaded, PATIENCE_SECONDS).catch(reject);
    // The event has no message when the script could not be fetched.
    worker.onerror = ({ message }) => reject(message ? new Error(message) : unreachable());
    worker.onmessage = ({ data }: MessageEvent<Update<T>>) => {
      if (data.type === 'progress') onProgress?.(data.fraction, data.activity);
      else if (data.type === 'done') resolve(data.value);
      else reject(new Error(data.message));
    };
    worker.postMessage(question);
  }).finally(() => worker.terminate());
}
