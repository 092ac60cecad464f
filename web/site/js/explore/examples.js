// The examples, each with settings at which every card answers within a few seconds. Where the search for a
// pattern takes longer, the user starts it.
/** @import { State } from "./question.js" */

/** @typedef {{title: string, state: Partial<State>}} Example */

/**
 * @param {string} title
 * @param {string} game
 * @param {string} positions
 * @param {Partial<State>} settings
 * @returns {Example}
 */
function example(title, game, positions, settings = {}) {
  return { title, state: { game, positions, ...settings } };
}

export const typedExamples = {
  Rules: [
    example("Take 1, 3 or 4", "n -> n-1; n-3; n-4", "10 6", { to: "59" }),
    example("Take up to half", "n -> n-k for k in 1..n/2", "100 37", { to: "500" }),
    example("Take a square", "n -> n - k*k for k in 1..isqrt(n)", "1000", {
      to: "1e5",
      max: "1e5",
      skip: true,
    }),
    example("Take a proper divisor", "n -> n-d for d in divisors(n) if d < n", "96 40", { max: "1e5" }),
    example("Take or split", "n -> n-k for k in 1..n\n  [k, n-k] for k in 1..n-1", "3 8", { to: "59" }),
    example(
      "Cut a sheet of paper",
      "(w, h) -> [(k, h), (w-k, h)] for k in 2..w-2\n  [(w, k), (w, h-k)] for k in 2..h-2",
      "10,7",
      { max: "50", skip: true },
    ),
    example("A bag of cards", "xs: bag -> tuple(y for y in xs if y >= x)[1:] for x in xs", "1,2,2,3,3", {
      length: "1..5",
      max: "9",
    }),
    example(
      "Erase a double letter",
      "s: word -> [s[:i], s[i+2:]] for i in 0..len(s)-2 if s[i] == s[i+1]",
      "abbaab",
      {
        length: "1..4",
      },
    ),
    example("Misère play", "n -> n-1; n-3; n-4", "7", { misere: true, to: "59" }),
  ],
  Research: [
    example("A table of boards: Cram on 2 by n", "cram", "2x7", {
      at: "2x{n}",
      to: "12",
      max: "8",
      skip: true,
    }),
    example("A family: take 1 or K", "n -> n-1; n-K", "20", { set: "K=2..12", to: "59" }),
    example("A claim that is proven", "n -> n-k for k in 1..n/2", "100", { claim: "odd_part(n + 1) / 2" }),
    example("A claim that fails late", "n -> n-1; n-2; n-3 if n % 10 == 0 and n > 1000", "1010", {
      claim: "n % 3",
    }),
  ],
  Contests: [
    example("S-Nim (POJ 2960)", "n -> n-s for s in S", "5 12", {
      set: "S=2,5",
      max: "1e4",
      input: "repeat until k == 0 { k:1..100 S[k] m repeat m { l n[l] } }",
      first: "W",
      second: "L",
      end: "nothing",
      sample_in: "2 2 5\n3\n2 5 12\n3 2 4 7\n4 2 3 7 12\n0",
      sample_out: "LWW",
    }),
    example("Multiply up to N (HDU 1517)", "x where x >= 1 -> x*k for k in 2..9; lose if x >= N", "1", {
      set: "N=162",
      input: "repeat { N:2..2^32 }",
      play: "1",
      first: "Stan wins.",
      second: "Ollie wins.",
      sample_in: "162\n17",
      sample_out: "Stan wins.\nOllie wins.",
    }),
  ],
};

/** Where a named game's example needs other settings than the usual ones. @type {Record<string, Partial<State>>} */
const settingsOf = {
  officers: { max: "1e4", skip: true },
  grundy: { max: "1e4", skip: true },
  splitting: { skip: true },
  welter: { skip: true },
  wythoff: { max: "100" },
  "fibonacci-nim": { max: "100" },
  "moore:K": { input: "T repeat T { k xs[k] }", conjecture: true },
  "coins:CODE": { max: "100" },
  "turning-corners": { to: "15", max: "8" },
  rugs: { to: "15", max: "8", skip: true },
  "mock-turtles": { max: "100" },
  moebius: { to: "20", max: "20" },
  mogul: { to: "16", max: "12" },
  moidores: { to: "16", max: "12" },
  motley: { to: "16", max: "12" },
  triplets: { max: "50" },
  ruler: { max: "1e4" },
  turnips: { max: "100", skip: true },
  grunt: { max: "100", skip: true },
  sym: { to: "16", max: "12" },
  sympler: { to: "16", max: "12" },
};

/** @param {{name: string, example: string}} entry whose example is a game and its positions, quoted for a shell */
export function namedExample({ name, example: line }) {
  const [game, ...positions] = line.replaceAll("'", "").split(" ");
  return example(name, game, positions.join(" "), settingsOf[name]);
}
