// The key exchange's controls. Each changes the state, from which ./view.ts draws the section.
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Curve, getCurve, gls254 } from 'binary-curves';
import { ALL_CURVES, curveLabel } from '../../../curves.ts';
import { Refusal } from '../api.ts';
import { byId, element, explain } from '../dom.ts';
import { Store } from '../store.ts';
import { isPublicKey } from './pasted-key.ts';
import { localServer, realServer, withIntruder } from './peer.ts';
import { open, seal } from './session-keys.ts';
import { canSend, type Entry, type ExchangeState, type OpenExchange } from './state.ts';
import { type Handshake, judge, type Verdict } from './verdict.ts';
import { draw } from './view.ts';

const CHECKING: Verdict = { tone: 'plain', title: 'Checking the key…', detail: '' };

/** Each takes the key as it arrived. */
const CORRUPTIONS: Record<string, (key: Uint8Array, curve: Curve) => Uint8Array> = {
  // Some flips give another valid key, so this looks for one that does not.
  'flip-bit'(key, curve) {
    for (;;) {
      const at = 1 + Math.floor(Math.random() * (key.length - 1));
      const flipped = key.map((byte, i) => (i === at ? byte ^ 1 : byte));
      if (!curve.utils.isValidPublicKey(flipped)) return flipped;
    }
  },
  truncate: (key) => key.subarray(0, -1),
  'order-two': (key) => new Uint8Array(key.length).fill(2, 0, 1),
  negate: (key) => key.map((byte, i) => (i === 0 ? byte ^ 1 : byte)),
  'other-key': (_, curve) => curve.keygen().publicKey,
  restore: (key) => key,
};

const store = new Store<ExchangeState>(
  {
    curve: gls254,
    hasIntruder: false,
    checksSignature: true,
    pasted: undefined,
    draft: '',
    exchange: { phase: 'starting' },
    controller: new AbortController(),
  },
  draw,
);

function current(): OpenExchange | undefined {
  const { exchange } = store.state;
  return exchange.phase === 'open' ? exchange : undefined;
}

/** Does nothing if that handshake's exchange is over. */
function amend(handshake: Handshake, change: (now: OpenExchange) => Partial<OpenExchange>): void {
  const now = current();
  if (now?.handshake === handshake) store.update({ exchange: { ...now, ...change(now) } });
}

/** Judges what stands as the server's key. A verdict that later edits have overtaken is dropped. */
async function judgeKey(): Promise<void> {
  const { checksSignature } = store.state;
  const { handshake, received } = current() ?? {};
  if (!handshake || received === undefined) return;
  const verdict = await judge(handshake, received, checksSignature).catch(
    (error): Verdict => ({ tone: 'bad', title: 'The check failed.', detail: explain(error) }),
  );
  if (current()?.received === received && store.state.checksSignature === checksSignature) {
    amend(handshake, () => ({ verdict }));
  }
}

/** Takes the visitor's text, or the bytes of a button, as the server's key. */
async function receive(key: string | Uint8Array): Promise<void> {
  const exchange = current();
  if (!exchange) return;
  const [received, pasted] = typeof key === 'string' ? [key, key] : [bytesToHex(key)];
  store.update({ pasted, exchange: { ...exchange, received } });
  await judgeKey();
  revealVerdict();
}

async function shakeHands({ curve, hasIntruder, controller }: ExchangeState): Promise<Handshake> {
  const server = HAS_SERVER ? await realServer(curve, controller.signal) : localServer(curve);
  const { identityKey, connect } = hasIntruder ? withIntruder(curve, server) : server;
  const own = curve.keygen();
  return { curve, ...own, identityKey, peer: await connect(own.publicKey) };
}

async function start(settings: Partial<ExchangeState> = {}): Promise<void> {
  const controller = new AbortController();
  store.state.controller.abort();
  store.update({ pasted: undefined, ...settings, controller, exchange: { phase: 'starting' } });
  try {
    const handshake = await shakeHands(store.state);
    controller.signal.throwIfAborted();
    const received = store.state.pasted ?? bytesToHex(handshake.peer.publicKey);
    store.update({
      exchange: {
        phase: 'open',
        handshake,
        received,
        verdict: CHECKING,
        trouble: undefined,
        log: [],
      },
    });
    await judgeKey();
  } catch (error) {
    if (controller.signal.aborted) return;
    store.update({ exchange: { phase: 'failed', detail: explain(error) } });
  }
}

async function send(): Promise<void> {
  const { handshake, verdict } = current() ?? {};
  if (!handshake || !verdict?.keys || !canSend(store.state)) return;
  const text = store.state.draft;
  const append = (entry: Entry) => amend(handshake, ({ log }) => ({ log: [...log, entry] }));
  const settle = (outcome: Entry, trouble?: OpenExchange['trouble']) =>
    amend(handshake, ({ log }) => ({
      log: log.map((entry) => (entry.kind === 'pending' ? outcome : entry)),
      trouble,
    }));

  append({ kind: 'pending', text });
  try {
    const sealed = await seal(verdict.keys.toServer, text);
    const reply = await handshake.peer.send(sealed, (text) => append({ kind: 'overheard', text }));
    const answer = await open(verdict.keys.toClient, reply);
    settle({ kind: 'sent', text, ciphertext: sealed.ciphertext });
    append({ kind: 'received', text: answer, ciphertext: reply.ciphertext });
    if (current()?.handshake === handshake) store.update({ draft: '' });
  } catch (error) {
    const isForgotten = error instanceof Refusal && error.status === 404;
    settle({ kind: 'failed', text }, { detail: explain(error), isForgotten });
  }
}

/** A key from elsewhere stays, since a refusal may have named this curve as the one to try. */
function changeCurve(name: string): void {
  const { pasted } = store.state;
  const stays = pasted !== undefined && !current()?.verdict.canSend && isPublicKey(pasted);
  start({ curve: getCurve(name), pasted: stays ? pasted : undefined });
}

/** On a phone it can lie below the control that was pressed. */
function revealVerdict(): void {
  byId('verdict').scrollIntoView({ block: 'nearest' });
}

function listen<T extends HTMLElement>(
  id: string,
  type: string,
  handle: (target: T) => void,
): void {
  byId(id).addEventListener(type, () => handle(byId<T>(id)));
}

export function setUpExchange(): void {
  byId('curve').replaceChildren(
    ...ALL_CURVES.map((value) => element('option', { value }, curveLabel(value))),
  );
  listen<HTMLSelectElement>('curve', 'change', ({ value }) => changeCurve(value));
  listen('new-keys', 'click', () => start());
  listen<HTMLInputElement>('has-intruder', 'change', ({ checked }) =>
    start({ hasIntruder: checked }).then(revealVerdict),
  );
  listen<HTMLInputElement>('checks-signature', 'change', ({ checked }) => {
    store.update({ checksSignature: checked });
    judgeKey();
  });
  listen<HTMLTextAreaElement>('peer-key', 'input', ({ value }) => receive(value));
  for (const [id, corrupt] of Object.entries(CORRUPTIONS)) {
    listen(id, 'click', () => {
      const handshake = current()?.handshake;
      if (handshake) receive(corrupt(handshake.peer.publicKey, handshake.curve));
    });
  }
  listen<HTMLInputElement>('message', 'input', ({ value }) => store.update({ draft: value }));
  byId('composer').addEventListener('submit', (event) => {
    event.preventDefault();
    send();
  });
  store.show();
  start();
}
