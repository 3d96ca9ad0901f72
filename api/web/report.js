// The files for a bug report: a capture, its verdict, and how to get the one from the other.
import { server } from "./connection.js";
import { byId } from "./dom.js";

const shellWord = (word) => (/^[\w.,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function offer(id, content) {
  const link = byId(id);
  URL.revokeObjectURL(link.href);
  // With its own type, a dropped HTML file would open as a page of this site.
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
}

// offerReport takes the query that the capture was read with. Each parameter is also a flag of the command.
export function offerReport(capture, query, json) {
  const flags = [...query].map(([name, value]) => (value === "true" && name === "explain" ? "--explain" : `--${name} ${shellWord(value)}`));
  const report = [
    `version: ${server.health.version || "unknown"}`,
    query.has("cols") && `size: ${query.get("cols")} columns, ${query.get("rows")} rows`,
    `command: panesense classify ${flags.join(" ")} capture.ansi`,
    "If the server has a vocabulary file, add --vocabulary FILE to the command, and attach that file too.\n",
  ].filter(Boolean).join("\n");
  offer("save-capture", capture);
  offer("save-verdict", `${json}\n`);
  offer("save-report", report);
}
