// The games that have a button. Any other can be typed.

/** @type {{title: string, game: string, positions: string, misere?: boolean}[]} */
export const starts = [
  { title: "Kayles", game: "kayles", positions: "11 7" },
  { title: "Nim", game: "nim", positions: "3 5 7" },
  { title: "Misère Nim", game: "nim", positions: "3 5 7", misere: true },
  { title: "S-Nim", game: "subtract:2,5", positions: "5 12 9" },
  { title: "Splitting", game: "splitting", positions: "1,0,2,1,0,0" },
  { title: "Silver dollar", game: "silver-dollar", positions: "2,5,9,13" },
  { title: "Welter", game: "welter", positions: "1,4,6,10" },
  { title: "Staircase", game: "staircase", positions: "0,2,1,3" },
  { title: "Crosses", game: "crosses", positions: "13" },
  { title: "Stripes", game: "stripes:2,3,5", positions: "13" },
  { title: "Wythoff", game: "wythoff", positions: "7,10" },
  { title: "Cram", game: "cram", positions: "4x5" },
  { title: "Chomp", game: "chomp", positions: "4x7" },
  { title: "Sprouts", game: "sprouts", positions: "3" },
  { title: "Divisors", game: "poset", positions: "divisors:12" },
];
