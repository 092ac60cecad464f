// The rules of the games on the table, as a player reads them.
/** @import { Description } from "../calls.js" */
import { element, note } from "../dom.js";

/** For games whose positions, as text, say nothing to a newcomer. @type {Record<string, string>} */
const notations = {
  sprouts:
    "A position lists the live spots round each boundary. 0*3 is three untouched spots, 1 is a spot with two lives, " +
    "and 2 or a letter is a spot with one. A dot parts boundaries, and a bar parts regions.",
};

/**
 * @param {Description[]} games of the sum
 * @param {{game: string, parameters: string[], positions: string[], misere: boolean}} typed
 */
export function rulesText(games, { game, parameters, positions, misere }) {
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
  for (const { name } of distinct) if (Object.hasOwn(notations, name)) shown.push(note(notations[name]));
  if (games.some((one) => one.has_own_ending)) return shown;
  const ending = misere ? "Who makes the last move loses." : "Who makes the last move wins.";
  const sum = positions.length > 1 ? "A move is made in one part. " : "";
  return [...shown, element("p", {}, sum + ending)];
}
