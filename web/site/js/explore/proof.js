// The card that proves the user's own claim, or shows where it fails.
/** @import { Counterexample } from "../calls.js" */
/** @import { Topic } from "./card.js" */
import { element, note, table } from "../dom.js";
import { badge } from "../prose.js";
import { noTable } from "./card.js";

/**
 * @param {Counterexample} counterexample
 * @param {boolean} aboutValue and not about who loses
 */
function refutation({ position, value, formula, parameters = {}, options, option_count: count }, aboutValue) {
  const settings = Object.entries(parameters).map(([name, number]) => `${name}=${number}`);
  const where = settings.length > 0 ? `${position}, with ${settings.join(", ")}` : position;
  const claimed = aboutValue ? `gives ${formula}` : `calls it ${formula === 0 ? "won" : "lost"}`;
  const outcome = aboutValue ? "" : `, so it is ${value === 0 ? "lost" : "won"}`;
  const truth = value === null ? "" : `its value is ${value}${outcome}, but `;
  const shown = [
    element("p", { class: "verdict" }, `It fails at ${where} `, badge("refuted")),
    element("p", {}, formula === null ? "The claim is false there." : `There ${truth}the claim ${claimed}.`),
  ];
  if (count === null) return shown;
  if (count === "0") return [...shown, note("It has no move.")];
  const rows = options.map(({ to, value }) => [
    element("td", {}, to.join(" + ") || "nothing"),
    element("td", value === 0 ? { class: "zero" } : {}, `${value ?? "?"}`),
  ]);
  const cut =
    options.length < Number(count) ? [note(`These are ${options.length} of its ${count} moves.`)] : [];
  return [...shown, table("The moves of the counterexample", ["A move leaves", "Value"], rows), ...cut];
}

/** @type {Topic} */
export const proof = {
  id: "prove",
  job: "Proving",
  ofFamily: true,
  asks: ({ family, view, state }) => [family, view, state.claims, state.claim, state.claim && state.to],
  async answer(question, { call, described }) {
    const game = await described;
    const { claim, claims } = question.state;
    if (question.numbers(game) === null) return [note(noTable)];
    if (claim.trim() === "")
      return [
        note("Type a formula of your own, to have it proven for every position, or to see where it fails."),
      ];
    const aboutValue = claims === "formula";
    const { length, ...view } = question.view;
    const request = { ...question.family, ...view, [claims]: claim };
    const { status, reason, counterexample } = await call("prove", request);
    if (counterexample) return [...refutation(counterexample, aboutValue), note(reason)];
    const members = question.ranges.length > 0 ? `, for ${question.ranges.join(" and ")}` : "";
    if (status === "proven")
      return [
        element("p", { class: "verdict" }, `It holds at every position${members} `, badge(status)),
        note(reason),
      ];

    const check = await call("check", { ...request, length, ...question.extent(game) });
    if (check.counterexample) return refutation(check.counterexample, aboutValue);
    return [
      element("p", { class: "verdict" }, `It holds to ${check.checked_to}${members} `, badge("conjectured")),
      note(`It may be false beyond, since no proof was found: ${reason}`),
    ];
  },
};
