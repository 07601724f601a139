// Draws the key exchange section from its state.
import { bytesToHex } from '@noble/hashes/utils.js';
import { LONGEST_MESSAGE } from '../../messages.ts';
import { byId, element, type Notice, notify, setText, setValue } from '../dom.ts';
import { whenChanged } from '../store.ts';
import {
  canSend,
  type Entry,
  type ExchangeProgress,
  type ExchangeState,
  excessOf,
  isSending,
} from './state.ts';

const NO_ENTRIES: readonly Entry[] = [];
const AUTHORS: Record<Entry['kind'], string> = {
  pending: 'Sending…',
  sent: 'You',
  failed: 'Not answered',
  overheard: 'The man in the middle read',
  received: 'Server',
};

function hex(bytes: Uint8Array | undefined): string {
  return bytes ? bytesToHex(bytes) : '';
}

function inGroups(fingerprint = ''): string {
  return fingerprint.replace(/(.{4})(?!$)/g, '$1 ');
}

function noticeOf(exchange: ExchangeProgress): Notice {
  if (exchange.phase === 'starting')
    return { tone: 'plain', title: 'Exchanging keys…', detail: '' };
  if (exchange.phase === 'failed') {
    return { tone: 'bad', title: 'The exchange failed.', detail: exchange.detail };
  }
  const { verdict, trouble } = exchange;
  if (!trouble || !verdict.canSend) return verdict;
  const advice = trouble.isForgotten ? 'Press “New keys”.' : 'Send it again, or press “New keys”.';
  const title = trouble.isForgotten
    ? 'These keys are of no more use.'
    : 'The message got no reply.';
  return { tone: 'bad', title, detail: `${trouble.detail} ${advice}` };
}

function drawParties({ exchange, hasIntruder }: ExchangeState): void {
  const open = exchange.phase === 'open' ? exchange : undefined;
  const { curve, publicKey, identityKey, peer } = open?.handshake ?? {};
  const fields = {
    'own-backend': curve?.backend() ?? '',
    'own-key': hex(publicKey),
    identity: hex(identityKey),
    'own-fingerprint': open ? inGroups(open.verdict.keys?.fingerprint ?? 'none') : '',
    'intruder-browser': inGroups(peer?.intruder?.towardsBrowser),
    'intruder-server': inGroups(peer?.intruder?.towardsServer),
    'peer-backend': peer?.implementation ?? '',
    signature: hex(peer?.signature),
    'peer-fingerprint': open?.trouble?.isForgotten ? 'none' : inGroups(peer?.fingerprint),
  };
  for (const [id, text] of Object.entries(fields)) setText(byId(id), text);

  const box = byId<HTMLTextAreaElement>('peer-key');
  setValue(box, open?.received ?? '');
  box.disabled = !open;
  box.ariaInvalid = String(open?.verdict.tone === 'bad');
  byId<HTMLFieldSetElement>('tamper').disabled = !open;
  byId('intruder').hidden = !hasIntruder;
}

/** The reason for a refused paste stands under its box: on a phone the usual place is off screen. */
function drawVerdict({ exchange, pasted }: ExchangeState): void {
  const notice = noticeOf(exchange);
  const isRefused = pasted !== undefined && byId('peer-key').ariaInvalid === 'true';
  const [verdict, above] = [byId('verdict'), byId(isRefused ? 'peer-key' : 'switches')];
  if (above.nextElementSibling !== verdict) above.after(verdict);
  byId('parties').dataset.tone = notice.tone;
  notify(verdict, notice);
}

const entryElements = new WeakMap<Entry, HTMLElement>();

function entryElement(entry: Entry): HTMLElement {
  const { kind, text, ciphertext } = entry;
  const made =
    entryElements.get(entry) ??
    element(
      'li',
      { className: kind },
      element('b', {}, AUTHORS[kind]),
      element('p', {}, text),
      ciphertext ? element('code', { title: 'As it travelled' }, ciphertext) : '',
    );
  entryElements.set(entry, made);
  return made;
}

/** Old entries stay in place, or a screen reader would read them all again. */
const drawLog = whenChanged((entries: readonly Entry[]) => {
  const log = byId('log');
  const items = entries.map(entryElement);
  for (const old of [...log.children]) if (!items.includes(old as HTMLElement)) old.remove();
  for (const [i, item] of items.entries()) {
    if (!item.isConnected) log.insertBefore(item, log.children[i] ?? null);
  }
  log.scrollTop = log.scrollHeight;
  // The log pushes the composer down, and the newest entry is just above that.
  if (items.length > 0) byId('composer').scrollIntoView({ block: 'nearest' });
});

function drawComposer(state: ExchangeState): void {
  const message = byId<HTMLInputElement>('message');
  const excess = excessOf(state.draft);
  setValue(message, state.draft);
  message.readOnly = isSending(state.exchange);
  message.ariaInvalid = String(excess > 0);
  const complaint = `A message holds ${LONGEST_MESSAGE} characters, and this has ${excess} more.`;
  setText(byId('too-long'), excess > 0 ? complaint : '');
  // Not `disabled`, which would take the focus from whoever just pressed it.
  byId('send').ariaDisabled = String(!canSend(state));
}

export function draw(state: ExchangeState): void {
  const { curve, hasIntruder, checksSignature, exchange } = state;
  setValue(byId<HTMLSelectElement>('curve'), curve.name);
  byId<HTMLInputElement>('has-intruder').checked = hasIntruder;
  byId<HTMLInputElement>('checks-signature').checked = checksSignature;
  drawParties(state);

  drawVerdict(state);
  drawComposer(state);
  drawLog(exchange.phase === 'open' ? exchange.log : NO_ENTRIES);
}
