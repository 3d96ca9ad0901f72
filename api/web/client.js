// Calls to the server, with the token if it has one.
import { byId } from "./dom.js";

let unlocking;

// askForToken shows the form. Calls that are refused together share one answer.
function askForToken() {
  unlocking ??= new Promise((resolve) => {
    const form = byId("sign-in");
    byId("refused").hidden = !sessionStorage.token;
    form.hidden = false;
    byId("token").focus();
    form.onsubmit = (event) => {
      event.preventDefault();
      sessionStorage.token = byId("token").value.trim();
      form.reset();
      form.hidden = true;
      unlocking = undefined;
      resolve();
    };
  });
  return unlocking;
}

// call returns a reply that is ok, or throws the problem's detail.
export async function call(path, options = {}) {
  for (;;) {
    // A header holds bytes, so the token goes as those of its UTF-8.
    const token = String.fromCharCode(...new TextEncoder().encode(sessionStorage.token ?? ""));
    const reply = await fetch(path, { ...options, headers: token ? { Authorization: `Bearer ${token}` } : {} });
    if (reply.ok) return reply;
    if (reply.status !== 401) {
      const problem = await reply.json().catch(() => ({}));
      throw new Error(problem.detail ?? `the server answered ${reply.status}`);
    }
    await askForToken();
  }
}

// events yields [name, data] until the stream ends. EventSource cannot send a token.
export async function* events() {
  const longestSilence = 40_000; // the server writes at least every 15 s
  const silence = new AbortController();
  const reply = await call("events", { signal: silence.signal });
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  yield ["open"];
  for (let pending = ""; ; ) {
    const watchdog = setTimeout(() => silence.abort(), longestSilence);
    const { value, done } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const messages = (pending + value).split("\n\n");
    pending = messages.pop();
    for (const message of messages) {
      const fields = /^event: (\w+)\ndata: (.*)$/s.exec(message);
      if (fields) yield [fields[1], JSON.parse(fields[2])];
    }
  }
}
