// Turns clicks and keys on the figures into one of the moves that the engine offers.
/** @import { Move, Pick, Place, Tabletop } from "../calls.js" */
import { cellName } from "./cells.js";
import { cellButton, drawnFigure, listedFigure } from "./figures.js";
import { whyNoMove } from "./refusals.js";

export class TabletopView {
  #box;
  #message;
  #actions;
  /** @type {(Place | null)[]} */
  #places = [];
  /** @type {HTMLButtonElement[][]} */
  #buttons = [];
  /** Null while it is not the user's move. @type {Pick[] | null} */
  #picks = null;
  /** The cells picked so far. @type {Pick | null} */
  #begun = null;
  #listHadFocus = false;

  /**
   * @param {HTMLElement} box
   * @param {HTMLElement} message where it says what became of a pick
   * @param {{play(move: string): void, more(): void}} actions
   */
  constructor(box, message, actions) {
    this.#box = box;
    this.#message = message;
    this.#actions = actions;
    box.addEventListener("keydown", (event) => event.key === "Escape" && this.#begin(null));
  }

  /**
   * @param {Tabletop} tabletop
   * @param {number} userTurn 0 if the user made the first move, and otherwise 1
   */
  draw({ places, parts, picks, moves, winner }, userTurn) {
    const focused = this.#buttons.map((row) => row.findIndex((one) => one === document.activeElement));
    const scrolled = this.#buttons.map(([cell]) => cell?.closest(".scroll")?.scrollLeft ?? 0);
    this.#listHadFocus ||= this.#box.querySelector(".listed :focus") !== null;
    this.#places = places;
    this.#picks = moves.length % 2 === userTurn && winner === null ? picks : null;
    this.#buttons = places.map((place, at) =>
      (place?.cells ?? []).map(({ turn }, index) => {
        const made = this.#cell(/** @type {Place} */ (place), at, index);
        if (turn >= 0) made.classList.add(turn % 2 === userTurn ? "by-user" : "by-engine");
        if (turn >= 0 && turn === moves.length - 1) made.classList.add("latest");
        return made;
      }),
    );
    const numbered = parts.map((part, number) => ({ ...part, number }));
    const actions = this.#picks && {
      choose: (/** @type {Move} */ { move }) => this.#picks && this.#actions.play(move),
      more: this.#actions.more,
    };
    const figures = places.flatMap((place, at) => {
      const own = numbered.filter((part) => part.place === at);
      return place
        ? drawnFigure(place, own, this.#buttons[at])
        : own.map((part) => listedFigure(part, actions));
    });
    this.#box.replaceChildren(...figures);
    this.#begin(null);
    this.#buttons.forEach((row, at) => {
      row[focused[at]]?.focus({ preventScroll: true });
      row[0]?.closest(".scroll")?.scrollTo(scrolled[at] ?? 0, 0);
    });
    for (const frame of this.#box.querySelectorAll(".scroll"))
      frame.parentElement?.classList.toggle("overflows", frame.scrollWidth > frame.clientWidth);
    this.#reveal(".latest");
    if (this.#picks && this.#listHadFocus) {
      if (document.activeElement === document.body)
        /** @type {HTMLElement | null} */ (this.#box.querySelector(".listed button"))?.focus();
      this.#listHadFocus = false;
    }
  }

  clear() {
    this.#buttons = [];
    this.#box.replaceChildren();
    this.freeze();
  }

  /** Takes no more picks until the next drawing. */
  freeze() {
    this.#picks = null;
    this.#begin(null);
  }

  /**
   * Rings a move until the next drawing, and returns how to pick its cells.
   * @param {Move} move
   */
  point({ move, place, cells }) {
    this.#begin(null);
    for (const index of cells) this.#buttons[place][index].classList.add("hinted");
    for (const listed of this.#box.querySelectorAll("[data-move]"))
      listed.classList.toggle("hinted", listed.getAttribute("data-move") === move);
    this.#reveal(".hinted");
    return this.#namesOf({ place, cells });
  }

  /** @param {Pick} pick */
  #namesOf({ place, cells }) {
    return cells.map((cell) => cellName(/** @type {Place} */ (this.#places[place]), cell)).join(", then ");
  }

  /**
   * Scrolls a long strip to a cell, and leaves the page where it is.
   * @param {string} selector
   */
  #reveal(selector) {
    const cell = this.#box.querySelector(selector);
    const frame = cell?.closest(".scroll");
    if (!cell || !frame) return;
    const [inner, outer] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
    if (inner.left < outer.left || inner.right > outer.right)
      frame.scrollLeft += inner.left - outer.left - outer.width / 2;
  }

  /**
   * @param {Place} place
   * @param {number} at
   * @param {number} index
   */
  #cell(place, at, index) {
    const made = cellButton(place, index);
    made.addEventListener("click", () => this.#pick(place, at, index));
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
    if (!start) return this.#picks ?? [];
    return (this.#picks ?? []).filter(
      ({ place, cells }) =>
        place === start.place && start.cells.every((cell, order) => cells[order] === cell),
    );
  }

  /**
   * A cell that leads to no move is dropped with those before it, and starts no other move.
   * @param {Place} place
   * @param {number} at
   * @param {number} index
   */
  #pick(place, at, index) {
    if (!this.#picks) return;
    const earlier = this.#begun?.cells ?? [];
    if (this.#begun && this.#begun.place !== at) return this.#refuse("A move stays within one part.");
    const pick = { place: at, cells: [...earlier, index] };
    const [first] = this.#continuing(pick);
    if (first?.cells.length === pick.cells.length) this.#actions.play(`@${at}:${pick.cells}`);
    else if (first) this.#begin(pick);
    else if (earlier.includes(index) && place.style !== "strip") this.#begin(null);
    else this.#refuse(whyNoMove(place, pick.cells, this.#continuing({ place: at, cells: [] })));
  }

  /** @param {string} reason */
  #refuse(reason) {
    const dropped = this.#begun ? " Start the move again." : "";
    this.#begin(null);
    this.#message.textContent = reason + dropped;
    this.#message.classList.add("refused");
  }

  /** @param {Pick | null} begun */
  #begin(begun) {
    this.#begun = begun;
    this.#message.textContent = begun ? `You picked ${this.#namesOf(begun)}. Go on with a blue cell.` : "";
    this.#message.classList.remove("refused");
    const next = new Set(
      this.#continuing(begun).map(({ place, cells }) => `${place} ${cells[begun?.cells.length ?? 0]}`),
    );
    this.#box.classList.toggle("begun", begun !== null);
    this.#buttons.forEach((row, at) => {
      row.forEach((one, index) => {
        one.classList.toggle("open", next.has(`${at} ${index}`));
        one.setAttribute("aria-pressed", `${begun?.place === at && begun.cells.includes(index)}`);
      });
      const focused = row.find((one) => one === document.activeElement);
      this.#makeTabStop(at, focused ?? row.find((one) => one.classList.contains("open")) ?? row[0]);
    });
  }
}
