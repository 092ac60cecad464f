// Compares a statement's sample with what the rules give.
import { element, note } from "../dom.js";

/**
 * The lines that hold something, by their words alone, as a judge reads them.
 * @param {string} text
 */
function wordsByLine(text) {
  const lines = text
    .split("\n")
    .map((line, at) => ({ number: at + 1, words: line.trim().split(/\s+/).join(" ") }));
  return lines.filter(({ words }) => words !== "");
}

/**
 * Says where they first differ; null if they agree.
 * @param {string} expected
 * @param {string} printed
 */
export function sampleDifference(expected, printed) {
  const [theirs, ours] = [wordsByLine(expected), wordsByLine(printed)];
  for (let at = 0; at < Math.max(theirs.length, ours.length); at++) {
    if (theirs[at]?.words === ours[at]?.words) continue;
    const line = theirs[at]?.number ?? (theirs.at(-1)?.number ?? 0) + 1;
    const [has, gives] = [theirs[at], ours[at]].map((one) => (one ? `“${one.words}”` : "nothing"));
    return [
      element("p", { class: "error" }, `Line ${line} of the sample has ${has}, but the rules give ${gives}.`),
      note("There is no program until they agree. Compare the rule and the two texts with the statement."),
      ...printedOutput(printed),
    ];
  }
  return null;
}

/** @param {string} printed */
export function printedOutput(printed) {
  return [
    element("h3", {}, "What the rules give"),
    element("pre", { class: "listing", tabindex: "0" }, printed),
  ];
}
