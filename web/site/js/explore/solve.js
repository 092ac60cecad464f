// The card that says who wins the typed positions, with which moves, and why.
/** @import { Solution } from "../calls.js" */
/** @import { Topic } from "./card.js" */
/** @import { Question } from "./question.js" */
import { addressOf } from "../address.js";
import { element, note } from "../dom.js";
import { explanationText, moveName } from "../prose.js";
import { filled } from "../typing.js";

const outcomes = { first: "The first player wins", second: "The second player wins", draw: "It is a draw" };
const bases = { theorem: "by a theorem", period: "by a proven period", computed: "by computation" };

/** @param {Solution["moves"]} moves which come part by part */
function movesByPart(moves) {
  return [...new Set(moves.map(({ part }) => part))].map((part) => {
    const names = moves
      .filter((move) => move.part === part)
      .map(({ from, to, label }) => moveName({ text: `${from} -> ${to.join(" + ") || "nothing"}`, label }));
    const items = names.map((name) => element("li", {}, element("code", {}, name)));
    return element("ul", { class: "chips moves" }, element("li", {}, `In part ${part}:`), ...items);
  });
}

/** @param {Question} question */
function playLink({ state, sum }) {
  const entries = filled({
    view: "play",
    game: state.game,
    set: sum.parameters.join(" "),
    positions: state.positions,
    misere: state.misere ? "1" : "",
    loopy: state.loopy ? "1" : "",
  });
  return element("a", { href: addressOf(entries) }, "Play this position");
}

/** @type {Topic} */
export const solve = {
  id: "solve",
  job: "Solving",
  asks: ({ sum, state }) => [sum, state.misere],
  async answer(question, { call, described, depth, more }) {
    await described;
    if (question.positions.length === 0)
      return [note("Type a position. Several, with spaces between them, are a sum.")];
    const request = { ...question.sum, misere: question.state.misere, moves: 6 * 10 ** depth, explain: true };
    const { winner, value, basis, moves, move_count: count, explanation = [] } = await call("solve", request);
    const known = value === null ? `Known ${bases[basis]}.` : `The value is ${value}, ${bases[basis]}.`;
    const isCut = count === null ? moves.length === request.moves : moves.length < Number(count);
    return [
      element("p", { class: "verdict" }, outcomes[winner]),
      note(`${known} `, playLink(question)),
      ...(moves.length > 0
        ? [element("h3", {}, count === null ? "Winning moves" : `Winning moves: ${count}`)]
        : []),
      ...movesByPart(moves),
      ...(isCut && moves.length > 0
        ? [note(`These are the first ${moves.length}. `, more("Show more"))]
        : []),
      element("h3", {}, "Why"),
      element("div", { class: "explanation" }, ...explanationText(explanation)),
    ];
  },
};
