// Says why picked cells lead to no move. The engine has decided that; this only finds the words.
/** @import { Pick, Place } from "../calls.js" */
import { oneOf } from "../prose.js";
import { cellName } from "./cells.js";

/** @param {number[]} amounts that the moves of a place take */
function allowed(amounts) {
  const distinct = [...new Set(amounts)].sort((a, b) => a - b);
  return distinct.length === 0 ? "No move is left here." : `A move here takes ${oneOf(distinct)}.`;
}

/** @typedef {(place: Place, cells: number[], picks: Pick[]) => string} Reason */

/** @type {Reason} */
function onHeap(place, [cell], picks) {
  const size = place.cells.filter(({ mark }) => mark === "token").length;
  if (cell >= size) return `${cellName(place, cell)} is already taken.`;
  return `That would take ${size - cell}. ${allowed(picks.map(({ cells }) => size - cells[0]))}`;
}

/** @type {Reason} */
function onStrip(place, cells, picks) {
  const [first, last] = [Math.min(...cells), Math.max(...cells)];
  const gap = place.cells.findIndex(({ mark }, at) => at >= first && at <= last && mark !== "token");
  if (gap >= 0) return `${cellName(place, gap)} is already taken.`;
  const rule = allowed(picks.map(({ cells: [a, b] }) => Math.abs(a - b) + 1));
  if (cells.length === 1) return `No move starts or ends at ${cellName(place, first)}. ${rule}`;
  return `From ${cellName(place, first)} to ${cellName(place, last)} would take ${last - first + 1}. ${rule}`;
}

/** @type {Reason} */
function onTrack(place, [from, to]) {
  const name = cellName(place, to ?? from);
  const { mark } = place.cells[to ?? from];
  if (mark === "cross") return `${name} already has a cross.`;
  if (to === undefined)
    return mark === "token" ? `The pawn on ${name} has nowhere to go.` : `${name} has no pawn to move.`;
  if (mark === "token") return `${name} already has a pawn.`;
  return to > from ? "A pawn moves only to the left." : "A pawn cannot pass another.";
}

/** @type {Reason} */
function onBoard(place, [first, second]) {
  const name = cellName(place, second ?? first);
  const { mark } = place.cells[second ?? first];
  if (mark === "poison") return "The poisoned cell is never eaten.";
  if (mark === "blocked") return `${name} is already covered.`;
  if (place.cells[0].mark === "poison") return `${name} is already eaten.`;
  if (second === undefined) return `${name} has no free cell beside it.`;
  return `${cellName(place, first)} and ${name} do not share a side, so no domino covers both.`;
}

/** @type {Reason} */
function onPlane(place, [cell]) {
  if (place.cells[cell].mark === "queen") return "Pick the cell that the queen goes to.";
  return `The queen cannot reach ${cellName(place, cell)}: she moves left, down, or diagonally down to the left.`;
}

/** @type {Reason} */
function onBottles(place, [giver, ...takers]) {
  const name = cellName(place, giver);
  if (takers.length > 0) return `The new beans go to bottles after ${name}.`;
  return place.cells[giver].beans === "0" ? `${name} is empty.` : `No bottle comes after ${name}.`;
}

/** @type {Reason} */
function onStairs(place, [cell]) {
  return place.cells[cell].mark === "token"
    ? "A token on the ground moves no further."
    : "There is no token there.";
}

/** @type {Record<Place["style"], Reason>} */
const reasons = {
  heap: onHeap,
  strip: onStrip,
  track: onTrack,
  axis: onTrack,
  board: onBoard,
  plane: onPlane,
  bottles: onBottles,
  stairs: onStairs,
};

/**
 * @param {Place} place
 * @param {number[]} cells of which all but the last start a move
 * @param {Pick[]} picks the moves of this place
 */
export function whyNoMove(place, cells, picks) {
  const reason = reasons[place.style](place, cells, picks);
  return reason[0].toUpperCase() + reason.slice(1);
}
