// The card with the start of the table.
/** @import { Nested, Values } from "../calls.js" */
/** @import { Topic } from "./card.js" */
import { element, note, table } from "../dom.js";
import { noTable } from "./card.js";

/** @param {Nested} value null where the position does not exist */
function valueCell(value) {
  return element("td", value === 0 ? { class: "zero" } : {}, value === null ? "·" : `${value}`);
}

/** @param {string | number} title */
function rowTitle(title) {
  return element("th", { scope: "row" }, `${title}`);
}

/** @param {Values} values */
function heapTable({ values, variables = ["n"] }) {
  const columns = values.slice(0, 10).map((_, column) => `+${column}`);
  const rows = [];
  for (let start = 0; start < values.length; start += 10)
    rows.push([rowTitle(start), ...values.slice(start, start + 10).map(valueCell)]);
  return table("Table of values", [variables[0], ...columns], rows);
}

/** @param {Values} values */
function pairTable({ values }) {
  const rows = /** @type {Nested[][]} */ (values);
  return table(
    "Table of values",
    ["↓,→", ...rows[0].map((_, column) => `${column}`)],
    rows.map((row, first) => [rowTitle(first), ...row.map(valueCell)]),
  );
}

/**
 * @param {Nested} nested
 * @param {number[]} position
 * @returns {[string, Nested][]}
 */
function withPositions(nested, position = []) {
  if (!Array.isArray(nested)) return nested === null ? [] : [[position.join(), nested]];
  return nested.flatMap((inner, number) => withPositions(inner, [...position, number]));
}

/** @param {[string, Nested][]} entries */
function positionList(entries) {
  const items = entries.map(([position, value]) =>
    element("li", value === 0 ? { class: "zero" } : {}, `${position}: `, element("b", {}, `${value}`)),
  );
  return element("ul", { class: "entries", "aria-label": "Positions and their values" }, ...items);
}

/** @type {Topic} */
export const values = {
  id: "table",
  job: "Computing values",
  asks: ({ game, view, state }) => [game, view, state.to.trim()],
  async answer(question, { call, described, depth, more }) {
    const game = await described;
    const numbers = question.numbers(game);
    if (numbers === null) return [note(noTable)];
    const cells = 120 * 5 ** depth;
    const most = Math.max(1, Math.round(cells ** (1 / (numbers || 3))) - (numbers === 2 ? 0 : 1));
    const request = { ...question.game, ...question.view, ...question.extent(game), most };
    const { to, table } = await call("first_values", request);

    const cuts = [];
    if (table.to !== undefined && to.some((bound) => Number(bound) > most))
      cuts.push(`The table stops at ${most}, of ${to.join(" by ")}.`);
    const entries = table.positions?.map((position, at) => [position, table.values[at]]);
    let shown;
    if (entries || numbers > 2) {
      const all = /** @type {[string, Nested][]} */ (entries ?? withPositions(table.values));
      if (all.length > cells) cuts.push(`These are the first ${cells} of ${all.length} positions.`);
      shown = positionList(all.slice(0, cells));
    } else shown = Array.isArray(table.values[0]) ? pairTable(table) : heapTable(table);

    const meaning = question.state.misere
      ? "The last move loses. The player to move loses exactly at a 0, but these values do not decide sums."
      : "A value is the least number that no move leads to. The player to move loses exactly at a 0.";
    return [
      shown,
      note(meaning),
      ...(cuts.length > 0 ? [note(`${cuts.join(" ")} `, more("Show more"))] : []),
    ];
  },
};
