// Everything on the page is built through these, so text from the user or the address stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {() => void} onClick
 * @param {Record<string, string>} attributes
 */
export function button(text, onClick, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", onClick);
  return made;
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element ${id}`);
  return found;
}

/** @param {string} id of an input, a text area or a select */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {(Node | string)[]} children */
export function note(...children) {
  return element("p", { class: "note" }, ...children);
}

/**
 * A box that scrolls sideways where its content is too wide, by keyboard too.
 * @param {string} label
 * @param {Node} content
 */
export function scroller(label, content) {
  return element("div", { class: "scroll", tabindex: "0", role: "group", "aria-label": label }, content);
}

/**
 * @param {string} label
 * @param {string[]} titles of the columns
 * @param {HTMLElement[][]} rows of cells
 */
export function table(label, titles, rows) {
  const head = element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)));
  const body = element("tbody");
  for (const cells of rows) body.append(element("tr", {}, ...cells));
  return scroller(label, element("table", {}, element("thead", {}, head), body));
}

/**
 * Runs `action` once typing has paused.
 * @param {() => void} action
 */
export function afterTyping(action) {
  const pause = 200;
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, pause);
  };
}
