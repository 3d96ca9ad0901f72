// Sends a prompt to Claude Code in a tmux pane, and prints that turn's answer.
//   npm ci && npm run build && node dist/ask.js %3 'run the tests'
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./panesense.js";

type Turn = components["schemas"]["TurnReply"];

const client = createClient<paths>({
  baseUrl: process.env.PANESENSE_URL ?? "http://localhost:7263",
  headers: { Authorization: `Bearer ${process.env.PANESENSE_TOKEN ?? ""}` },
});

// A paste keeps line ends from submitting the prompt early, and the pause keeps Enter out of the paste.
async function submit(pane: string, prompt: string, buffer: string): Promise<void> {
  execFileSync("tmux", ["load-buffer", "-b", buffer, "-"], { input: prompt });
  execFileSync("tmux", ["paste-buffer", "-b", buffer, "-d", "-p", "-t", pane]);
  await sleep(300);
  execFileSync("tmux", ["send-keys", "-t", pane, "Enter"]);
}

// Node's fetch gives up on a reply after 5 minutes, so a long turn takes several waits.
async function waitFor(id: string, turn: string): Promise<Turn> {
  for (;;) {
    const { data, error } = await client.GET("/sessions/{id}/turns/{turn}", { params: { path: { id, turn }, query: { wait: "4m" } } });
    if (error) throw new Error(error.detail);
    if (data.wait !== "timeout") return data;
  }
}

async function ask(pane: string, prompt: string): Promise<string> {
  const id = `tmux:${pane.replace("%", "")}`;
  const armed = await client.POST("/sessions/{id}/turns", { params: { path: { id }, query: { wait: "60s" } }, body: { prompt } });
  if (armed.error) throw new Error(armed.error.detail); // never type unless the turn is armed
  await submit(pane, prompt, armed.data.id);
  const turn = await waitFor(id, armed.data.id);
  if (turn.result !== "success") throw new Error(`no answer: wait ${String(turn.wait)}, result ${turn.result}`);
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
