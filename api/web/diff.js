// Draws a dialog's diff. Its rows have a line number, and then a sign.
import { element } from "./dom.js";
import { toCells } from "./screen.js";

const narrowestHalf = 20;

const signOf = (row) => /^\s*\d+ ?\s*([+-])/.exec(row)?.[1];
const codeOf = (row) => row.replace(/^\s*\d+/, "");

// cutAt gives each row's two halves, if the rows are a side-by-side diff whose right half starts in that column.
function cutAt(rows, column, gutter) {
  const pairs = rows.map((cells) => [cells.slice(0, column), cells.slice(column)].map((half) => half.join("").trimEnd()));
  const fits = (half, signs) => /^ *\d*$/.test(half.slice(0, gutter)) && signs.test(half.slice(gutter, gutter + 2).padEnd(2));
  const isPair = ([left, right]) => (signOf(left) === "-" && signOf(right) === "+") || (codeOf(left).trim() !== "" && codeOf(left) === codeOf(right));
  const hasGap = rows.every((cells) => (cells[column - 1] ?? " ") === " ");
  return hasGap && pairs.every(([left, right]) => fits(left, / [ -]/) && fits(right, / [ +]/)) && pairs.some(isPair) ? pairs : undefined;
}

function halvesOf(text) {
  const gutter = /^ *\d+(?= [ -] )/m.exec(text)?.[0].length;
  if (!gutter) return undefined;
  const rows = text.split("\n").map(toCells);
  const width = Math.max(...rows.map(({ length }) => length));
  for (let column = narrowestHalf; column < width; column++) {
    const startsANumber = rows.some((cells) => /\d/.test(cells[column + gutter - 1] ?? ""));
    const pairs = startsANumber && cutAt(rows, column, gutter);
    if (pairs) return pairs;
  }
  return undefined;
}

// inOneColumn rewrites a side-by-side diff, which is too wide to wrap: what goes, and then what comes.
// Any other text stays as it is.
export function inOneColumn(text) {
  const pairs = halvesOf(text);
  if (!pairs) return text;
  const [rows, added] = [[], []];
  let isChange = false;
  for (const [left, right] of pairs) {
    const isWrapped = isChange && ![left, right].some((half) => /^ {0,3}\d+( [ +-]|$)/.test(half));
    isChange = isWrapped || Boolean(signOf(left) || signOf(right)) || codeOf(left) !== codeOf(right);
    if (isChange) {
      rows.push(left);
      added.push(right);
    } else {
      rows.push(...added.splice(0), right);
    }
  }
  return [...rows, ...added].filter(Boolean).join("\n");
}

// colourDiff gives a row with no number the colour of the row that it carries on.
export function colourDiff(text) {
  let sign;
  return text.split(/(?<=\n)/).map((row) => {
    if (!/^ {3,}[^\d\s]/.test(row)) sign = signOf(row);
    return sign ? element(sign === "+" ? "span.added" : "span.removed", row) : row;
  });
}
