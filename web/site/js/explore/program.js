// The card with a program for a judge. Where a sample is pasted, the rules must agree with it first.
/** @import { Program } from "../calls.js" */
/** @import { Tools, Topic } from "./card.js" */
/** @import { Question } from "./question.js" */
import { button, element, note } from "../dom.js";
import { OutOfReach } from "../engine.js";
import { badge, errorText } from "../prose.js";
import { filled } from "../typing.js";
import { noTable } from "./card.js";
import { isRange, nameOf } from "./question.js";
import { printedOutput, sampleDifference } from "./sample.js";

/** @type {Record<string, string>} */
const ends = { line: "\\n", space: " ", nothing: "" };

/**
 * A constant that the input gives has no value of its own, though the other cards need one.
 * @param {Question} question
 */
function statement({ state, family, ranges, view }) {
  const namesRead = state.input.match(/(?<=^|[\s({])\w+(?=$|[\s:[)}])/g) ?? [];
  const isRead = (/** @type {string} */ constant) => namesRead.some((name) => name === nameOf(constant));
  return {
    ...view,
    ...filled({ input_format: state.input, play: state.play, max: state.max }),
    parameters: family.parameters.filter((constant) => isRange(constant) || !isRead(constant)),
    ...(namesRead.length === 0 && ranges.length > 0 && { input_parameters: ranges.map(nameOf) }),
    first: state.first,
    second: state.second,
    end: ends[state.end],
  };
}

/** @param {Question} question */
function emitRequest(question) {
  const { game, language, conjecture, seconds, megabytes } = question.state;
  const limits = filled({ time_limit: seconds, memory_limit: megabytes });
  return { game, ...statement(question), language, conjecture, ...limits };
}

/**
 * @param {Question} question
 * @param {Tools} tools
 * @returns {Promise<{agrees: boolean, shown: Node[]}>}
 */
async function checkSample(question, { call }) {
  const { game, sample_in: input, sample_out: expected } = question.state;
  if (input.trim() === "") {
    const advice = expected.trim() === "" ? "Paste the statement's sample to have it checked." : "";
    return { agrees: advice !== "", shown: [note(advice || "The sample's input is missing.")] };
  }
  try {
    const { output } = await call("judge", {
      problem: game,
      input,
      input_name: "the sample",
      ...statement(question),
    });
    if (expected.trim() === "")
      return {
        agrees: true,
        shown: [...printedOutput(output), note("Paste the sample's output to compare.")],
      };
    const difference = sampleDifference(expected, output);
    return {
      agrees: !difference,
      shown: difference ?? [element("p", { class: "agreed" }, "✓ The sample agrees.")],
    };
  } catch (error) {
    if (!(error instanceof OutOfReach)) throw error;
    return { agrees: true, shown: [note("The sample could not be checked:"), errorText(error)] };
  }
}

/** @param {Program} program */
function listing({ source, method, status, caveat }) {
  const text = element("pre", { class: "listing", tabindex: "0" }, source);
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(source);
      copy.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(text);
      copy.textContent = "Selected: press Ctrl-C";
    }
  });
  copy.setAttribute("aria-live", "polite");
  return [
    element("p", { class: "row" }, copy, `It uses a ${method}.`, badge(status)),
    ...(caveat ? [note(caveat)] : []),
    text,
  ];
}

/** So that an edit of the sample does not write the program again. @type {{asked: string, program: Program} | null} */
let latest = null;

/** @type {Topic} */
export const program = {
  id: "emit",
  job: "Writing the program",
  ofFamily: true,
  asks: (question) => {
    const { loopy, sample_in: input, sample_out: output } = question.state;
    return [emitRequest(question), question.game, loopy, input, output];
  },
  async answer(question, tools) {
    if (question.state.loopy) return [note("No program is written for a game whose positions may repeat.")];
    // A format may read a constant, without which the game cannot be described.
    const hasFormat = question.state.input.trim() !== "";
    if (!hasFormat && question.numbers(await tools.described) === null) return [note(noTable)];
    const { agrees, shown } = await checkSample(question, tools);
    if (!agrees) return shown;
    const request = emitRequest(question);
    const asked = JSON.stringify(request);
    try {
      if (latest?.asked !== asked) latest = { asked, program: await tools.call("emit", request) };
    } catch (error) {
      return [...shown, errorText(error)];
    }
    return [...shown, ...listing(latest.program)];
  },
};
