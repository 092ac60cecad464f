import { isOn } from "./address.js";
import { field } from "./dom.js";

/**
 * The fields of a view. Each has the id PREFIX-KEY, and stands in the address under its key.
 * @template {Record<string, string | boolean>} State
 */
export class Form {
  #prefix;
  #defaults;

  /**
   * @param {string} prefix
   * @param {State} defaults which the address leaves out
   */
  constructor(prefix, defaults) {
    this.#prefix = prefix;
    this.#defaults = defaults;
  }

  get #fields() {
    return Object.entries(this.#defaults).map(([key, usual]) => ({
      key,
      usual,
      input: field(`${this.#prefix}-${key}`),
    }));
  }

  read() {
    const entries = this.#fields.map(({ key, usual, input }) => [
      key,
      typeof usual === "boolean" ? input.checked : input.value,
    ]);
    return /** @type {State} */ (Object.fromEntries(entries));
  }

  /** @param {Partial<State>} state in which what is missing has its default */
  write(state) {
    for (const { key, usual, input } of this.#fields) {
      const value = state[key] ?? usual;
      if (typeof value === "boolean") input.checked = value;
      else input.value = value;
      if (input instanceof HTMLSelectElement && input.selectedIndex < 0) input.value = `${usual}`;
    }
  }

  /** @param {URLSearchParams} address */
  open(address) {
    const entries = this.#fields.map(({ key, usual }) => [
      key,
      typeof usual === "boolean" ? isOn(address, key) : address.get(key),
    ]);
    this.write(Object.fromEntries(entries));
  }

  /** What the address holds. It always names the game, so that it is never taken for an empty one. */
  entries() {
    const changed = Object.entries(this.read()).filter(
      ([key, value]) => key === "game" || value !== this.#defaults[key],
    );
    return Object.fromEntries(changed.map(([key, value]) => [key, value === true ? "1" : `${value}`]));
  }

  /**
   * @param {"input" | "change"} event
   * @param {() => void} action
   */
  on(event, action) {
    for (const { input } of this.#fields) input.addEventListener(event, action);
  }
}
