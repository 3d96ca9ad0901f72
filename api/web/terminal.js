// The open pane's own screen, for what a verdict leaves out: menus, help, and the output of commands.
import { changedNow } from "./changes.js";
import { get, sessionPath } from "./client.js";
import { pause } from "./clock.js";
import { byId, say } from "./dom.js";
import { drawRows } from "./screen.js";

const captureEvery = 700; // ms

let occasion; // the pane, and whether it called for its screen, when the choice was last made for the person
let watching; // { id } while that pane's screen is on show

function callsForScreen({ turn, verdict: { dialog, surface, turn: { phase } } }) {
  if (dialog) return dialog.options.length === 0 || ["menu", "setup", "form"].includes(dialog.kind);
  return surface.overlay !== "none" || phase === "unknown" || (phase === "ready" && turn?.result === "command");
}

async function keepCapturing(mine) {
  for (let drawn; watching === mine; await pause(captureEvery)) {
    if (document.hidden) continue;
    const screen = await get(`${sessionPath(mine.id)}/screen?styles=true&history=true`, AbortSignal.timeout(5000)).catch(() => undefined);
    if (watching !== mine) return;
    say(byId("terminal-problem"), !screen && "The screen cannot be read now.");
    if (!screen || JSON.stringify(screen) === drawn) continue;
    const terminal = byId("terminal");
    const isAtEnd = terminal.scrollTop + terminal.clientHeight >= terminal.scrollHeight - 2;
    drawRows(terminal, screen.rows ?? [], false); // always dark, since a guess would change from screen to screen
    if (isAtEnd) terminal.scrollTop = terminal.scrollHeight;
    drawn = JSON.stringify(screen);
  }
}

// drawTerminal takes the open pane, or nothing.
export function drawTerminal(pane) {
  const session = pane && !pane.closed && pane.session.origin !== "push" ? pane.session : undefined;
  const isCalledFor = Boolean(session && callsForScreen(session));
  if (occasion !== `${session?.id} ${isCalledFor}`) byId(isCalledFor ? "show-screen" : "show-turn").checked = true;
  occasion = `${session?.id} ${isCalledFor}`;
  const id = byId("show-screen").checked ? session.id : undefined;
  byId("now-choice").hidden = !session;
  byId("now").hidden = Boolean(id);
  byId("terminal").hidden = !id;
  if (id === watching?.id) return;
  byId("terminal").replaceChildren();
  say(byId("terminal-problem"), "");
  watching = id && { id };
  if (id) keepCapturing(watching);
}

export function startTerminal() {
  byId("now-choice").onchange = changedNow;
}
