import { ActionIcon, Button } from "@mantine/core";
import { EntryStatus, type Tournament, type TournamentEntry } from "@proto/tournament_pb";
import { Eye } from "lucide-react";
import { useEffect, useState } from "react";
import { hasEnded, type TournamentWatch } from "cardroom-sdk";
import { useLanguage, useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { Change, Loaded } from "../pages/parts/Page";
import { Player } from "../pages/parts/Player";
import { nameOf } from "../table/names";
import { useProfile, useStore } from "../ui/client";
import { href } from "../ui/routes";
import { messages } from "./messages";

interface Subject {
  tournament: Tournament;
  hasLinks?: boolean;
}

export function Standings({ watch, ...subject }: Subject & { watch: TournamentWatch }) {
  const t = useMessages(messages);
  const [pageCount, setPageCount] = useState(1);
  useEffect(() => {
    void watch.showStandings(pageCount);
    return () => void watch.showStandings(0);
  }, [watch, pageCount]);
  const [data, error] = [useStore(watch.standings), useStore(watch.error)];
  return (
    <Loaded query={{ data, error, reload: () => void watch.refresh() }}>
      {({ entries, hasMore }) =>
        entries.length === 0 ? (
          <p className="page-empty panel muted">{t.noEntrants}</p>
        ) : (
          <>
            <ol className="page-rows" aria-label={t.tabs.standings}>
              {entries.map((entry) => (
                <Row key={entry.player?.playerId} entry={entry} {...subject} />
              ))}
            </ol>
            {hasMore && (
              <Button
                className="page-more"
                variant="default"
                onClick={() => setPageCount(pageCount + 1)}
              >
                {t.moreEntrants}
              </Button>
            )}
          </>
        )
      }
    </Loaded>
  );
}

function Row({ entry, tournament, hasLinks }: Subject & { entry: TournamentEntry }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { playerId } = useProfile();
  const { player, status, place, tableId, prizeCents } = entry;
  const hasPlayed = ![EntryStatus.ENTERED, EntryStatus.REFUNDED].includes(status);
  const isRounds = tournament.terms?.format.case === "rounds";
  const notes = [
    status === EntryStatus.DISQUALIFIED && t.wasDisqualified,
    status === EntryStatus.PLACED && !hasEnded(tournament) && t.out,
    prizeCents > 0 && t.prizeOf(chips(prizeCents)),
    hasPlayed && isRounds && t.handsWon(entry.handsWon),
  ];
  const who = <Player profile={player} note={notes.filter(Boolean).join(" · ")} />;
  return (
    <li className="page-row ranking-row" aria-current={player?.playerId === playerId}>
      {hasPlayed && (
        <span className="ranking-rank" data-rank={hasEnded(tournament) ? place : undefined}>
          {place || "–"}
        </span>
      )}
      {hasLinks && player && !player.bot && !player.deleted ? (
        <a className="tournament-player" href={href("player", player.playerId)}>
          {who}
        </a>
      ) : (
        who
      )}
      {hasPlayed && isRounds && <Change cents={entry.score} />}
      {status === EntryStatus.PLAYING && !isRounds && (
        <b className="page-amount">{chips(entry.stackCents)}</b>
      )}
      {hasLinks && tableId && (
        <ActionIcon
          component="a"
          size={36}
          radius="xl"
          variant="default"
          href={href("table", tableId)}
          aria-label={t.watch(nameOf(player, language))}
          title={t.watch(nameOf(player, language))}
        >
          <Eye size={17} />
        </ActionIcon>
      )}
    </li>
  );
}
