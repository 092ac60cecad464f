// The numbers and names of a place's cells, as its game counts them in positions and moves.
/** @import { Place } from "../calls.js" */

/** @param {Place} place */
export function isBoard({ style }) {
  return style === "board" || style === "plane";
}

/**
 * @param {Place} place
 * @param {number} column from 0
 */
export function columnNumber({ style }, column) {
  return ["axis", "plane", "bottles", "stairs"].includes(style) ? column : column + 1;
}

/**
 * @param {Place} place
 * @param {number} row from 0 at the top
 */
export function rowNumber({ style, rows }, row) {
  return style === "plane" ? rows - 1 - row : row + 1;
}

/**
 * @param {Place} place
 * @param {number} index
 */
export function cellName(place, index) {
  const { style, rows, columns } = place;
  const [row, column] = [Math.floor(index / columns), index % columns];
  const number = columnNumber(place, column);
  if (style === "bottles") return `bottle ${number}`;
  if (style === "stairs") return `step ${number}, height ${rows - row - column}`;
  return isBoard(place) ? `cell ${rowNumber(place, row)},${number}` : `cell ${number}`;
}

/**
 * The first and last cell of each run of tokens. On a strip these are its parts, in order.
 * @param {Place} place
 */
export function runs({ cells }) {
  const marks = cells.map(({ mark }) => (mark === "token" ? "o" : " ")).join("");
  return [...marks.matchAll(/o+/g)].map((run) => [run.index, run.index + run[0].length - 1]);
}
