// The card with the formulas that the engine finds, and how far each can be trusted.
/** @import { Status } from "../calls.js" */
/** @import { Topic } from "./card.js" */
import { element, note } from "../dom.js";
import { badge } from "../prose.js";
import { noTable } from "./card.js";
import { glossaryFor } from "./glossary.js";

/**
 * @param {string} title
 * @param {string | null} expression
 * @param {Status} status
 * @param {string} reason
 */
export function formulaSection(title, expression, status, reason) {
  return [
    element("h3", {}, `${title} `, badge(status)),
    ...(expression === null ? [] : [element("pre", { class: "formula", tabindex: "0" }, expression)]),
    note(reason),
  ];
}

/** @type {Topic} */
export const pattern = {
  id: "guess",
  job: "Looking for a pattern",
  ofFamily: true,
  asks: ({ family, view, state }) => [family, view, state.skip],
  async answer(question, { call, described }) {
    if (question.numbers(await described) === null) return [note(noTable)];
    if (question.state.skip)
      return [note("The search takes longer for some games. Untick the box to start it.")];
    const guess = await call("guess", { ...question.family, ...question.view });
    const evidence = (/** @type {Status} */ status, /** @type {string} */ reason) =>
      status === "conjectured"
        ? `It holds to ${guess.checked_to}, and may be false beyond: ${reason}`
        : reason;
    const { formula, status, losing_if: losingIf, losing_status: losingStatus, losing_terms: lost } = guess;
    const firstLost = lost.slice(0, 12).join(lost.some((term) => term.includes(",")) ? "; " : ", ");
    return [
      ...formulaSection("Value", formula, status, evidence(status, guess.reason)),
      ...formulaSection("Losing if", losingIf, losingStatus, evidence(losingStatus, guess.losing_reason)),
      ...(firstLost ? [note(`The first losing positions: ${firstLost}`)] : []),
      ...glossaryFor(`${formula ?? ""} ${losingIf ?? ""}`),
    ];
  },
};
