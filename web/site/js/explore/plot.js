// The card with the picture of the values.
/** @import { Topic } from "./card.js" */
import { byId, element, note } from "../dom.js";

let shownAddress = "";

/** @type {Topic} */
export const plot = {
  id: "plot",
  job: "Plotting",
  // The width is no part of the question: a picture is scaled when the window changes.
  asks: ({ game, view, state }) => [game, view, state.to.trim()],
  async answer(question, { call, described }) {
    const game = await described;
    if (![1, 2].includes(question.numbers(game) ?? 0))
      return [note("A plot needs positions of one or two numbers.")];
    const width = Math.max(300, Math.min(1200, byId("card-plot").clientWidth));
    const size = `${width}x${Math.max(300, Math.round(width * 0.58))}`;
    const { output } = await call("plot", {
      ...question.game,
      ...question.view,
      to: question.to(game),
      size,
    });
    // It is shown as an image, in which nothing can run.
    URL.revokeObjectURL(shownAddress);
    shownAddress = URL.createObjectURL(new Blob([output], { type: "image/svg+xml" }));
    return [
      element("img", { src: shownAddress, alt: "A plot of the values; the table lists the first of them" }),
      element("a", { href: shownAddress, download: "values.svg", class: "note" }, "Save as SVG"),
    ];
  },
};
