// From what the caller passed to the content of a key file, through any hex or base64 around it.
import type { Hold } from '../../base/secrets.ts';
import { base64Value, decodeBase64, decodeHex } from '../digits.ts';
import { type Jwk, MAX_JWK_LENGTH } from '../jwk.ts';
import { malformed } from '../refusals.ts';
import { SSH_ECDSA } from '../ssh.ts';
import type { Block } from './blocks.ts';
import { derBlocks, startsAsDer } from './der-blocks.ts';
import { hexDigits } from './hex-text.ts';
import { fileOf, isJwkObject, type KeyData } from './input.ts';
import { base64Digits, toAscii, undoEscapes } from './layout.ts';
import { pemBlocks } from './pem-blocks.ts';
import { codeOf, contains, hasAt, isAmong, isBlank } from './scan.ts';
import { whyUnreadable } from './unreadable.ts';

export type Content =
  | { form: 'blocks'; blocks: Block[] }
  | { form: 'jwk'; jwk: Jwk }
  | { form: 'ssh'; type: string; blob: Uint8Array };

/** A Kubernetes secret adds a layer of base64 to a key that may have one already. */
const MAX_LAYERS = 2;
const MAX_SSH_TYPE_LENGTH = 64;
const FOREIGN_SSH_TYPES = ['ssh-rsa', 'ssh-dss', 'ssh-ed25519'];

/** The content is made of views of what `hold` will wipe. */
export function unwrap(data: KeyData, hold: Hold): Content {
  if (isJwkObject(data)) return { form: 'jwk', jwk: onlyKey(data as object) };
  const { file, isText } = fileOf(data, hold);
  const content = (isText ? openText : openBytes)(file, MAX_LAYERS, hold);
  if (content) return content;
  throw malformed(whyUnreadable(file, isText, hold));
}

/** DER is decided first: a certificate's extension may hold PEM text, which is not its key. */
function openBytes(file: Uint8Array, layers: number, hold: Hold): Content | undefined {
  if (startsAsDer(file)) return { form: 'blocks', blocks: derBlocks(file) };
  return openText(file, layers, hold);
}

function openText(file: Uint8Array, layers: number, hold: Hold): Content | undefined {
  const ascii = toAscii(file, hold);
  const text = undoEscapes(ascii, hold);
  const blocks = pemBlocks(file, text, hold);
  if (blocks.length > 0) return { form: 'blocks', blocks };
  if (contains(ascii, '"kty"')) return { form: 'jwk', jwk: onlyKey(parseJson(ascii)) };
  const ssh = findSshKey(text);
  if (ssh || layers === 0) return ssh;
  const hex = hexDigits(text, hold);
  const inner = hex ? decodeHex(hex) : decodeBase64(base64Digits(text, hold));
  return inner && openBytes(hold(inner), layers - 1, hold);
}

function parseJson(text: Uint8Array): object {
  const json = text.subarray(text.indexOf(codeOf('{')), text.lastIndexOf(codeOf('}')) + 1);
  if (json.length > MAX_JWK_LENGTH) throw malformed('its JSON is over 64 KiB; pass the JWK alone');
  try {
    return Object(JSON.parse(new TextDecoder().decode(json)));
  } catch (error) {
    if ((error as Error).name !== 'SyntaxError') throw error;
    // The engine's own message quotes the text.
    throw malformed('it looks like a JWK, but is not one JSON object; copy one whole key');
  }
}

function onlyKey(json: Jwk & { keys?: unknown }): Jwk {
  if (!Array.isArray(json.keys)) return json;
  if (json.keys.length === 1) return json.keys[0] ?? {};
  throw malformed(`it is a JWK Set of ${json.keys.length} keys; pass the one you mean`);
}

/** The first line of authorized_keys: a type, and then base64 that starts with a short length. */
function findSshKey(text: Uint8Array): Content | undefined {
  for (let start = 1; start < text.length; start++) {
    if (!isBlank(text[start - 1]) || !hasAt(text, start, 'AAAA')) continue;
    const word = wordBefore(text, start);
    const isForeign = FOREIGN_SSH_TYPES.some((type) => hasAt(word, 0, type));
    if (!isForeign && !hasAt(word, 0, SSH_ECDSA)) continue;
    let end = start;
    while (base64Value(text[end] ?? 0) >= 0) end++;
    const blob = decodeBase64(text.subarray(start, end)) ?? new Uint8Array();
    return { form: 'ssh', type: new TextDecoder().decode(word), blob };
  }
  return undefined;
}

function wordBefore(text: Uint8Array, at: number): Uint8Array {
  let end = at;
  while (isBlank(text[end - 1])) end--;
  const isInWord = (code = 0) => base64Value(code) >= 0 || isAmong(code, '.');
  let start = end;
  while (start > end - MAX_SSH_TYPE_LENGTH && isInWord(text[start - 1])) start--;
  return text.subarray(start, end);
}
