// What has been played: the list of moves, and the line that says whose turn it is.
/** @import { Tabletop } from "../calls.js" */
import { button, element } from "../dom.js";
import { moveName } from "../prose.js";

/**
 * @param {Tabletop} tabletop
 * @param {number} userTurn 0 if the user made the first move, and otherwise 1
 */
export function statusText({ winner, moves }, userTurn) {
  const isUsers = moves.length % 2 === userTurn;
  const reply = isUsers ? moves.at(-1) : undefined;
  const last = reply ? `Grundy played ${reply.label || reply.text}. ` : "";
  if (winner === "draw") return `${last}The game is a draw.`;
  if (winner) return last + ((winner === "first") === (userTurn === 0) ? "You win!" : "Grundy wins.");
  return isUsers ? `${last}Your move.` : "Grundy is thinking…";
}

/**
 * @param {Tabletop} tabletop
 * @param {number} userTurn
 * @param {(turn: number) => void} review
 */
export function logEntries({ moves }, userTurn, review) {
  return moves.map((move, turn) =>
    element(
      "li",
      { class: turn % 2 === userTurn ? "by-user" : "by-engine" },
      element("b", {}, turn % 2 === userTurn ? "You" : "Grundy"),
      element("span", { class: "note" }, `part ${move.part}`),
      element("code", {}, moveName(move)),
      button("Why?", () => review(turn), { "aria-label": `Why does move ${turn + 1} win or lose?` }),
    ),
  );
}
