import "./player.css";
import { Button } from "@mantine/core";
import { BoardMeasure, type GameRecord, type GetPlayerPageResponse } from "@proto/leaderboard_pb";
import { UserX } from "lucide-react";
import { Avatar } from "../../art";
import { useGameName } from "../../catalog/catalog";
import { useLanguage, useMessages } from "../../i18n";
import { signed, signedChips, whole } from "../../i18n/chips";
import { nameOf } from "../../table/names";
import { href } from "../../ui/routes";
import { useQuery, type Query } from "../../ui/use-query";
import { FriendButton } from "../friends/FriendButton";
import { GameIcon } from "../parts/GameIcon";
import { Loaded, Page } from "../parts/Page";
import { useRegions } from "../parts/regions";
import { rankingsHref } from "../rankings/boards";
import { messages as rankingMessages } from "../rankings/messages";
import { messages } from "./messages";
import { RatingChart } from "./RatingChart";
import { TournamentResults } from "./TournamentResults";

const usePlayerPage = (playerId: string) =>
  useQuery(playerId, ({ leaderboard }) => leaderboard.getPlayerPage({ playerId }));

/** What anyone may know of a player. */
export function PlayerPage({ playerId }: { playerId: string }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const regions = useRegions();
  const query = usePlayerPage(playerId);
  const { player, region } = query.data ?? {};
  return (
    <Page
      title={player?.displayName ? nameOf(player, language) : t.title}
      lead={player && [region && regions.nameOf(region), t.lead].filter(Boolean).join(" · ")}
      picture={player && <Avatar profile={player} size={64} />}
    >
      <div className="player-friend">
        <FriendButton player={player} />
      </div>
      <Records query={query} playerId={playerId} hasLinks />
      {player && <TournamentResults playerId={playerId} />}
      <Button component="a" className="page-more" variant="default" href={href("rankings")}>
        {t.toRankings}
      </Button>
    </Page>
  );
}

/** The same for a dialog at a table, with no link that would lead away from the hand. */
export function PlayerRecords({ playerId }: { playerId: string }) {
  return <Records query={usePlayerPage(playerId)} playerId={playerId} />;
}

interface Subject {
  playerId: string;
  hasLinks?: boolean;
}

function Records({ query, ...subject }: Subject & { query: Query<GetPlayerPageResponse> }) {
  const t = useMessages(messages);
  if (query.error?.reason === "NOT_FOUND") {
    return (
      <div className="page-empty panel">
        <UserX size={40} strokeWidth={1.4} />
        <p>{t.noPage}</p>
      </div>
    );
  }
  return (
    <Loaded query={query}>
      {({ games }) =>
        games.length ? (
          games.map((record) => <Game key={record.game} record={record} {...subject} />)
        ) : (
          <div className="page-empty panel">
            <p>{t.noHands}</p>
          </div>
        )
      }
    </Loaded>
  );
}

function Game({ record, ...subject }: Subject & { record: GameRecord }) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const { provisional, whyProvisional } = useMessages(rankingMessages);
  const { game, handCount, winCount, rating } = record;
  const wonPercent = Math.round((100 * Number(winCount)) / Math.max(Number(handCount), 1));
  const figures = [
    [t.hands, whole(handCount)],
    [t.wins, `${whole(winCount)} (${wonPercent}%)`],
    [t.bestStreak, whole(record.bestStreak)],
    [t.bestPoints, signed(record.bestPoints)],
    [t.bestWin, record.bestWinCents ? signedChips(record.bestWinCents) : "–"],
  ];
  return (
    <section className="panel player-game" aria-label={gameName(game)}>
      <header>
        <GameIcon game={game} />
        <h2>{gameName(game)}</h2>
        {rating !== undefined && (
          <p>
            <span className="muted">{t.rating}</span> <b>{whole(rating)}</b>
            {record.provisional ? (
              <span className="page-tag">{provisional}</span>
            ) : (
              <Rank game={game} {...subject} />
            )}
          </p>
        )}
      </header>
      <dl>
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <RatingChart history={record.ratingHistory} />
      {record.provisional && <p className="muted">{whyProvisional}</p>}
    </section>
  );
}

function Rank({ game, playerId, hasLinks }: Subject & { game: string }) {
  const { globalPlace } = useMessages(rankingMessages);
  const board = { game, measure: BoardMeasure.RATING };
  const { data } = useQuery(`${game} ${playerId}`, ({ leaderboard }) =>
    leaderboard.listAmong({ board, playerIds: [playerId] }),
  );
  const standing = data?.standings[0];
  if (!standing) return null;
  const place = globalPlace(standing.globalRank);
  return hasLinks ? <a href={rankingsHref(board)}>{place}</a> : <span>{place}</span>;
}
