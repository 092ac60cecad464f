// The view in which a game is typed, and each card answers its part of the question.
/** @import { Description } from "../calls.js" */
/** @import { Example } from "./examples.js" */
import { hasWorkAside, putAside, writeAddress } from "../address.js";
import { afterTyping, byId, element, field } from "../dom.js";
import { call } from "../engine.js";
import { Form } from "../form.js";
import { errorText } from "../prose.js";
import { Card } from "./card.js";
import { namedExample, typedExamples } from "./examples.js";
import { periods } from "./family.js";
import { wholeGlossary } from "./glossary.js";
import { pattern } from "./pattern.js";
import { plot } from "./plot.js";
import { program } from "./program.js";
import { proof } from "./proof.js";
import { defaults, Question } from "./question.js";
import { solve } from "./solve.js";
import { values } from "./values.js";

const form = new Form("explore", defaults);
// The quickest come first.
const cards = [solve, values, plot, proof, pattern, periods, program].map((topic) => new Card(topic));
/** @type {{asked: string, work: AbortController, description: Promise<Description>} | null} */
let reading = null;
let opened = false;

/** @param {Node[]} error */
function showGameError(...error) {
  byId("explore-error").replaceChildren(...error);
  field("explore-game").setAttribute("aria-invalid", `${error.length > 0}`);
}

/** @param {Question} question */
function describe(question) {
  const asked = JSON.stringify(question.game);
  if (reading?.asked !== asked) {
    reading?.work.abort();
    const work = new AbortController();
    const description = call("describe", question.game, work).then(([game]) => game);
    reading = { asked, work, description };
  }
  const { work, description } = reading;
  description.then(
    (game) => {
      showGameError();
      byId("explore-rules").textContent = game.rules;
      field("explore-positions").placeholder = game.example.startsWith("@") ? "" : game.example;
      field("explore-to").placeholder = question.to(game);
    },
    (error) => {
      if (work.signal.aborted) return;
      showGameError(errorText(error));
      byId("explore-rules").textContent = "";
    },
  );
  return description;
}

function remember() {
  if (!byId("explore").hidden) writeAddress(form.entries());
}

function refresh() {
  if (byId("explore").hidden) return;
  remember();
  const question = new Question(form.read());
  byId("explore-undo").hidden = !hasWorkAside();
  byId("explore-family").hidden = byId("explore-one-member").hidden = question.ranges.length === 0;
  field("explore-member").placeholder = question.member.join(" ");
  const description = describe(question);
  for (const card of cards) card.ask(question, description);
}

/** Shows a form that was filled in all at once, with nothing in it folded away. */
function showAfresh() {
  const { at, length, loopy } = form.read();
  if (at || length || loopy) byId("explore-more").setAttribute("open", "");
  const question = new Question(form.read());
  for (const card of cards) card.doubt(question);
  refresh();
}

/** @param {Example} example */
function openExample({ state }) {
  remember();
  putAside();
  form.write({ language: form.read().language, ...state });
  for (const card of cards) card.clear();
  showAfresh();
}

/** @type {Map<string, Example>} */
const examples = new Map();

/**
 * @param {string} label
 * @param {Example[]} group
 */
function offer(label, group) {
  for (const example of group) examples.set(example.title, example);
  const options = group.map(({ title }) => element("option", {}, title));
  field("explore-preset").append(element("optgroup", { label }, ...options));
}

/** @param {URLSearchParams} address which, if empty, leaves what was typed before */
export function openExplore(address) {
  if (address.toString() !== "") {
    form.open(address);
    field("explore-preset").value = "";
  } else if (!opened) form.write(Object.values(typedExamples)[0][0].state);
  showAfresh();
  if (!opened)
    call("games", {}).then(
      ({ games }) => offer("Named games", games.map(namedExample)),
      (error) => showGameError(errorText(error)),
    );
  opened = true;
}

export function closeExplore() {
  for (const card of cards) card.suspend();
}

for (const [label, group] of Object.entries(typedExamples)) offer(label, group);
byId("explore-glossary").append(wholeGlossary());
byId("explore-undo").addEventListener("click", () => history.back());
field("explore-game").addEventListener("input", () => (field("explore-preset").value = ""));
field("explore-preset").addEventListener("change", () => {
  const example = examples.get(field("explore-preset").value);
  if (example) openExample(example);
});

const refreshSoon = afterTyping(refresh);
form.on("input", () => {
  const question = new Question(form.read());
  for (const card of cards) card.doubt(question);
  refreshSoon();
});
// A field may be left for a link before typing has paused.
form.on("change", remember);
