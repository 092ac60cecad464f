// Draws the places of a game, and turns clicks and keys into one of the picks that the engine offers.
/** @import { Cell, Pick, Place, Tabletop } from "./calls.js" */
import { element } from "./dom.js";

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

/**
 * @param {Place} place
 * @param {number} index
 */
function cellName({ style, rows, columns, cells }, index) {
  const [row, column] = [Math.floor(index / columns), index % columns];
  const state = spoken[cells[index].mark];
  if (style === "bottles") return `bottle ${index}, ${cells[index].beans} beans`;
  if (style === "stairs") return `step ${column}, height ${rows - row - column}, ${state}`;
  return rows === 1 ? `cell ${index + 1}, ${state}` : `row ${row + 1}, column ${column + 1}, ${state}`;
}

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

export class TabletopView {
  #box;
  #onPick;
  /** @type {HTMLButtonElement[][]} */
  #buttons = [];
  /** @type {Pick[]} */
  #picks = [];
  /** The cells picked so far. @type {Pick | null} */
  #begun = null;

  /**
   * @param {HTMLElement} box
   * @param {(pick: Pick) => void} onPick
   */
  constructor(box, onPick) {
    this.#box = box;
    this.#onPick = onPick;
    box.addEventListener("keydown", (event) => event.key === "Escape" && this.#begin(null));
  }

  /**
   * @param {Tabletop} tabletop
   * @param {number} userTurn 0 if the user made the first move, and otherwise 1
   */
  draw(tabletop, userTurn) {
    const focused = this.#buttons.map((row) => row.findIndex((one) => one === document.activeElement));
    const lastTurn = tabletop.moves.length - 1;
    this.#picks = tabletop.moves.length % 2 === userTurn ? tabletop.picks : [];
    this.#buttons = tabletop.places.map((place, at) =>
      (place?.cells ?? []).map((cell, index) => {
        const made = this.#cellButton(/** @type {Place} */ (place), at, index);
        if (cell.turn >= 0) made.classList.add(cell.turn % 2 === userTurn ? "by-user" : "by-engine");
        if (cell.turn >= 0 && cell.turn === lastTurn) made.classList.add("latest");
        return made;
      }),
    );
    this.#box.replaceChildren(...tabletop.places.map((_, at) => this.#placeFigure(tabletop, at)));
    this.#begin(null);
    focused.forEach((index, at) => this.#buttons[at]?.[index]?.focus());
  }

  clear() {
    this.#buttons = [];
    this.#picks = [];
    this.#box.replaceChildren();
  }

  /** Takes no more picks until the next drawing. */
  freeze() {
    this.#picks = [];
    this.#begin(null);
  }

  /** @param {Pick} pick */
  point({ place, cells }) {
    this.#begin(null);
    for (const index of cells) this.#buttons[place][index].classList.add("hinted");
  }

  /**
   * @param {Tabletop} tabletop
   * @param {number} at
   */
  #placeFigure({ parts, places }, at) {
    const place = places[at];
    const text = parts.flatMap((part) => (part.place === at ? [part.position] : [])).join(" + ") || "nothing";
    if (!place) return element("p", { class: "position" }, text);
    const grid = element(
      "div",
      { class: `place ${place.style}`, role: "group", "aria-label": `Position ${at + 1}: ${text}` },
      ...this.#buttons[at],
    );
    grid.style.setProperty("--columns", `${place.columns}`);
    const caption = /[.X]/.test(text) || place.style === "bottles" ? [] : [element("figcaption", {}, text)];
    return element("figure", {}, grid, ...caption);
  }

  /**
   * @param {Place} place
   * @param {number} at
   * @param {number} index
   */
  #cellButton(place, at, index) {
    /** @type {Cell} */
    const { mark, beans } = place.cells[index];
    const made = element(
      "button",
      {
        type: "button",
        class: ["cell", mark, ...joins(place, index)].join(" "),
        "aria-label": cellName(place, index),
      },
      place.style === "bottles" ? beans : symbols[mark],
    );
    made.dataset.index = `${index}`;
    made.addEventListener("click", () => this.#pick(at, index));
    made.addEventListener("focus", () => this.#makeTabStop(at, made));
    made.addEventListener("keydown", (event) => this.#step(event, place, at, index));
    return made;
  }

  /**
   * Each place is one stop of the tab key, and the arrow keys move inside it.
   * @param {number} at
   * @param {HTMLElement} stop
   */
  #makeTabStop(at, stop) {
    for (const one of this.#buttons[at]) one.tabIndex = one === stop ? 0 : -1;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Place} place
   * @param {number} at
   * @param {number} index
   */
  #step(event, { columns, cells }, at, index) {
    /** @type {Record<string, number>} */
    const targets = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      ArrowUp: index - columns,
      ArrowDown: index + columns,
      Home: 0,
      End: cells.length - 1,
    };
    if (!Object.hasOwn(targets, event.key)) return;
    event.preventDefault();
    this.#buttons[at][targets[event.key]]?.focus();
  }

  /**
   * The offered picks that start with these cells.
   * @param {Pick | null} start
   */
  #continuing(start) {
    if (!start) return this.#picks;
    return this.#picks.filter(
      ({ place, cells }) =>
        place === start.place && start.cells.every((cell, order) => cells[order] === cell),
    );
  }

  /**
   * A cell that cannot go on from those picked so far starts afresh, or drops them if it is one of them.
   * @param {number} place
   * @param {number} index
   */
  #pick(place, index) {
    const earlier = this.#begun?.place === place ? this.#begun.cells : [];
    const longer = { place, cells: [...earlier, index] };
    const goesOn = this.#continuing(longer).length > 0;
    if (!goesOn && earlier.includes(index)) return this.#begin(null);
    const begun = goesOn ? longer : { place, cells: [index] };
    const [first] = this.#continuing(begun);
    if (first?.cells.length === begun.cells.length) this.#onPick(first);
    else this.#begin(first ? begun : null);
  }

  /** @param {Pick | null} begun */
  #begin(begun) {
    this.#begun = begun;
    const next = new Set(
      this.#continuing(begun).map(({ place, cells }) => `${place} ${cells[begun?.cells.length ?? 0]}`),
    );
    this.#box.classList.toggle("begun", begun !== null);
    this.#buttons.forEach((row, at) => {
      row.forEach((one, index) => {
        one.classList.remove("hinted");
        one.classList.toggle("open", next.has(`${at} ${index}`));
        one.setAttribute("aria-pressed", `${begun?.place === at && begun.cells.includes(index)}`);
      });
      const focused = row.find((one) => one === document.activeElement);
      this.#makeTabStop(at, focused ?? row.find((one) => one.classList.contains("open")) ?? row[0]);
    });
  }
}
