// Calls to the page's own server. Every way that one can fail ends in an error that names it.

/** How long a benchmark waits for a sign of life. A busy server is silent for a whole pass. */
export const PATIENCE_SECONDS = 30;

const HOST = HAS_SERVER ? 'The server' : 'The site';

export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function unreachable(): Error {
  const question = HAS_SERVER ? 'Is “npm run page” still running?' : 'Is the network up?';
  return new Error(`${HOST} does not answer. ${question}`);
}

/** Browsers word a broken connection in their own ways, and wait on a silent one for ever. */
export function overNetwork<T>(step: Promise<T>, seconds: number): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error(`${HOST} did not answer within ${seconds} seconds.`));
    const timer = setTimeout(giveUp, 1000 * seconds);
    step.then(resolve, () => reject(unreachable())).finally(() => clearTimeout(timer));
  });
}

function parse<T>(text: string): T | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

function parseAnswer<T>(text: string): T {
  const answer = parse<T>(text);
  if (!answer) throw new Error('The answer is not from “npm run page”. Is a proxy in the way?');
  return answer;
}

/** A GET, or with a body a POST. */
async function request(
  path: string,
  body: object | undefined,
  signal: AbortSignal,
  seconds: number,
): Promise<Response> {
  const headers = { 'content-type': 'application/json' };
  const post = body && { method: 'POST', headers, body: JSON.stringify(body) };
  const response = await overNetwork(fetch(`api/${path}`, { ...post, signal }), seconds);
  if (response.ok) return response;
  const { status } = response;
  const { message } = parse<Error>(await overNetwork(response.text(), seconds)) ?? {};
  if (typeof message === 'string') throw new Refusal(status, message);
  throw new Error(`The server answered with status ${status}.`);
}

export async function ask<T>(
  path: string,
  body: object | undefined,
  signal: AbortSignal,
  seconds = 10,
): Promise<T> {
  const response = await request(path, body, signal, seconds);
  return parseAnswer<T>(await overNetwork(response.text(), seconds));
}

/** A POST that is answered with lines of JSON. */
export async function* stream<T>(
  path: string,
  body: object,
  signal: AbortSignal,
): AsyncGenerator<T> {
  const response = await request(path, body, signal, PATIENCE_SECONDS);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = '';
  while (reader) {
    const { done, value } = await overNetwork(reader.read(), PATIENCE_SECONDS);
    if (done) return;
    const lines = (pending + value).split('\n');
    pending = lines.pop() ?? '';
    for (const line of lines) yield parseAnswer<T>(line);
  }
}
