// Finds the encrypted key of a file.
import { withSecrets } from '../../base/secrets.ts';
import { type LockedKey, readEncrypted } from '../pbes2.ts';
import { malformed } from '../refusals.ts';
import { distinctBlocks } from './blocks.ts';
import { unwrap } from './content.ts';
import type { KeyData } from './input.ts';

export function readLocked(data: KeyData): LockedKey {
  return withSecrets((hold) => {
    const content = unwrap(data, hold);
    const blocks = content.form === 'blocks' ? content.blocks : [];
    const [block, second] = distinctBlocks(blocks, 'encrypted', 1);
    if (second) throw malformed('it holds several encrypted keys; pass only the one you mean');
    if (block) return readEncrypted(block.parse());
    // This throws if the key is encrypted in another way.
    blocks.find(({ kind }) => kind === 'private')?.parse();
    throw malformed('it holds no encrypted key; pass it to importKey as it is');
  });
}
