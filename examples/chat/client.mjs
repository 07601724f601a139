// The page: unlocks its identity, then stays connected. server.mjs bundles it and sets SERVER_KEY.
import { connect } from 'binary-curves/channel';
import { gls254 } from 'binary-curves/gls254';
import { createKey, unlockKey } from './vault.mjs';

const { entry, chat } = document.forms;
const status = document.querySelector('output');
let channel;

function show(line) {
  const item = document.createElement('li');
  item.textContent = line;
  document.querySelector('ul').append(item);
}

async function stayConnected(identity) {
  const options = { identity, peer: Uint8Array.from(SERVER_KEY), context: 'example chat' };
  for (let delay = 250; ; delay = Math.min(2 * delay, 10_000)) {
    try {
      channel = await connect(
        gls254,
        new WebSocket(location.origin.replace('http', 'ws')),
        options,
      );
      delay = 250;
      status.value = 'Connected';
      chat.elements.send.disabled = false;
      for await (const message of channel) show(new TextDecoder().decode(message));
    } catch (error) {
      // Trying again helps with a lost connection, and not with a stranger's key.
      if (error.code !== 'CHANNEL_CLOSED' && error.name !== 'TimeoutError') throw error;
    } finally {
      chat.elements.send.disabled = true;
    }
    status.value = 'Reconnecting';
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}

function report({ message }) {
  status.value = message;
}

entry.onsubmit = async (event) => {
  event.preventDefault();
  const getKey = event.submitter.name === 'create' ? createKey : unlockKey;
  entry.hidden = true;
  await getKey(entry.elements.passphrase.value).then(stayConnected).catch(report);
  entry.hidden = false;
};

chat.onsubmit = (event) => {
  event.preventDefault();
  channel.send(chat.elements.line.value).then(() => chat.reset(), report);
};
