// The view in which a game is played. Its whole state is the start and the list of moves.
/** @import { MatchRequest, Tabletop } from "../calls.js" */
import { Activity } from "../activity.js";
import { hasWorkAside, putAside, writeAddress } from "../address.js";
import { afterTyping, button, byId, element, field } from "../dom.js";
import { call } from "../engine.js";
import { Form } from "../form.js";
import { errorText, explanationText, moveName } from "../prose.js";
import { splitConstants, splitPositions } from "../typing.js";
import { logEntries, statusText } from "./record.js";
import { rulesText } from "./rules.js";
import { starts } from "./starts.js";
import { TabletopView } from "./tabletop.js";

/** Milliseconds for which the user's move is shown before the reply. */
const replyDelay = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 450;
const usuallyListed = 100;

const defaults = { game: "", positions: "", set: "", misere: false, second: false, loopy: false };
const form = new Form("play", defaults);
const activity = new Activity(byId("play-activity"), cancel);
const view = new TabletopView(byId("tabletop"), byId("play-pick"), {
  play: (move) => advance([...match.moves, move]),
  more: () => advance(match.moves, listed * 10),
});
/** @type {MatchRequest} */
let match = { game: "", parameters: [], loopy: false, positions: [], misere: false, moves: [] };
/** The form's entries when the match began. @type {Record<string, string>} */
let began = {};
let userTurn = 0;
let listed = usuallyListed;
/** Whether the user's move is awaited, or the game is over. Questions are only taken then. */
let settled = false;
let work = new AbortController();

/**
 * Runs one piece of work in place of any that is under way, and shows its error in `errorId`.
 * @param {string} job
 * @param {string} errorId
 * @param {(ask: typeof call) => Promise<void>} task
 */
async function perform(job, errorId, task) {
  work.abort();
  const { signal } = (work = new AbortController());
  for (const id of ["play-error", "play-move-error"]) byId(id).replaceChildren();
  activity.start(job);
  try {
    await task((name, request) => call(name, request, { signal, onProgress: (now) => activity.update(now) }));
  } catch (error) {
    if (!signal.aborted) byId(errorId).replaceChildren(errorText(error));
  }
  if (!signal.aborted) activity.stop();
}

function userHasMoved() {
  return match.moves.length > userTurn;
}

/** @param {boolean} usersMove */
function setControls(usersMove) {
  for (const id of ["play-hint", "play-why", "play-submit"])
    byId(id).setAttribute("aria-disabled", `${!usersMove}`);
  byId("play-undo").setAttribute("aria-disabled", `${!userHasMoved() && !hasWorkAside()}`);
  byId("play-aside").hidden = userHasMoved() || !hasWorkAside();
}

/** @param {Tabletop} tabletop */
function draw(tabletop) {
  settled = tabletop.winner !== null || tabletop.moves.length % 2 === userTurn;
  view.draw(tabletop, userTurn);
  byId("play-status").textContent = statusText(tabletop, userTurn);
  const instructions = tabletop.places.map((place) => place?.instructions ?? "Pick a move from a list.");
  byId("play-instructions").textContent = [...new Set(instructions)].join(" ");
  byId("play-log").replaceChildren(...logEntries(tabletop, userTurn, review));
  byId("play-log").scrollTop = byId("play-log").scrollHeight;
  setControls(settled && tabletop.winner === null);
}

/**
 * Shows the game after `moves`, and lets the engine reply.
 * @param {string[]} moves
 * @param {number} most how many moves to list for a part that is not drawn
 */
function advance(moves, most = usuallyListed) {
  settled = false;
  listed = most;
  view.freeze();
  byId("play-answer").replaceChildren();
  const record = (/** @type {string[]} */ played) => {
    match = { ...match, moves: played };
    const text = played.map((move) => move.replaceAll(";", "%3B")).join(";");
    writeAddress({ view: "play", ...began, ...(text && { moves: text }) });
    setControls(false);
  };
  record(moves);
  return perform("Thinking", "play-error", async (ask) => {
    const { signal } = work;
    if (!byId("play-rules").hasChildNodes()) {
      const { game, parameters, loopy, positions } = match;
      byId("play-rules").append(
        ...rulesText(await ask("describe", { game, parameters, loopy, positions }), match),
      );
    }
    draw(await ask("show", { ...match, most }));
    if (settled) return;
    const pause = new Promise((resolve) => setTimeout(resolve, replyDelay));
    const [reply] = await Promise.all([ask("best_pick", match), pause]);
    signal.throwIfAborted();
    record([...moves, reply.move]);
    draw(await ask("show", { ...match, most }));
  });
}

/** @param {string[]} moves */
function start(moves = []) {
  const { game, positions, set, misere, second, loopy } = form.read();
  match = {
    game,
    parameters: splitConstants(set),
    loopy,
    positions: splitPositions(positions),
    misere,
    moves,
  };
  began = form.entries();
  userTurn = second ? 1 : 0;
  const chosen = starts.find((one) => one.game === game && (one.misere ?? false) === misere);
  for (const chip of byId("play-presets").children)
    chip.setAttribute("aria-pressed", `${chip.textContent === chosen?.title}`);
  byId("play-for-rules").hidden =
    !(game + positions).includes("->") && !set && !loopy && !/:.*[A-Z]/.test(game);
  view.clear();
  for (const id of ["play-status", "play-rules", "play-instructions", "play-log"]) byId(id).replaceChildren();
  advance(moves);
}

/** Starts what the form holds. A game in progress is kept for Back and Undo. */
function startAnew() {
  if (byId("play").hidden) return;
  if (userHasMoved()) putAside();
  start();
}

/**
 * @param {string} heading
 * @param {string[]} lines
 */
function answer(heading, lines = []) {
  byId("play-answer").replaceChildren(element("p", { class: "heading" }, heading), ...explanationText(lines));
  byId("play-answer").firstElementChild?.scrollIntoView({ block: "nearest" });
}

function hint() {
  perform("Looking for a move", "play-move-error", async (ask) => {
    const { winner } = await ask("analyse", match);
    if (winner === "second") return answer("Every move loses against perfect play. Explain says why.");
    const move = await ask("best_pick", match);
    const cells = view.point(move);
    const kind = winner === "first" ? "A winning move" : "No move wins. One that draws";
    answer(`${kind}, in part ${move.part}: ${moveName(move)}`, cells ? [`Pick ${cells}.`] : []);
    byId("play-answer").append(
      element(
        "p",
        {},
        button("Play it", () => advance([...match.moves, move.move])),
      ),
    );
  });
}

function explain() {
  perform("Explaining", "play-move-error", async (ask) => {
    const { winner, explanation } = await ask("analyse", match);
    const verdicts = {
      first: "You can win.",
      second: "You lose against perfect play.",
      draw: "It is a draw.",
    };
    answer(verdicts[winner], explanation);
  });
}

/** @param {number} turn */
function review(turn) {
  if (!settled) return;
  perform("Explaining", "play-move-error", async (ask) => {
    const [verdict, ...lines] = await ask("review", { ...match, turn });
    answer(verdict, lines);
  });
}

function playTyped() {
  perform("Reading the move", "play-move-error", async (ask) => {
    const { move } = await ask("read_pick", { ...match, text: field("play-move").value });
    field("play-move").value = "";
    advance([...match.moves, move]);
  });
}

function undo() {
  if (userHasMoved()) advance(match.moves.slice(0, match.moves.length % 2 === userTurn ? -2 : -1));
  else history.back();
}

function cancel() {
  closePlay();
  if (!settled)
    byId("play-status").replaceChildren(
      "Cancelled. ",
      button("Try again", () => advance(match.moves)),
    );
}

/** @param {URLSearchParams} address which, if it names no game, leaves the one in progress */
export function openPlay(address) {
  if (address.has("game")) {
    form.open(address);
    const moves = address.get("moves")?.split(";") ?? [];
    return start(moves.filter((move) => move !== "").map((move) => move.replaceAll("%3B", ";")));
  }
  if (began.game === undefined) form.write(starts[0]);
  start(JSON.stringify(form.entries()) === JSON.stringify(began) ? match.moves : []);
}

export function closePlay() {
  work.abort();
  activity.stop();
}

/**
 * A button is disabled for assistive technology alone, so that it keeps the keyboard's focus.
 * @param {string} id
 * @param {() => void} action
 */
function onPress(id, action) {
  byId(id).addEventListener("click", (event) => {
    event.preventDefault();
    if (byId(id).getAttribute("aria-disabled") !== "true") action();
  });
}

onPress("play-hint", hint);
onPress("play-why", explain);
onPress("play-undo", undo);
onPress("play-restart", startAnew);
onPress("play-submit", playTyped);
form.on("input", afterTyping(startAnew));
for (const preset of starts)
  byId("play-presets").append(
    button(preset.title, () => {
      putAside();
      form.write({ ...preset, second: form.read().second });
      start();
    }),
  );
