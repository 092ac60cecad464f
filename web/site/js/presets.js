// Starting points that the page offers. Any other game can be typed.

/** @type {{title: string, game: string, to: string, positions: string}[]} */
export const rules = [
  { title: "Take 1, 3 or 4", game: "n -> n-1; n-3; n-4", to: "60", positions: "10 7" },
  { title: "Take up to half", game: "n -> n-k for k in 1..n/2", to: "500", positions: "100 37" },
  { title: "Take a square", game: "n -> n - k*k for k in 1..isqrt(n)", to: "1e5", positions: "1000" },
  {
    title: "Take a proper divisor",
    game: "n -> n-d for d in divisors(n) if d < n",
    to: "256",
    positions: "96 40",
  },
  {
    title: "Take or split",
    game: "n -> n-k for k in 1..n\n  [k, n-k] for k in 1..n-1",
    to: "60",
    positions: "3 8",
  },
  {
    title: "Cut a sheet of paper",
    game: "(w, h) -> [(k, h), (w-k, h)] for k in 2..w-2\n  [(w, k), (w, h-k)] for k in 2..h-2",
    to: "60",
    positions: "10,7",
  },
];

/** @type {{title: string, game: string, positions: string, misere?: boolean, rules: string}[]} */
export const matches = [
  {
    title: "Kayles",
    game: "kayles",
    positions: "11 7",
    rules: "Knock down one pin, or two that are neighbours.",
  },
  {
    title: "Misère Nim",
    game: "nim",
    positions: "3 5 7",
    misere: true,
    rules: "Take any number of tokens from one heap.",
  },
  { title: "S-Nim", game: "subtract:2,5", positions: "5 12 9", rules: "Take 2 or 5 tokens from one heap." },
  {
    title: "Splitting",
    game: "splitting",
    positions: "1,0,2,1,0,0",
    rules: "Take a bean from a bottle, and add one each to two later bottles, which may be the same.",
  },
  {
    title: "Silver dollar",
    game: "silver-dollar",
    positions: "2,5,9,14",
    rules: "Slide a pawn to the left, not past another pawn.",
  },
  {
    title: "Staircase",
    game: "staircase",
    positions: "0,2,1,3",
    rules: "Move tokens from one step to the next one down.",
  },
  { title: "Crosses", game: "crosses", positions: "13", rules: "Both players put crosses on the strip." },
  { title: "Stripes", game: "stripes:2,3,5", positions: "14", rules: "Cover 2, 3 or 5 free cells in a row." },
  { title: "Wythoff", game: "wythoff", positions: "7,10", rules: "Move the queen towards the corner." },
  { title: "Cram", game: "cram", positions: "4x5", rules: "Lay a domino on two free cells." },
  {
    title: "Chomp",
    game: "chomp",
    positions: "4x7",
    rules: "Eat a piece of the bar. The corner square is poisoned.",
  },
];
