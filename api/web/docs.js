// Sets the API viewer up, so that whatever a person tries in it works or says why it cannot.
const viewer = document.querySelector("rapi-doc");
const dark = matchMedia("(prefers-color-scheme: dark)").matches;
viewer.setAttribute("theme", dark ? "dark" : "light");
viewer.setAttribute("primary-color", dark ? "#74a7ff" : "#1f5fd6");
viewer.setAttribute("nav-bg-color", dark ? "#181b22" : "#f4f5f7");

// The viewer sends every example as it stands. A wait would then look like a hang, and a pane's id would
// act on somebody's real pane.
function prepareExamples({ paths }) {
  for (const [path, operations] of Object.entries(paths)) {
    for (const parameter of Object.values(operations).flatMap(({ parameters }) => parameters ?? [])) {
      if (parameter.in !== "path") parameter["x-fill-example"] = "no";
      else if (parameter.name === "id" && path.startsWith("/sessions")) Object.assign(parameter, { example: "example", schema: { type: "string" } });
    }
  }
}

// The viewer shows a reply only when it has ended, and a stream never does.
async function firstEvents(reply) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  setTimeout(() => reader.cancel(), 2000);
  let text = ": This stream never ends, so the viewer shows its first 2 seconds. Follow it with curl -N.\n\n";
  for (let piece; !(piece = await reader.read()).done; ) text += piece.value;
  return new Response(text, { status: reply.status, statusText: reply.statusText, headers: { "Content-Type": "text/plain" } });
}

const plainFetch = fetch;
window.fetch = async (...request) => {
  const reply = await plainFetch(...request);
  return reply.headers.get("Content-Type") === "text/event-stream" ? firstEvents(reply) : reply;
};

// Its token box says to include the word Bearer, and then adds that word itself.
viewer.addEventListener("before-try", ({ detail: { request: { headers } } }) => {
  if (headers.has("Authorization")) headers.set("Authorization", headers.get("Authorization").replace(/^(Bearer\s+)+/i, "Bearer "));
});

const spec = await (await fetch("openapi.json")).json();
prepareExamples(spec);
await customElements.whenDefined("rapi-doc");
viewer.loadSpec(spec);
