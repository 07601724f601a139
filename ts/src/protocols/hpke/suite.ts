// A curve's one suite for `seal` and `open`: base mode, HKDF-SHA256 and AES-256-GCM.

import { byteLength, copyBytes } from '../../base/arguments.ts';
import { areEqual, type Hold } from '../../base/secrets.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { KEY_BYTES, NONCE_BYTES } from '../../host/aes-gcm.ts';
import { type DhGroup, type Dhkem, dhkem } from './dhkem.ts';
import { groupOf } from './group.ts';
import { labelledKdf, NOTHING } from './kdf.ts';

const HKDF_SHA256 = 1;
const AES_256_GCM = 2;
const MODE_BASE = 0;

export interface Suite extends Dhkem {
  readonly group: DhGroup;
  /** RFC 9180, section 5.1, as far as one message needs it. */
  keySchedule(sharedSecret: Uint8Array, info: Uint8Array, hold: Hold): { key: Bytes; nonce: Bytes };
}

function createSuite(group: DhGroup): Suite {
  const { extractor, expander } = labelledKdf('HPKE', group.kemId, HKDF_SHA256, AES_256_GCM);
  const extractSecret = extractor('secret');
  const expandKey = expander('key', KEY_BYTES);
  const expandNonce = expander('base_nonce', NONCE_BYTES);
  const hashInfo = extractor('info_hash');
  const start = Uint8Array.of(MODE_BASE, ...extractor('psk_id_hash')(group, NOTHING, NOTHING));

  // A program mostly has one info, so the last is remembered with its hash.
  let last: { info: Bytes; hash: Bytes } | undefined;
  function infoHash(given: Uint8Array): Bytes {
    if (last?.info.length !== byteLength(given) || !areEqual(last.info, given)) {
      const info = copyBytes(given);
      last = { info, hash: hashInfo(group, NOTHING, info) };
    }
    return last.hash;
  }

  return {
    ...dhkem(group),
    group,
    keySchedule(sharedSecret, info, hold) {
      const hash = infoHash(info);
      const secret = hold(extractSecret(group, sharedSecret, NOTHING));
      return {
        key: hold(expandKey(group, secret, start, hash)),
        nonce: hold(expandNonce(group, secret, start, hash)),
      };
    },
  };
}

const suites = /* @__PURE__ */ new WeakMap<Curve, Suite>();

export function suiteOf(curve: Curve): Suite {
  let suite = suites.get(curve);
  if (!suite) {
    suite = createSuite(groupOf(curve));
    suites.set(curve, suite);
  }
  return suite;
}
