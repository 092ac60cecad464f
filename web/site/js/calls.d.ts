// The calls that the page makes. A request has the parameters of the table of calls, and a reply is the
// command line's JSON, in which an integer from 2^53 on is a string.

export type Integer = number | string;
export type Winner = "first" | "second" | "draw";
export type Status = "proven" | "conjectured" | "none";

export interface GameRequest {
  game: string;
  parameters: string[];
  loopy?: boolean;
}

/** What a table is of. */
export interface View {
  misere: boolean;
  at?: string;
  length?: string;
}

/** A judge's format. */
export interface Statement extends View {
  parameters: string[];
  input_format?: string;
  input_parameters?: string[];
  play?: string;
  max?: string;
  first: string;
  second: string;
  end: string;
}

export interface SumRequest extends GameRequest {
  positions: string[];
  misere: boolean;
}

export interface MatchRequest extends SumRequest {
  moves: string[];
}

export interface Description {
  name: string;
  kind: "heap" | "tuple" | "sequences" | "other";
  /** How many numbers a tuple has; 0 where that varies. */
  numbers: number;
  example: string;
  /** Empty for a rule that is no heap code. */
  rules: string;
  has_own_ending: boolean;
}

/** An array for each number of a position. Null stands for a position that does not exist. */
export type Nested = Integer | null | Nested[];

export interface Values {
  values: Nested[];
  /** For lists and words, whose values are not nested. */
  positions?: string[];
  variables?: string[];
  to?: Integer | Integer[];
}

export interface Counterexample {
  position: string;
  value: Integer | null;
  formula: Integer | null;
  option_count: string | null;
  options: { to: string[]; value: Integer | null }[];
  parameters?: Record<string, Integer>;
}

export interface Survey {
  games: number;
  proven: number;
  results: {
    parameters: Record<string, Integer>;
    status: Status;
    period: Integer | null;
    preperiod: Integer | null;
    saltus: Integer | null;
  }[];
}

export interface Program {
  source: string;
  method: string;
  status: Status;
  caveat: string | null;
}

export interface Solution {
  winner: Winner;
  value: Integer | null;
  move_count: string | null;
  moves: { part: number; from: string; to: string[]; label?: string }[];
  basis: "theorem" | "period" | "computed";
  explanation?: string[];
}

export interface Guess {
  formula: string | null;
  status: Status;
  reason: string;
  losing_if: string | null;
  losing_status: Status;
  losing_reason: string;
  checked_to: Integer;
  losing_terms: string[];
}

export interface Cell {
  mark: "absent" | "empty" | "token" | "blocked" | "cross" | "queen" | "poison";
  beans: string;
  /** The move that changed it last, or -1. */
  turn: number;
}

export interface Place {
  style: "heap" | "strip" | "bottles" | "stairs" | "track" | "axis" | "board" | "plane";
  instructions: string;
  rows: number;
  columns: number;
  cells: Cell[];
}

/** The cells of one place that are picked, in order, to make a move. */
export interface Pick {
  place: number;
  cells: number[];
}

export interface Move extends Pick {
  /** As it stands in `MatchRequest.moves`. */
  move: string;
  text: string;
  label: string;
  part: number;
}

export interface Part {
  game: string;
  position: string;
  place: number;
  /** Where it is not drawn: how many moves it has, and the first of them. */
  move_count?: number;
  moves?: Move[];
}

export interface Tabletop {
  parts: Part[];
  moves: { part: number; text: string; label: string }[];
  winner: Winner | null;
  /** Null where a position has no cells to pick. */
  places: (Place | null)[];
  picks: Pick[];
}

export interface Calls {
  games: [object, { games: { name: string; rules: string; example: string }[] }];
  describe: [GameRequest & { positions?: string[] }, Description[]];
  first_values: [GameRequest & View & { to: string; most: number }, { to: Integer[]; table: Values }];
  solve: [SumRequest & { moves: number; explain: boolean }, Solution];
  plot: [GameRequest & View & { to: string; size: string }, { output: string }];
  /** With `of`, the reply has only `formula`, `status` and `reason`. */
  guess: [GameRequest & View & { of?: "period"; limit?: number }, Guess];
  prove: [
    GameRequest & View & { formula?: string; losing_if?: string },
    { status: "proven" | "refuted" | "unknown"; reason: string; counterexample: Counterexample | null },
  ];
  check: [Calls["prove"][0] & { to: string }, { checked_to: Integer; counterexample: Counterexample | null }];
  survey: [{ codes: string[]; parameters: string[]; limit: number }, Survey];
  judge: [Statement & { problem: string; input: string; input_name: string }, { output: string }];
  emit: [
    Statement & {
      game: string;
      language: string;
      conjecture: boolean;
      time_limit?: string;
      memory_limit?: string;
    },
    Program,
  ];
  show: [MatchRequest & { most: number }, Tabletop];
  read_pick: [MatchRequest & { text: string }, Move];
  best_pick: [MatchRequest, Move];
  analyse: [MatchRequest, Solution];
  review: [MatchRequest & { turn: number }, string[]];
}

export interface Progress {
  unit: string;
  done: number;
  /** 0 where it is not known. */
  total: number;
}

/** After a `fatal` error the worker cannot be used again. */
export type Reply =
  { progress: Progress } | { result: unknown } | { error: string; limit?: boolean; fatal?: boolean };
