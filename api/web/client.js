// Calls to the server, with the token if it has one.
import { changed } from "./changes.js";
import { byId, say } from "./dom.js";

// Refusal is the server's own answer. After any other error, nobody knows whether the request arrived.
export class Refusal extends Error {
  constructor(status, { detail, reason, step }) {
    super(detail);
    Object.assign(this, { status, reason, step });
  }
}

let unlocking;
let hasWorked = false; // whether the server has taken the token that the tab has now

export const isLocked = () => Boolean(unlocking);
export const hasToken = () => Boolean(sessionStorage.token);

// askForToken shows the form. Calls that are refused together share one answer.
function askForToken() {
  unlocking ??= new Promise((resolve) => {
    const form = byId("sign-in");
    const refusal = hasWorked ? "The server no longer takes this tab's token. It may have restarted with a new one." : "The server refused that token.";
    say(byId("refused"), hasToken() && refusal);
    form.hidden = false;
    byId("token").focus();
    form.onsubmit = (event) => {
      event.preventDefault();
      sessionStorage.token = byId("token").value.trim().replace(/^Bearer\s+/i, "");
      form.reset();
      form.hidden = true;
      [unlocking, hasWorked] = [undefined, false];
      resolve();
    };
  });
  changed();
  return unlocking;
}

// errorOf tells the server's own problem from a proxy's page, such as a 504 for a request that did arrive.
async function errorOf(reply) {
  const problem = await reply.json().catch(() => undefined);
  const isOwn = problem?.detail && problem.status === reply.status && ![502, 504].includes(reply.status);
  return isOwn ? new Refusal(reply.status, problem) : new Error(`something between this page and the server answered ${reply.status}`);
}

// call returns a reply that is ok. Its errors are in plain words.
export async function call(path, options = {}) {
  for (;;) {
    // A header holds bytes, so the token goes as those of its UTF-8.
    const token = String.fromCharCode(...new TextEncoder().encode(sessionStorage.token ?? ""));
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const reply = await fetch(path, { ...options, headers }).catch((cause) => {
      throw new Error("the server did not answer", { cause });
    });
    hasWorked ||= reply.ok;
    if (reply.ok) return reply;
    if (reply.status !== 401) throw await errorOf(reply);
    await askForToken();
  }
}

export const sessionPath = (id) => `sessions/${encodeURIComponent(id)}`;

export const turnPath = (id, turnID) => `${sessionPath(id)}/turns/${encodeURIComponent(turnID)}`;

export const get = async (path, signal) => (await call(path, { signal })).json();

// post sends JSON to a route that types, and gives up on a server that hangs.
export async function post(path, body, headers) {
  const options = { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(30_000) };
  return (await call(path, { ...options, headers: { "Content-Type": "application/json", ...headers } })).json();
}

// events yields [name, data] until the stream ends or the controller stops it. EventSource cannot send a token.
export async function* events(controller) {
  const longestSilence = 20_000; // the server writes at least every 15 s
  const reply = await call("events", { signal: controller.signal });
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  yield ["open"];
  for (let pending = ""; ; ) {
    const watchdog = setTimeout(() => controller.abort(), longestSilence);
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
