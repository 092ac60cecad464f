// The engine's words as elements: errors, explanations, and the names of moves.
/** @import { Status } from "./calls.js" */
import { element, scroller } from "./dom.js";
import { OutOfReach } from "./engine.js";

/**
 * A caret on a line of its own would drift where the line above wraps, so it becomes a mark in that line.
 * @param {unknown} error
 */
export function errorText(error) {
  const message = error instanceof Error ? error.message : String(error);
  const shown = element("div", { class: error instanceof OutOfReach ? "limit" : "error" });
  const lines = message.split("\n");
  const caretUnder = (/** @type {number} */ at) => /^ *\^$/.exec(lines[at + 1] ?? "")?.[0].length ?? 0;
  lines.forEach((line, at) => {
    if (at > 0 && caretUnder(at - 1) > 0) return;
    const column = caretUnder(at) - 1;
    if (column < 0) return shown.append(element("p", {}, line));
    const mark = element("mark", {}, line[column]?.trim() || "\u00a0");
    shown.append(element("pre", {}, line.slice(0, column).trimStart(), mark, line.slice(column + 1)));
  });
  return shown;
}

/**
 * Lines that start with two spaces are a table, whose columns stay aligned.
 * @param {string[]} lines
 */
export function explanationText(lines) {
  const blocks = lines.join("\n").match(/^ {2}.*(?:\n {2}.*)*|^.+/gm) ?? [];
  return blocks.map((block) =>
    block.startsWith("  ")
      ? scroller(
          "A table of the explanation",
          element("pre", { class: "aligned" }, block.replace(/^ {2}/gm, "")),
        )
      : element("p", {}, block),
  );
}

/**
 * Between drawings or long positions, a move is clearer by its label alone.
 * @param {{text: string, label?: string}} move
 */
export function moveName({ text, label }) {
  if (!label || label === text) return text;
  return text.length > 24 || /[#X/:]/.test(text) ? label : `${text} (${label})`;
}

/** @param {Status | "refuted" | "unknown"} status */
export function badge(status) {
  return element("span", { class: `badge ${status}` }, status === "none" ? "none found" : status);
}

/**
 * "1, 2 or 5"
 * @param {(string | number)[]} choices
 */
export function oneOf(choices) {
  return choices.length < 2 ? choices.join("") : `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
}
