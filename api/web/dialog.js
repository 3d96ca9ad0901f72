// Draws what a dialog asks. answer.js has the controls.
import { colourDiff, inOneColumn } from "./diff.js";
import { element } from "./dom.js";
import { cutMark, whole } from "./verdict.js";

// A character that reorders its neighbours could make one command look like another, so it is spelled out.
const literal = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, (char) => `<U+${char.charCodeAt(0).toString(16).toUpperCase()}>`);

function detailPart(detail, draw) {
  const [text, ...rest] = [draw(literal(inOneColumn(detail)))].flat();
  return element("pre.detail", colourDiff(text), rest);
}

// askingParts is all that a person would judge by, without the options.
export function askingParts({ title, tool, subject, subject_truncated: subjectCut, detail, detail_truncated: detailCut, input, question }, draw = whole) {
  const heading = title !== question && title;
  return [
    (heading || tool) && element("p.title", heading, tool && tool !== heading && element("code.tool", tool)),
    subject && element("pre.subject", draw(literal(subject))),
    subjectCut && cutMark(`The screen hides ${subject ? "part of what" : "what"} this would approve.`),
    detail && detailPart(detail, draw),
    detailCut && cutMark("The screen hides some of the details."),
    input && draw === whole && element(
      "details.arguments",
      { open: subjectCut || detailCut },
      element("summary", "Exact arguments, as the agent reported them"),
      element("pre", literal(JSON.stringify(input, null, 2))),
    ),
    question && element("p.question.text", question),
  ];
}

export const optionWords = ({ label, description }) =>
  element("span.words", element("span.label", label), description && element("span.description", description));

export function optionList({ options, selected }) {
  const item = (option, i) =>
    element(i + 1 === selected ? "li.selected" : "li", option.checked !== undefined && (option.checked ? "☑ " : "☐ "), optionWords(option));
  return options.length > 0 && element("ol.options", options.map(item));
}

export const dialogPart = (dialog, draw) => element("div.dialog", askingParts(dialog, draw), optionList(dialog));
