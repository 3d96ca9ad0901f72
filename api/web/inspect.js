// The Inspect view: one capture, and why it reads as it does. The server does all the parsing.
import { call } from "./client.js";
import { server } from "./connection.js";
import { dialogPart } from "./dialog.js";
import { byId, element, fill, say } from "./dom.js";
import { evidenceSentence, weightOf, why } from "./reasons.js";
import { offerReport } from "./report.js";
import { drawLegend, drawScreen, looksLight, signalTag } from "./screen.js";
import { pill, verdictStanding } from "./standing.js";
import { turnParts } from "./verdict.js";

let source; // the latest capture: { name, bytes }, where bytes is a promise
let reading; // stops the request for it

function facts({ agent, can_send: canSend, cannot_send_reason: reason, turn, last_turn: last, input, surface }) {
  const rows = {
    agent,
    can_send: canSend ? "true" : `false (${reason})`,
    "turn.phase": turn.phase,
    "last_turn.result": last.result,
    "input.kind": input.kind + (input.basis.length > 0 ? ` (${input.basis.join(", ")})` : ""),
    "surface.overlay": surface.overlay,
    "surface.mode": surface.mode,
  };
  return element("dl", Object.entries(rows).map(([name, value]) => [element("dt", name), element("dd", value)]));
}

function evidenceItem(evidence) {
  const onclick = () => {
    for (const row of byId("screen").children) {
      if (row.classList.toggle("pointed", row.dataset.row === String(evidence.row))) row.scrollIntoView({ block: "nearest" });
    }
  };
  return element("li", element("button", { onclick }, `Row ${evidence.row}`, signalTag(evidence), element("span.weight", weightOf(evidence)), element("span.quiet", evidenceSentence(evidence))));
}

function draw(verdict) {
  const lightTerminal = byId("light-terminal");
  lightTerminal.checked = looksLight(verdict.screen);
  lightTerminal.onchange = () => drawScreen(byId("screen"), verdict, lightTerminal.checked);
  lightTerminal.onchange();
  fill(byId("summary"), pill(verdictStanding(verdict)), element("p", why(verdict)));
  fill(byId("legend"), drawLegend(verdict));
  const evidence = verdict.evidence.length > 0 && [element("h3", "Evidence"), element("ul.evidence", verdict.evidence.map(evidenceItem))];
  byId("verdict").replaceChildren(element("div.stack", facts(verdict), verdict.dialog && dialogPart(verdict.dialog), turnParts(verdict), evidence));
  byId("reading").hidden = false;
  byId("screen").scrollTop = byId("screen").scrollHeight;
}

function currentQuery() {
  const query = new URLSearchParams({ explain: true, agents: "all" });
  for (const name of ["cols", "rows", "title"]) if (byId(name).value) query.set(name, byId(name).value);
  return query;
}

// inspect clears the last verdict at once, and a slow answer never replaces a later one.
async function inspect(next) {
  source = next;
  reading?.abort();
  const { signal } = (reading = new AbortController());
  const query = currentQuery();
  fill(byId("source"), source.name);
  fill(byId("summary"), element("p.busy", "Reading…"));
  say(byId("problem"), "");
  Object.assign(byId("result"), { hidden: false, ariaBusy: "true" });
  byId("reading").hidden = true;
  try {
    const capture = await next.bytes;
    const verdict = await (await call(`classify?${query}`, { method: "POST", body: capture, signal })).json();
    signal.throwIfAborted();
    const json = JSON.stringify({ ...verdict, screen: undefined }, null, 2);
    fill(byId("json"), json);
    offerReport(capture, query, json);
    draw(verdict);
  } catch (error) {
    if (signal.aborted) return;
    const advice = next.isPasted && /stream/.test(error.message) ? " To open it as a file, use the button above, and give its size." : "";
    fill(byId("summary"));
    say(byId("problem"), `Cannot read this: ${error.message}.${advice}`);
  }
  byId("result").ariaBusy = null;
  byId("summary").parentNode.scrollIntoView({ block: "nearest" });
}

const mebibytes = (size) => `${Math.ceil(size / 2 ** 20)} MiB`;

// bytesOf reads a file at once, since a browser will not read one that has changed since it was chosen.
async function bytesOf(file) {
  const limit = server.health.max_body;
  if (file.size > limit) throw new Error(`it is ${mebibytes(file.size)}, and the server takes at most ${mebibytes(limit)}. Open a capture of the screen alone`);
  return file.arrayBuffer().catch((cause) => {
    throw new Error("the file changed while it was being read, or is a folder. Open it again, or open a copy", { cause });
  });
}

// forgetGiven drops the title and size of the last capture. Those given before the first capture are its own.
function forgetGiven() {
  if (source) byId("cols").value = byId("rows").value = byId("title").value = "";
}

function inspectFile(name, bytes) {
  forgetGiven();
  byId("capture").value = byId("file").value = "";
  location.hash = "#inspect";
  inspect({ name, bytes });
}

const inspectText = (text) => text && inspect({ name: "Pasted text", bytes: bytesOf(new Blob([text])), isPasted: true });

export function startInspect() {
  const text = byId("capture");
  // A paste replaces the old capture. It is read from the clipboard, since a text area drops carriage returns.
  text.onpaste = (event) => {
    event.preventDefault();
    const [file] = event.clipboardData.files;
    if (file) return inspectFile(file.name, bytesOf(file));
    forgetGiven();
    text.value = event.clipboardData.getData("text/plain");
    inspectText(event.clipboardData.getData("text/plain"));
  };
  text.oninput = () => inspectText(text.value);
  byId("file").onchange = ({ target: { files: [file] } }) => file && inspectFile(file.name, bytesOf(file));
  byId("given").onchange = () => {
    const isHalfASize = !byId("cols").value !== !byId("rows").value;
    if (source && !isHalfASize) inspect(source);
  };
  for (const button of byId("samples").querySelectorAll("button")) {
    button.onclick = () => {
      byId("cols").value = byId("rows").value = byId("title").value = "";
      inspectFile(`Sample: ${button.textContent}`, call(`static/samples/${button.value}.ansi`).then((reply) => reply.arrayBuffer()));
    };
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    inspectFile(file.name, bytesOf(file));
  });
}
