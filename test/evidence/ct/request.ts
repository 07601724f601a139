// One call of the core as plain data, and as the I/O block that asks for it. Bytes are in hex.
import * as abi from '../../../ts/src/generated/abi.ts';
import { fromHex } from '../../support/bytes.ts';

/** One exchange of a batch, or one operand of another operation. */
export interface Entry {
  secretKey?: string;
  publicKey?: string;
  /** The one expected. Outside a batch, the first entry has the call's. */
  status: number;
}

export interface Request {
  label: string;
  /** A member of BcUnit. */
  operation: string;
  /** A call of the package that ends with that operation, where the request is for one. */
  job?: 'deriveBytes' | 'open' | 'signMessage';
  /** Its flag. */
  argument: number;
  entries: Entry[];
  digest?: string;
  nonce?: string;
  /** An integer to reduce, a piece to hash, or a nonce's seed. */
  message?: string;
  hashKey?: string;
  hashState?: string;
  signature?: string;
}

/** Whether the operation is given no secret. */
export function isPublic(operation: string): boolean {
  return ['convert_public_key', 'add_points', 'verify'].includes(operation);
}

export function isBatch(operation: string): boolean {
  return ['public_keys', 'shared_secrets'].includes(operation);
}

export function operationCode(operation: string): number {
  return Reflect.get(abi, `OP_${operation.toUpperCase()}`);
}

export function expectedStatuses({ operation, entries }: Request): number[] {
  return entries.slice(0, isBatch(operation) ? undefined : 1).map(({ status }) => status);
}

export function toBlock(request: Request): Buffer {
  const block = Buffer.alloc(abi.BLOCK_BYTES);
  const put = (offset: number, hex = '') => block.set(fromHex(hex), offset);
  const { operation, argument, entries, message } = request;
  block[abi.BLOCK_OPERATION] = operationCode(operation);
  block[abi.BLOCK_ARGUMENT] = argument;
  block.writeUInt16LE(message === undefined ? entries.length : message.length / 2, abi.BLOCK_COUNT);
  put(abi.BLOCK_DIGEST, request.digest);
  put(abi.BLOCK_NONCE, request.nonce);
  put(abi.BLOCK_MESSAGE, message);
  put(abi.BLOCK_HASH_KEY, request.hashKey);
  put(abi.BLOCK_HASH_STATE, request.hashState);
  put(abi.BLOCK_SIGNATURE, request.signature);
  entries.forEach(({ secretKey, publicKey = '' }, i) => {
    const exchange = abi.BLOCK_EXCHANGES + i * abi.EXCHANGE_BYTES;
    put(exchange + abi.EXCHANGE_SECRET_KEY, secretKey);
    put(exchange + abi.EXCHANGE_PUBLIC_KEY, publicKey);
    block[exchange + abi.EXCHANGE_PUBLIC_KEY_LENGTH] = publicKey.length / 2;
  });
  return block;
}
