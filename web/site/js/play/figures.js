// Draws a place of a game: its cells with their numbers and its parts by name, or else its list of moves.
/** @import { Move, Part, Place } from "../calls.js" */
import { button, element, note } from "../dom.js";
import { moveName } from "../prose.js";
import { cellName, columnNumber, isBoard, rowNumber, runs } from "./cells.js";

const symbols = { absent: "", empty: "", token: "", blocked: "", cross: "✕", queen: "♛", poison: "☠" };
const spoken = {
  absent: "empty",
  empty: "empty",
  token: "full",
  blocked: "taken",
  cross: "cross",
  queen: "queen",
  poison: "poisoned",
};

/** @typedef {Part & {number: number}} NumberedPart */

/**
 * The sides on which a taken cell is joined to another that the same move took, as a domino is.
 * @param {Place} place
 * @param {number} index
 */
function joins({ columns, cells }, index) {
  const { turn, mark } = cells[index];
  if (turn < 0 || mark !== "blocked") return [];
  const neighbours = { left: index - 1, right: index + 1, up: index - columns, down: index + columns };
  if (index % columns === 0) neighbours.left = -1;
  if (index % columns === columns - 1) neighbours.right = -1;
  return Object.entries(neighbours).flatMap(([side, other]) =>
    cells[other]?.turn === turn ? [`join-${side}`] : [],
  );
}

/**
 * @param {Place} place
 * @param {number} index
 */
export function cellButton(place, index) {
  const { mark, beans } = place.cells[index];
  const isBottle = place.style === "bottles";
  const attributes = {
    type: "button",
    class: ["cell", mark, ...joins(place, index)].join(" "),
    "aria-label": `${cellName(place, index)}, ${isBottle ? `${beans} beans` : spoken[mark]}`,
    "data-number": `${columnNumber(place, index % place.columns)}`,
  };
  return element("button", attributes, isBottle ? beans : symbols[mark]);
}

/** @param {string | number} text */
function coordinate(text) {
  return element("span", { class: "coordinate", "aria-hidden": "true" }, `${text}`);
}

/**
 * A board has numbers along two sides, and stairs below. In a single row each cell shows its own.
 * @param {Place} place
 * @param {HTMLElement[]} cells
 */
function withCoordinates(place, cells) {
  const columns = cells.slice(0, place.columns).map((_, at) => coordinate(columnNumber(place, at)));
  if (place.style === "stairs") return [...cells, ...columns];
  if (!isBoard(place)) return cells;
  const rows = cells.flatMap((cell, at) =>
    at % place.columns === 0 ? [coordinate(rowNumber(place, at / place.columns)), cell] : [cell],
  );
  return place.style === "plane"
    ? [...rows, coordinate(""), ...columns]
    : [coordinate(""), ...columns, ...rows];
}

/**
 * A brace under each part of a strip that has split.
 * @param {Place} place
 * @param {NumberedPart[]} parts
 */
function braces(place, parts) {
  if (place.style !== "strip" || parts.length < 2) return [];
  return runs(place).map(([first, last], at) => {
    const { number } = parts[at];
    const brace = element("span", { class: "brace" }, last > first ? `part ${number}` : `${number}`);
    brace.style.gridArea = `2 / ${first + 1} / 3 / ${last + 2}`;
    return brace;
  });
}

/**
 * As explanations call it. A rule is too long for a name, and a drawing says no more than its cells.
 * @param {NumberedPart} part
 * @param {boolean} isDrawn
 */
function partName({ number, game, position }, isDrawn) {
  const words = [game.includes("->") ? "" : game, isDrawn && /[.X#]/.test(position) ? "" : position];
  return element(
    "span",
    {},
    element("b", {}, `part ${number}`),
    " ",
    element("code", {}, words.join(" ").trim()),
  );
}

/**
 * @param {Place} place
 * @param {NumberedPart[]} parts
 * @param {HTMLElement[]} cells
 */
export function drawnFigure(place, parts, cells) {
  const names = parts.map((part) => partName(part, true));
  const caption = element("figcaption", {}, ...(names.length > 0 ? names : ["nothing is left"]));
  const kind = isBoard(place) || place.style === "stairs" ? "" : " one-row";
  const grid = element(
    "div",
    { class: `place ${place.style}${kind}` },
    ...withCoordinates(place, cells),
    ...braces(place, parts),
  );
  grid.style.setProperty("--columns", `${place.columns}`);
  return element("figure", {}, caption, element("div", { class: "scroll" }, grid));
}

/**
 * @param {NumberedPart} part
 * @param {{choose(move: Move): void, more(): void} | null} actions null while it is not the user's move
 */
export function listedFigure(part, actions) {
  const { moves = [], move_count: count = 0 } = part;
  const figure = element("figure", { class: "listed" }, element("figcaption", {}, partName(part, false)));
  if (count === 0) figure.append(note("It has no move."));
  if (count === 0 || !actions) return figure;
  const buttons = moves.map((move) =>
    button(moveName(move), () => actions.choose(move), { "data-move": move.move, title: move.text }),
  );
  figure.append(element("div", { class: "chips" }, ...buttons));
  if (moves.length < count)
    figure.append(
      note(`These are ${moves.length} of its ${count} moves. `, button("Show more", actions.more)),
    );
  return figure;
}
