// What a channel does in every runtime. It imports nothing, and channel-server.ts checks the report.

export async function echo(channel) {
  for await (const message of channel) await channel.send(message);
}

/** Past one record, and past what a socket may buffer. */
export const LENGTHS = [0, 1, 65518, 65519, 3 << 20, 7];

/**
 * Talks to `echo`. It waits for no send, and spoils each array as soon as `send` returns. It
 * closes once all has come back.
 */
export async function talk(channel, lengths = LENGTHS) {
  const byteAt = (message, i) => (message + 7 * i + (i >> 8)) & 255;
  const sends = lengths.map((length, message) => {
    const bytes = new Uint8Array(length).map((_, i) => byteAt(message, i));
    const sent = channel.send(bytes);
    bytes.fill(0);
    return sent;
  });
  let intact = 0;
  for await (const bytes of channel) {
    const isRight = bytes.every((byte, i) => byte === byteAt(intact, i));
    if (!isRight || bytes.length !== lengths[intact]) break;
    if (++intact === lengths.length) await channel.close();
  }
  await Promise.all(sends);
  return { id: String(channel.id), intact };
}

/** Talks to channel-server.ts, then takes it for someone else. `open` gives a new transport. */
export async function visit(connect, curve, serverKey, open, lengths = LENGTHS) {
  const { secretKey: identity, publicKey } = curve.keygen();
  const peer = Uint8Array.from(serverKey);
  const report = await talk(await connect(curve, await open(), { identity, peer }), lengths);
  const mistaken = connect(curve, await open(), { identity, peer: publicKey });
  return { ...report, key: String(publicKey), refusal: await mistaken.catch(({ code }) => code) };
}
