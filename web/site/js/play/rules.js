// The rules of the games on the table, as a player reads them.
/** @import { Description } from "../calls.js" */
import { element } from "../dom.js";

/**
 * @param {Description[]} games of the sum
 * @param {{game: string, parameters: string[], misere: boolean}} typed
 */
export function rulesText(games, { game, parameters, misere }) {
  const distinct = games.filter(({ name }, at) => games.findIndex((other) => other.name === name) === at);
  const shown = distinct.flatMap(({ name, rules }, at) => {
    if (!name.includes("->")) return [element("p", {}, distinct.length > 1 ? `${name}: ${rules}` : rules)];
    const constants = parameters.length > 0 ? `, with ${parameters.join(" and ")}` : "";
    const reading = `A move turns the position before the arrow into one of those after it${constants}:`;
    return [
      element("p", {}, rules || reading),
      element("pre", { class: "formula", tabindex: "0" }, at === 0 ? game.trim() : name),
    ];
  });
  if (games.some((one) => one.has_own_ending)) return shown;
  const ending = misere ? "Who makes the last move loses." : "Who makes the last move wins.";
  return [...shown, element("p", {}, `Players take turns, and move in one part each time. ${ending}`)];
}
