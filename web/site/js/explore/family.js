// The card with the periods of all members of a family, and a formula for them in its constants.
/** @import { Survey } from "../calls.js" */
/** @import { Topic } from "./card.js" */
import { element, note, table } from "../dom.js";
import { glossaryFor } from "./glossary.js";
import { formulaSection } from "./pattern.js";

/** The last heap that is computed for each member. */
const limit = 10_000;

/** @param {Survey["results"]} results */
function periodTable(results) {
  const rows = results.map(({ parameters, status, period, preperiod, saltus }) => {
    const step = saltus ? `, adding ${saltus}` : "";
    const texts = [...Object.values(parameters), period === null ? "" : `${period}${step}`, preperiod ?? ""];
    return [...texts, status === "none" ? "none found" : status].map((text) => element("td", {}, `${text}`));
  });
  return table("Periods", [...Object.keys(results[0].parameters), "Period", "From", "Status"], rows);
}

/** @type {Topic} */
export const periods = {
  id: "family",
  job: "Seeking periods",
  ofFamily: true,
  asks: ({ family, view }) => [family, view],
  async answer(question, { call, described, depth, more }) {
    if (question.ranges.length === 0) return [];
    if (question.numbers(await described) !== 1) return [note("Periods need positions of one number.")];
    const { misere, at } = question.view;
    const guess = await call("guess", { ...question.family, misere, at, of: "period", limit });
    const formula = [
      ...formulaSection("Period", guess.formula, guess.status, guess.reason),
      ...glossaryFor(guess.formula ?? ""),
    ];
    if (misere || at || question.state.loopy)
      return [...formula, note("Each member's period is listed only for heaps in normal play.")];

    const { game, parameters } = question.family;
    const { results, games, proven } = await call("survey", { codes: [game], parameters, limit });
    const most = 8 * 10 ** depth;
    return [
      ...formula,
      periodTable(results.slice(0, most)),
      note(
        `Of ${games} games, ${proven} have a period that is proven by heap ${limit}. `,
        ...(games > most ? [`These are the first ${most}. `, more("Show more")] : []),
      ),
    ];
  },
};
