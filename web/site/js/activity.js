/** @import { Progress } from "./calls.js" */
import { button, element } from "./dom.js";

/** A bar that shows long work, with a button to cancel it. Short work never shows it. */
export class Activity {
  #text = element("span");
  #bar = element("progress", { "aria-label": "Progress" });
  #box;
  #job = "";
  #timer = 0;

  /**
   * @param {HTMLElement} box
   * @param {() => void} onCancel
   */
  constructor(box, onCancel) {
    this.#box = box;
    box.append(this.#text, this.#bar, button("Cancel", onCancel));
  }

  /** @param {string} job */
  start(job) {
    const delay = 400;
    this.#job = job;
    this.#text.textContent = `${job}…`;
    this.#bar.removeAttribute("value");
    this.#timer ||= setTimeout(() => (this.#box.hidden = false), delay);
  }

  /** @param {Progress} progress */
  update({ unit, done, total }) {
    this.#text.textContent = `${this.#job}: ${done.toLocaleString("en")} ${unit}`;
    if (total > 0) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#box.hidden = true;
  }
}
