// Asks the agent in a tmux pane, and prints its whole reply.
//   npm ci && npm run build && node dist/ask.js %3 'run the tests'
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./panesense.js";

const client = createClient<paths>({
  baseUrl: process.env.PANESENSE_URL ?? "http://127.0.0.1:7263",
  headers: { Authorization: `Bearer ${process.env.PANESENSE_TOKEN ?? ""}` },
});

// Node's fetch gives up after 5 minutes without headers, so a longer turn takes several calls.
const WAIT = "4m";
const MOST_CALLS = 15;

async function awaitTurn(pane: string, prompt: string): Promise<components["schemas"]["TurnReply"]> {
  const params = {
    path: { id: `tmux:${pane.replace("%", "")}` },
    query: { wait: WAIT },
    header: { "Idempotency-Key": randomUUID() }, // a repeat waits for the same turn, and types nothing
  };
  for (let calls = 1; ; calls++) {
    const { data: turn, error } = await client.POST("/sessions/{id}/ask", { params, body: { prompt } });
    if (error) throw new Error(error.detail);
    if (turn.wait !== "timeout" || calls === MOST_CALLS) return turn;
  }
}

async function ask(pane: string, prompt: string): Promise<string> {
  const turn = await awaitTurn(pane, prompt);
  if (turn.wait !== "matched" || turn.result !== "success") {
    throw new Error(`no answer: wait ${String(turn.wait)}, result ${turn.result}`);
  }
  if (turn.continues) throw new Error("no answer: the agent goes on by itself; look at its pane");
  if (turn.response_truncated) throw new Error("no answer: some of the reply is missing");
  if (turn.joined_prompts?.length) throw new Error("no answer: the reply may be to someone else's prompt");
  if (turn.response_source === "screen") throw new Error("no answer: the reply was read off the screen");
  return turn.response ?? "";
}

try {
  const [pane, prompt] = process.argv.slice(2);
  if (!pane || !prompt) throw new Error("usage: ask.js PANE PROMPT");
  console.log(await ask(pane, prompt));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
