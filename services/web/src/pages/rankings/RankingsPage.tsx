import "./rankings.css";
import { NativeSelect, Switch } from "@mantine/core";
import { BoardMeasure, BoardPeriod, type Board, type Period } from "@proto/leaderboard_pb";
import { Trophy } from "lucide-react";
import { useState } from "react";
import { useGame, useGameName } from "../../catalog/catalog";
import type { Client } from "cardroom-sdk";
import { useMessages } from "../../i18n";
import { useIsVisitor } from "../../ui/client";
import { rewrite } from "../../ui/routes";
import { useQuery } from "../../ui/use-query";
import { Choices } from "../parts/Choices";
import { Empty, Loaded, Page } from "../parts/Page";
import { Paged } from "../parts/Paged";
import { useRegions } from "../parts/regions";
import {
  choicesOf,
  nearestBoard,
  rankingsHref,
  readWish,
  shortestFirst,
  type Wish,
} from "./boards";
import { FriendsBoard } from "./FriendsBoard";
import { messages } from "./messages";
import { MyPlace } from "./MyPlace";
import { PeriodPicker } from "./PeriodPicker";
import { Standings } from "./Standings";

const PAGE_SIZE = 25;
const VIEWS = ["top", "aroundMe", "friends"] as const;

type View = (typeof VIEWS)[number];

/** The board is in the address, so that any board can be linked to. */
export function RankingsPage({ query }: { query: URLSearchParams }) {
  const t = useMessages(messages);
  const boards = useQuery("boards", (client) => client.leaderboard.listBoards({}));
  const firstView = VIEWS.find((view) => view === query.get("view")) ?? "top";
  return (
    <Page title={t.title} lead={t.lead}>
      <Loaded query={boards}>
        {({ boards }) => <Rankings boards={boards} wish={readWish(query)} firstView={firstView} />}
      </Loaded>
    </Page>
  );
}

function Rankings({ boards, wish, firstView }: { boards: Board[]; wish: Wish; firstView: View }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const regions = useRegions();
  const isVisitor = useIsVisitor();
  const [wantedView, setView] = useState(firstView);
  const view = isVisitor ? "top" : wantedView;
  const board = nearestBoard(boards, wish);
  const period = usePeriod(board);
  const { pointsBoard } = useMessages(useGame(board?.game ?? "").words);
  if (!board) return <Empty Icon={Trophy} text={t.empty.top} />;

  const change = (changes: Partial<Wish>) => rewrite(rankingsHref({ ...wish, ...changes }));
  const facet = <F extends "game" | "measure" | "period">(name: F) => ({
    label: t.facets[name],
    options: choicesOf(boards, board, name),
    value: board[name],
    onChange: (value: Wish[F]) =>
      change(name === "period" ? { [name]: value, periodId: "" } : { [name]: value }),
  });
  const load = async ({ leaderboard }: Client, pageToken = "") => {
    const { standings, nextPageToken } = await (view === "aroundMe" && !pageToken
      ? leaderboard.listAroundMe({ board })
      : leaderboard.listTop({ board, pageToken, pageSize: PAGE_SIZE }));
    return { items: standings, next: nextPageToken };
  };
  const regionCodes = [...new Set([...regions.codes, board.region])].filter(Boolean);
  return (
    <>
      <Choices {...facet("game")}>{(game) => (game ? gameName(game) : t.allGames)}</Choices>
      <div className="ranking-filters">
        <Choices {...facet("measure")} className="page-segments">
          {(measure) => t.measures[measure]?.[0] ?? measure}
        </Choices>
        <Choices
          {...facet("period")}
          options={shortestFirst(choicesOf(boards, board, "period"))}
          className="page-segments"
        >
          {(period) => t.periods[period] ?? period}
        </Choices>
      </div>
      <p className="ranking-meaning muted">
        {(board.measure === BoardMeasure.POINTS && pointsBoard) || t.measures[board.measure]?.[1]}
      </p>
      {board.period !== BoardPeriod.ALL_TIME && (
        <PeriodPicker
          key={board.period}
          kind={board.period}
          shown={period}
          onChange={(periodId) => change({ periodId })}
        />
      )}
      {!isVisitor && <MyPlace board={board} regions={regions} />}
      <div className="ranking-views">
        {!isVisitor && (
          <Choices
            label={t.view}
            options={VIEWS}
            value={view}
            onChange={setView}
            className="page-segments"
          >
            {(each) => t.views[each]}
          </Choices>
        )}
        {regionCodes.length > 0 && view !== "friends" && (
          <NativeSelect
            aria-label={t.region}
            className="ranking-region"
            data={[
              { value: "", label: t.everywhere },
              ...regionCodes.map((code) => ({ value: code, label: regions.nameOf(code) })),
            ]}
            value={board.region}
            onChange={(event) => change({ region: event.target.value })}
          />
        )}
        {choicesOf(boards, board, "peopleOnly").length > 1 && (
          <Switch
            label={t.peopleOnly}
            checked={board.peopleOnly}
            onChange={(event) => change({ peopleOnly: event.target.checked })}
          />
        )}
      </div>
      {view === "friends" ? (
        <FriendsBoard board={{ ...board, region: "" }} regions={regions} />
      ) : (
        <Paged subject={`${rankingsHref(board)} ${view}`} load={load}>
          {(standings) => (
            <Standings
              standings={standings}
              board={board}
              regions={regions}
              label={t.views[view]}
              none={
                t.empty[
                  period?.frozen && view === "top"
                    ? "past"
                    : board.measure === BoardMeasure.PRIZES
                      ? "prizes"
                      : view
                ]
              }
            />
          )}
        </Paged>
      )}
    </>
  );
}

/** The period that a board's id stands for. The last stays while the next loads, to keep focus. */
function usePeriod(board: Wish | undefined): Period | undefined {
  const { data, error } = useQuery(
    `${board?.period} ${board?.periodId}`,
    async ({ leaderboard }) =>
      board && board.period !== BoardPeriod.ALL_TIME
        ? (await leaderboard.listAmong({ board })).summary?.period
        : undefined,
  );
  const [last, setLast] = useState<{ kind?: BoardPeriod; period?: Period }>({});
  if (data && data !== last.period) setLast({ kind: board?.period, period: data });
  return data ?? (!error && last.kind === board?.period ? last.period : undefined);
}
