import { BoardMeasure, BoardPeriod, type Board } from "@proto/leaderboard_pb";
import { href } from "../../ui/routes";

export type Wish = Pick<Board, Facet | "periodId" | "region">;
type Facet = (typeof FACETS)[number];

// The weightiest first.
const FACETS = ["game", "measure", "period", "peopleOnly"] as const;

/** The board nearest to a wish. Not every game has every measure, for instance. */
export function nearestBoard(boards: Wish[], wish: Wish): Wish | undefined {
  let left = boards;
  for (const facet of FACETS) {
    const fitting = left.filter((board) => board[facet] === wish[facet]);
    left = fitting.length ? fitting : left.filter((board) => board[facet] === left[0]?.[facet]);
  }
  if (!left[0]) return undefined;
  const { game, measure, period, peopleOnly } = left[0];
  const periodId = period === wish.period ? wish.periodId : "";
  return { game, measure, period, peopleOnly, periodId, region: wish.region };
}

/** The values that a facet can take, given the board's weightier facets. */
export function choicesOf<F extends Facet>(boards: Wish[], board: Wish, facet: F): Wish[F][] {
  const fixed = FACETS.slice(0, FACETS.indexOf(facet));
  const siblings = boards.filter((each) => fixed.every((name) => each[name] === board[name]));
  return [...new Set(siblings.map((each) => each[facet]))];
}

const MEASURES = new Map([
  ["points", BoardMeasure.POINTS],
  ["chips", BoardMeasure.CHIPS],
  ["rating", BoardMeasure.RATING],
  ["score", BoardMeasure.SCORE],
  ["prizes", BoardMeasure.PRIZES],
]);
const PERIODS = new Map([
  ["day", BoardPeriod.TODAY],
  ["week", BoardPeriod.THIS_WEEK],
  ["month", BoardPeriod.THIS_MONTH],
  ["season", BoardPeriod.THIS_SEASON],
]);

export function shortestFirst(periods: BoardPeriod[]): BoardPeriod[] {
  const known = [...PERIODS.values()].filter((period) => periods.includes(period));
  return [...new Set([...known, ...periods])];
}

const wordFor = <T>(words: Map<string, T>, value?: T) =>
  [...words].find(([, each]) => each === value)?.[0];

/** The wish in a page's address, such as "?by=chips&period=week&when=previous". */
export function readWish(query: URLSearchParams): Wish {
  const period = PERIODS.get(query.get("period") ?? "");
  return {
    game: query.get("game") ?? "",
    measure: MEASURES.get(query.get("by") ?? "") ?? BoardMeasure.CHIPS,
    period: period ?? BoardPeriod.ALL_TIME,
    peopleOnly: query.get("bots") === "no",
    periodId: (period && query.get("when")) || "",
    region: query.get("region") ?? "",
  };
}

export function rankingsHref(wish: Partial<Wish>): string {
  const fields = {
    game: wish.game,
    by: wordFor(MEASURES, wish.measure),
    period: wordFor(PERIODS, wish.period),
    when: wish.periodId,
    region: wish.region,
    bots: wish.peopleOnly && "no",
  };
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value) query.set(name, value);
  return `${href("rankings")}?${query}`;
}
