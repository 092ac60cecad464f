/** @import { Description } from "../calls.js" */
/** @import { Question } from "./question.js" */
import { Activity } from "../activity.js";
import { button, byId, element, note } from "../dom.js";
import { call } from "../engine.js";
import { errorText } from "../prose.js";

/**
 * @typedef {object} Tools
 * @property {typeof call} call which is cancelled with the card, and shows its progress there
 * @property {Promise<Description>} described never settles if the game has an error
 * @property {number} depth how often the user has asked for more
 * @property {(text: string) => HTMLElement} more a button that asks for more
 *
 * @typedef {object} Topic
 * @property {string} id
 * @property {string} job
 * @property {(question: Question) => unknown} asks all that the answer depends on
 * @property {(question: Question, tools: Tools) => Promise<Node[]>} answer
 * @property {boolean} [ofFamily] it is about all members of a family, and not one
 */

export const noTable =
  "These positions are not numbers. For a table of them, give a Template such as 2x{n} under “More settings”.";

/** One answer on the page. It works anew only when its own question changes, or the user asks. */
export class Card {
  #topic;
  #body;
  #scope = element("span", { class: "scope" });
  #activity;
  #work = new AbortController();
  #asked = "";
  /** The description that has not come, and may never. @type {Promise<Description> | null} */
  #awaited = null;
  /** @type {(depth: number) => void} */
  #again = () => {};

  /** @param {Topic} topic */
  constructor(topic) {
    this.#topic = topic;
    this.#body = byId(`card-${topic.id}`);
    const bar = element("div", { id: `activity-${topic.id}`, class: "activity", hidden: "" });
    this.#body.before(bar);
    this.#body.closest("section")?.querySelector("h2")?.append(this.#scope);
    this.#activity = new Activity(bar, () => this.#cancel());
  }

  /**
   * @param {Question} question
   * @param {Promise<Description>} description which rejects if the game has an error
   */
  ask(question, description) {
    const asked = JSON.stringify(this.#topic.asks(question));
    if (asked === this.#asked && (this.#awaited ?? description) === description) return;
    this.#asked = asked;
    this.#awaited = description;
    description.then(
      () => (this.#awaited = this.#awaited === description ? null : this.#awaited),
      () => {},
    );
    const member = this.#topic.ofFamily ? [] : question.member;
    const scope = [...(question.state.misere ? ["misère"] : []), ...member].join(", ");
    // No answer stays in view under the heading of another convention or member.
    if (scope !== this.#scope.textContent) this.#body.replaceChildren();
    this.#scope.textContent = scope;
    this.#again = (depth) => this.#fill(question, description, depth);
    this.#again(0);
  }

  /** Drops unfinished work, which the next question starts again. */
  suspend() {
    if (this.#body.getAttribute("aria-busy") === "true") this.#asked = "";
    this.#work.abort();
    this.#activity.stop();
  }

  clear() {
    this.suspend();
    this.#asked = "";
    this.#body.replaceChildren();
  }

  /** Dims the answer and locks its buttons, if it is not to this question. @param {Question} question */
  doubt(question) {
    if (JSON.stringify(this.#topic.asks(question)) === this.#asked) return;
    this.#setBusy(true);
    this.suspend();
  }

  /**
   * @param {Question} question
   * @param {Promise<Description>} description
   * @param {number} depth
   */
  async #fill(question, description, depth) {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    this.#setBusy(true);
    /** @type {Tools} */
    const tools = {
      call: (name, request) => {
        signal.throwIfAborted();
        this.#activity.start(this.#topic.job);
        return call(name, request, { signal, onProgress: (progress) => this.#activity.update(progress) });
      },
      described: new Promise((resolve) => description.then(resolve, () => {})),
      depth,
      more: (text) => button(text, () => this.#again(depth + 1)),
    };
    this.#activity.stop();
    const answer = await this.#topic.answer(question, tools).catch((error) => [errorText(error)]);
    if (!signal.aborted) this.#show(answer);
  }

  #cancel() {
    this.#work.abort();
    this.#show([note("Cancelled."), button("Try again", () => this.#again(0))]);
  }

  /** @param {Node[]} answer */
  #show(answer) {
    this.#activity.stop();
    this.#setBusy(false);
    this.#body.replaceChildren(...answer);
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#body.setAttribute("aria-busy", `${busy}`);
    this.#body.inert = busy;
  }
}
