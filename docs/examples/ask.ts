// Asks the agent in a tmux pane, and prints its whole reply.
//   npm ci && npm run build && node dist/ask.js %3 'run the tests'
import createClient from "openapi-fetch";
import type { paths } from "./panesense.js";

const client = createClient<paths>({
  baseUrl: process.env.PANESENSE_URL ?? "http://127.0.0.1:7263",
  headers: { Authorization: `Bearer ${process.env.PANESENSE_TOKEN ?? ""}` },
});

async function ask(pane: string, prompt: string): Promise<string> {
  const { data: turn, error } = await client.POST("/sessions/{id}/ask", {
    // Node's fetch gives up on a reply after 5 minutes.
    params: { path: { id: `tmux:${pane.replace("%", "")}` }, query: { wait: "290s" } },
    body: { prompt },
  });
  if (error) throw new Error(error.detail);
  if (turn.wait !== "matched" || turn.result !== "success") {
    throw new Error(`no answer: wait ${String(turn.wait)}, result ${turn.result}`);
  }
  if (turn.continues) throw new Error("no answer: the agent goes on by itself; look at its pane");
  if (turn.response_truncated) throw new Error("no answer: some of the reply is missing; see panesense hooks --help");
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
