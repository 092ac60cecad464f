// Cuts what is typed in one field into the words that the engine takes.

/**
 * Blanks part positions, but not inside brackets or quotes, nor after the comma of `3, 5`.
 * @param {string} text
 */
export function splitPositions(text) {
  const words = [""];
  let depth = 0;
  for (const [piece] of text.matchAll(/(?<![\w])'[^']*'|"[^"]*"|(?<=\d),\s+(?=\d)|[^]/g)) {
    if ("([{".includes(piece)) depth++;
    if (")]}".includes(piece)) depth--;
    if (depth <= 0 && piece.trim() === "") words.push("");
    else words[words.length - 1] += piece.trim() === "," ? "," : piece;
  }
  return words.filter((word) => word !== "");
}

/**
 * `K = 3, S = 2, 5` is two constants. Text that is no constant is passed on, for the engine to refuse.
 * @param {string} text
 */
export function splitConstants(text) {
  const masked = text.replace(/'[^']*'|"[^"]*"/g, (quoted) => "'".repeat(quoted.length));
  const gaps = [...masked.matchAll(/(?<![\s,;])[\s,;]+(?=[A-Za-z_]\w*\s*=)/g)];
  const starts = [0, ...gaps.map((gap) => gap.index + gap[0].length)];
  return starts
    .map((start, at) => text.slice(start, gaps[at]?.index).trim())
    .filter((constant) => constant !== "")
    .map((constant) => constant.replace(/\s*=\s*/, "="))
    .map((constant) => (/['"]/.test(constant) ? constant : constant.replace(/\s*(,|\.\.)\s*/g, "$1")));
}

/**
 * The fields of `texts` that are filled in, since the engine has its own default for each of the others.
 * @template {Record<string, string>} Texts
 * @param {Texts} texts
 */
export function filled(texts) {
  const entries = Object.entries(texts).map(([key, text]) => [key, text.trim()]);
  return /** @type {Partial<Texts>} */ (Object.fromEntries(entries.filter(([, text]) => text !== "")));
}
