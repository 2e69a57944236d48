import { BoardMeasure, BoardPeriod, type Board } from "@proto/leaderboard_pb";

export type Wish = Pick<Board, "game" | "measure" | "period" | "peopleOnly">;

export const FIRST_WISH: Wish = {
  game: "",
  measure: BoardMeasure.CHIPS,
  period: BoardPeriod.ALL_TIME,
  peopleOnly: false,
};

// The weightiest first.
const FACETS = ["game", "measure", "period", "peopleOnly"] as const;

/** The board nearest to a wish. Not every game has every measure, for instance. */
export function nearestBoard<T extends Wish>(boards: T[], wish: Wish): T | undefined {
  let left = boards;
  for (const facet of FACETS) {
    const fitting = left.filter((board) => board[facet] === wish[facet]);
    left = fitting.length ? fitting : left.filter((board) => board[facet] === left[0]?.[facet]);
  }
  return left[0];
}

/** The values that a facet can take, given the board's weightier facets. */
export function choicesOf<F extends keyof Wish>(boards: Wish[], board: Wish, facet: F): Wish[F][] {
  const fixed = FACETS.slice(0, FACETS.indexOf(facet));
  const siblings = boards.filter((each) => fixed.every((name) => each[name] === board[name]));
  return [...new Set(siblings.map((each) => each[facet]))];
}
