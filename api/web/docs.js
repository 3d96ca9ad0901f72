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

// The viewer shows no values for a set that may grow, and a field's own description hides what its values mean.
function spellOutValues({ components: { schemas } }) {
  for (const schema of Object.values(schemas)) {
    if (schema["x-extensible-enum"]) schema.enum = schema["x-extensible-enum"];
  }
  for (const field of Object.values(schemas).flatMap(({ properties }) => Object.values(properties ?? {}))) {
    const set = schemas[(field.items ?? field).$ref?.split("/").pop()];
    if (set?.enum) field.description = `${field.description}\n\n${set.description.slice(set.description.indexOf("\n- "))}`;
  }
}

// Its token box says to include the word Bearer, and its button then adds that word again.
viewer.addEventListener("click", () => {
  for (const box of viewer.shadowRoot.querySelectorAll(".api-key-input")) box.value = box.value.trim().replace(/^(Bearer\s+)+/i, "");
}, true);

const spec = await (await fetch("openapi.json")).json();
prepareExamples(spec);
spellOutValues(spec);
await customElements.whenDefined("rapi-doc");
viewer.loadSpec(spec);
