// What the form asks, in the one reading that all cards share.
/** @import { Description, GameRequest } from "../calls.js" */
import { filled, splitConstants, splitPositions } from "../typing.js";

export const defaults = {
  game: "",
  set: "",
  member: "",
  misere: false,
  loopy: false,
  to: "",
  at: "",
  length: "",
  positions: "",
  skip: false,
  claim: "",
  claims: "formula",
  max: "1e18",
  language: "cpp",
  conjecture: false,
  input: "",
  play: "",
  first: "First",
  second: "Second",
  end: "line",
  seconds: "",
  megabytes: "",
  sample_in: "",
  sample_out: "",
};

/** @typedef {typeof defaults} State */

/** @param {string} constant */
export function nameOf(constant) {
  return constant.split("=")[0];
}

/** @param {string} constant */
export function isRange(constant) {
  return /^\w+=[^,.()'"]+\.\.[^,.()'"]+$/.test(constant);
}

export class Question {
  /** @param {State} state */
  constructor(state) {
    this.state = state;
    this.positions = splitPositions(state.positions);
    const constants = splitConstants(state.set);
    const chosen = splitConstants(state.member);
    const inMember = (/** @type {string} */ one) =>
      isRange(one) ? (chosen.find((other) => nameOf(other) === nameOf(one)) ?? one.split("..")[0]) : one;
    // A later game of the sum may have constants of its own.
    const own = constants.filter(
      (one) => state.game.split(/\W+/).includes(nameOf(one)) || !this.positions.includes("+"),
    );
    const game = { game: state.game, loopy: state.loopy };

    /** The constants that vary. With any, the game is a family. */
    this.ranges = own.filter(isRange);
    /** Their values in the member that the cards about a single game show. */
    this.member = this.ranges.map(inMember);
    /** @type {GameRequest} */
    this.family = { ...game, parameters: own };
    /** @type {GameRequest} */
    this.game = { ...game, parameters: own.map(inMember) };
    this.sum = { ...game, parameters: constants.map(inMember), positions: this.positions };
    this.view = { misere: state.misere, ...filled({ at: state.at, length: state.length }) };
  }

  /**
   * How many numbers name a position of the table: 0 for lists and words, and null where there is no table.
   * @param {Description} game
   */
  numbers({ kind, numbers }) {
    const names = this.view.at?.match(/(?<=\{[^}]*)\b[A-Za-z_]\w*\b(?!\()/g);
    if (names) return new Set(names).size;
    return { heap: 1, tuple: numbers, sequences: 0, other: null }[kind];
  }

  /**
   * The end of the table. Where none is typed, it is one that most games reach in a second.
   * @param {Description} game
   */
  to(game) {
    const bounds = this.view.at ? [8, 8, 4] : this.state.misere ? [3, 36, 10] : [3, 200, 60];
    return this.state.to.trim() || `${bounds[this.numbers(game) ?? 0] ?? 3}`;
  }

  /**
   * The table's extent, for the calls that need one.
   * @param {Description} game
   */
  extent(game) {
    return { to: this.to(game), ...(this.numbers(game) === 0 && { length: this.view.length ?? "1..3" }) };
  }
}
