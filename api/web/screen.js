// Draws the screen that the server decoded, with its regions and evidence marked.
import { element, words } from "./dom.js";

function drawSpan(span) {
  const node = element("span", span.text);
  for (const attribute of ["bold", "faint", "italic", "underline", "strike"]) {
    node.classList.toggle(attribute, span[attribute] === true);
  }
  const [ink, paper] = [span.fg ?? "var(--ink)", span.bg ?? "var(--paper)"];
  node.style.color = span.reverse ? paper : ink;
  if (span.reverse || span.bg) node.style.backgroundColor = span.reverse ? ink : paper;
  return node;
}

export const signalTag = ({ signal, role }) => element(`span.signal.${role}`, words(signal));

export function drawRows({ screen, regions, evidence }) {
  return screen.rows.map((spans, i) => {
    const number = screen.first_row + i;
    const signals = evidence.filter(({ row }) => row === number);
    const row = element("div.row", element("span.number", String(number)), element("span.cells", spans.map(drawSpan)));
    row.dataset.row = number;
    for (const [name, { first, last }] of Object.entries(regions)) {
      row.classList.toggle(`in-${name}`, number >= first && number <= last);
    }
    if (signals.length > 0) row.append(element("span.signals", signals.map(signalTag)));
    return row;
  });
}

export const drawLegend = ({ regions }) => Object.keys(regions).map((name) => element(`li.in-${name}`, words(name)));
