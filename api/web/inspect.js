// The Inspect view: one capture, and why it reads as it does. The server does all the parsing.
import { call } from "./client.js";
import { byId, element } from "./dom.js";
import { drawLegend, drawRows, signalTag } from "./screen.js";
import { details, pill, standing } from "./verdict.js";

let shown; // the latest capture, as a Blob, so that a file's bytes stay as they are
let requests = 0;

function facts({ can_send: canSend, cannot_send_reason: reason, turn, last_turn: last, input, surface }) {
  const rows = {
    can_send: canSend ? "true" : `false (${reason})`,
    "turn.phase": turn.phase,
    "last_turn.result": last.result,
    "input.kind": input.kind + (input.basis.length > 0 ? ` (${input.basis.join(", ")})` : ""),
    "surface.overlay": surface.overlay,
    "surface.mode": surface.mode,
  };
  return element("dl", Object.entries(rows).flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
}

function evidenceItem(evidence) {
  const button = element("button", `Row ${evidence.row}`, signalTag(evidence), element("span.quiet", evidence.role));
  button.onclick = () => {
    for (const row of byId("screen").children) {
      if (row.classList.toggle("pointed", row.dataset.row === String(evidence.row))) row.scrollIntoView({ block: "nearest" });
    }
  };
  return element("li", button);
}

function offer(link, blob) {
  URL.revokeObjectURL(link.href);
  // With its own type, a dropped HTML file would open as a page of this site.
  link.href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
}

function draw(capture, verdict) {
  const json = JSON.stringify({ ...verdict, screen: undefined }, null, 2);
  byId("screen").replaceChildren(...drawRows(verdict));
  byId("legend").replaceChildren(...drawLegend(verdict));
  const evidence = verdict.evidence.length > 0 && [element("h3", "Evidence"), element("ul.evidence", verdict.evidence.map(evidenceItem))];
  byId("verdict").replaceChildren(element("div.stack", element("h2", "Verdict", pill(standing(verdict))), facts(verdict), details(verdict), evidence));
  byId("json").textContent = json;
  offer(byId("save-capture"), capture);
  offer(byId("save-verdict"), `${json}\n`);
  byId("reading").hidden = false;
  byId("screen").scrollTop = byId("screen").scrollHeight;
}

// inspect takes a Blob or the promise of one. A slow answer never replaces a later one.
async function inspect(source) {
  const request = ++requests;
  const query = new URLSearchParams({ explain: true });
  for (const side of ["cols", "rows"]) if (byId(side).value) query.set(side, byId(side).value);
  try {
    const capture = (shown = await source);
    const verdict = await (await call(`classify?${query}`, { method: "POST", body: await capture.arrayBuffer() })).json();
    if (request !== requests) return;
    byId("problem").hidden = true;
    draw(capture, verdict);
  } catch (error) {
    if (request !== requests) return;
    byId("problem").textContent = `Cannot read this: ${error.message}`;
    [byId("problem").hidden, byId("reading").hidden] = [false, true];
  }
}

function inspectFile(file) {
  byId("capture").value = byId("file").value = "";
  location.hash = "#inspect";
  inspect(file);
}

export function startInspect() {
  const text = byId("capture");
  text.onpaste = () => text.select(); // a new capture replaces the old one
  text.oninput = () => text.value && inspect(new Blob([text.value]));
  byId("file").onchange = ({ target }) => target.files[0] && inspectFile(target.files[0]);
  byId("size").onchange = () => shown && inspect(shown);
  byId("light-terminal").onchange = ({ target }) => byId("screen").classList.toggle("light", target.checked);
  for (const button of byId("samples").children) {
    button.onclick = () => {
      byId("cols").value = byId("rows").value = "";
      inspectFile(call(`static/samples/${button.value}.ansi`).then((reply) => reply.blob()));
    };
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    inspectFile(event.dataTransfer.files[0]);
  });
}
