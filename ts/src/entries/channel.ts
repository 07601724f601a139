// `binary-curves/channel`: an encrypted, authenticated channel over a socket or a pair of streams.
export { accept, connect } from '../protocols/channel/establish.ts';
export type {
  AcceptOptions,
  Channel,
  ConnectOptions,
  Transport,
} from '../protocols/channel/types.ts';
