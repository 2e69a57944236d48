import "./rankings.css";
import { Switch } from "@mantine/core";
import { BoardMeasure, type Board, type Standing } from "@proto/leaderboard_pb";
import { Trophy } from "lucide-react";
import { useState } from "react";
import { useProfile } from "../../app/room";
import { useQuery } from "../../app/use-query";
import { Avatar } from "../../art";
import type { Client } from "../../connection";
import { useMessages } from "../../i18n";
import { chips } from "../../i18n/chips";
import { terms } from "../../i18n/terms";
import { Choices } from "../parts/Choices";
import { Change, Empty, Loaded, Page } from "../parts/Page";
import { Paged } from "../parts/Paged";
import { Player } from "../parts/Player";
import { useTimes } from "../parts/times";
import { choicesOf, FIRST_WISH, nearestBoard, type Wish } from "./boards";
import { messages } from "./messages";

const PAGE_SIZE = 25;
const VIEWS = ["top", "aroundMe"] as const;

type View = (typeof VIEWS)[number];

const subjectOf = ({ game, measure, period, peopleOnly }: Board) =>
  [game, measure, period, peopleOnly].join();

export function RankingsPage() {
  const t = useMessages(messages);
  const query = useQuery("boards", (client) => client.leaderboard.listBoards({}));
  return (
    <Page title={t.title} lead={t.lead}>
      <Loaded query={query}>{({ boards }) => <Rankings boards={boards} />}</Loaded>
    </Page>
  );
}

function Rankings({ boards }: { boards: Board[] }) {
  const t = useMessages(messages);
  const words = useMessages(terms);
  const [wish, setWish] = useState(FIRST_WISH);
  const [view, setView] = useState<View>("top");
  const board = nearestBoard(boards, wish);
  if (!board) return <Empty Icon={Trophy} text={t.empty.top} />;
  const facet = <F extends "game" | "measure" | "period">(name: F) => ({
    label: t.facets[name],
    options: choicesOf(boards, board, name),
    value: board[name] as Wish[F],
    onChange: (value: Wish[F]) => setWish({ ...wish, [name]: value }),
  });
  return (
    <>
      <Choices {...facet("game")}>{(game) => (game ? words.game(game) : t.allGames)}</Choices>
      <div className="ranking-filters">
        <Choices {...facet("measure")} className="page-segments">
          {(measure) => t.measures[measure]?.[0] ?? measure}
        </Choices>
        <Choices {...facet("period")} className="page-segments">
          {(period) => t.periods[period] ?? period}
        </Choices>
      </div>
      <MyRank board={board} />
      <div className="ranking-views">
        <Choices
          label={t.view}
          options={VIEWS}
          value={view}
          onChange={setView}
          className="page-segments"
        >
          {(each) => t.views[each]}
        </Choices>
        {choicesOf(boards, board, "peopleOnly").length > 1 && (
          <Switch
            label={t.peopleOnly}
            checked={board.peopleOnly}
            onChange={(event) => setWish({ ...wish, peopleOnly: event.target.checked })}
          />
        )}
      </div>
      <Standings board={board} view={view} />
    </>
  );
}

function Value({ board, standing }: { board: Board; standing: Standing }) {
  return [BoardMeasure.POINTS, BoardMeasure.CHIPS].includes(board.measure) ? (
    <Change cents={standing.valueHundredths} />
  ) : (
    <b className="page-amount">{chips(standing.valueHundredths)}</b>
  );
}

function MyRank({ board }: { board: Board }) {
  const t = useMessages(messages);
  const times = useTimes();
  const profile = useProfile();
  const { data } = useQuery(subjectOf(board), (client) => client.leaderboard.getMyRank({ board }));
  const { standing, summary } = data ?? {};
  return (
    <section className="ranking-mine" aria-label={t.yourPlace}>
      <Avatar profile={profile} size={48} />
      <div>
        <h2>
          {standing ? t.place(standing.rank, summary?.playerCount ?? 0) : data ? t.unranked : "…"}
        </h2>
        <p className="muted">
          {t.measures[board.measure]?.[1]}
          {summary?.endsAtMs !== undefined && t.startsAfresh(times.moment(summary.endsAtMs))}
        </p>
      </div>
      {standing && <Value board={board} standing={standing} />}
    </section>
  );
}

function Standings({ board, view }: { board: Board; view: View }) {
  const t = useMessages(messages);
  const { playerId } = useProfile();
  const load = async ({ leaderboard }: Client, pageToken = "") => {
    const { standings, nextPageToken } = await (view === "aroundMe" && !pageToken
      ? leaderboard.listAroundMe({ board })
      : leaderboard.listTop({ board, pageToken, pageSize: PAGE_SIZE }));
    return { items: standings, next: nextPageToken };
  };
  return (
    <Paged subject={`${subjectOf(board)} ${view}`} load={load}>
      {(standings) =>
        standings.length ? (
          <ol className="page-rows" aria-label={t.views[view]}>
            {standings.map((standing, index) => (
              // A player who moves while the pages load may be listed twice.
              <li
                key={index}
                className="page-row ranking-row"
                aria-current={standing.player?.playerId === playerId}
              >
                <span className="ranking-rank" data-rank={standing.rank}>
                  {standing.rank}
                </span>
                <Player profile={standing.player} />
                <Value board={board} standing={standing} />
              </li>
            ))}
          </ol>
        ) : (
          <Empty Icon={Trophy} text={t.empty[view]} />
        )
      }
    </Paged>
  );
}
