// Draws a screen that the server has decoded.
import { element, words } from "./dom.js";

// A capture does not say what its terminal's own colours are.
const terminals = { dark: { ink: "#dcdfe4", paper: "#14161b" }, light: { ink: "#1b1f27", paper: "#ffffff" } };

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

function luminance(rgb) {
  const [red, green, blue] = rgb.map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(a, b) {
  const [darker, lighter] = [luminance(a), luminance(b)].sort((x, y) => x - y);
  return (lighter + 0.05) / (darker + 0.05);
}

// legible moves an ink towards black or white until it stands out from its paper.
function legible(ink, paper) {
  const limit = luminance(paper) > 0.18 ? 0 : 255;
  while (contrast(ink, paper) < 4.5) ink = ink.map((value) => value + (limit - value) * 0.1);
  return ink;
}

// looksLight guesses the terminal's theme: by the backgrounds that the program chose, or else by its inks.
export function looksLight({ rows }) {
  const spans = rows.flat().filter(({ text }) => /\p{L}/u.test(text));
  const lean = (side) => spans.reduce((sum, span) => sum + (span[side] ? Math.sign(luminance(channels(span[side])) - 0.18) * span.text.length : 0), 0);
  return (lean("bg") || -lean("fg")) > 0;
}

const graphemes = new Intl.Segmenter();
const plain = /^[ -~\u00a0-\u00ff\u2500-\u259f]*$/; // what every monospace font has
const wide = /^[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]|\ufe0f/u;

// cells gives every other character a box of one or two cells, since a fallback font has widths of its own.
function cells(text) {
  if (plain.test(text)) return text;
  return [...graphemes.segment(text)].map(({ segment }) => (plain.test(segment) ? segment : element(wide.test(segment) ? "span.cell.wide" : "span.cell", segment)));
}

// toCells gives a text's columns. The second of a wide character's is empty.
export const toCells = (text) => (plain.test(text) ? [...text] : [...graphemes.segment(text)].flatMap(({ segment }) => (wide.test(segment) ? [segment, ""] : segment)));

function drawSpan(span, terminal) {
  const node = element("span", cells(span.text));
  node.normalize();
  for (const attribute of ["bold", "faint", "italic", "underline", "strike"]) {
    if (span[attribute]) node.classList.add(attribute);
  }
  const colours = [span.fg ?? terminal.ink, span.bg ?? terminal.paper].map(channels);
  const [ink, paper] = span.reverse ? colours.reverse() : colours;
  const isDrawing = /^[\s\u2500-\u259f]*$/.test(span.text);
  node.style.color = `rgb(${isDrawing ? ink : legible(ink, paper)})`;
  if (span.reverse || span.bg) node.style.backgroundColor = `rgb(${paper})`;
  return node;
}

export const signalTag = ({ signal, role }) => element(`span.signal.${role}`, words(signal));

export function drawRows(node, rows, isLight) {
  const terminal = isLight ? terminals.light : terminals.dark;
  node.style.setProperty("--ink", terminal.ink);
  node.style.setProperty("--paper", terminal.paper);
  const used = rows.findLastIndex((spans) => spans.some(({ text }) => text.trim())) + 1;
  node.replaceChildren(...rows.slice(0, used).map((spans) => element("div.row", element("span.cells", spans.map((span) => drawSpan(span, terminal))))));
}

// drawScreen numbers the rows too, and marks the regions and the evidence.
export function drawScreen(node, { screen, regions, evidence }, isLight) {
  drawRows(node, screen.rows, isLight);
  for (const [i, row] of [...node.children].entries()) {
    const number = screen.first_row + i;
    const signals = evidence.filter(({ row }) => row === number);
    row.prepend(element("span.number", String(number)));
    row.dataset.row = number;
    for (const [name, { first, last }] of Object.entries(regions)) {
      row.classList.toggle(`in-${name}`, number >= first && number <= last);
    }
    if (signals.length > 0) row.append(element("span.signals", signals.map(signalTag)));
  }
}

export const drawLegend = ({ regions }) => Object.keys(regions).map((name) => element(`li.in-${name}`, words(name)));
