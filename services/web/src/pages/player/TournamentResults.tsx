import { EntryStatus, type TournamentListing } from "@proto/tournament_pb";
import type { Client } from "cardroom-sdk";
import { useMessages } from "../../i18n";
import { useTournamentName } from "../../table/tournament";
import { tournamentMessages } from "../../table/tournament-messages";
import { href } from "../../ui/routes";
import { GameIcon } from "../parts/GameIcon";
import { Change } from "../parts/Page";
import { Paged } from "../parts/Paged";
import { useTimes } from "../parts/times";
import { messages } from "./messages";

const PAGE_SIZE = 10;

/** A player's places in the tournaments that have ended. With none, it shows nothing. */
export function TournamentResults({ playerId }: { playerId: string }) {
  const t = useMessages(tournamentMessages);
  const load = async ({ tournaments }: Client, pageToken = "") => {
    const asked = { playerId, pageToken, pageSize: PAGE_SIZE };
    const { results, nextPageToken } = await tournaments.listTournamentResults(asked);
    return { items: results, next: nextPageToken };
  };
  return (
    <Paged subject={playerId} load={load}>
      {(results) =>
        results.length > 0 && (
          <section aria-label={t.tournaments}>
            <h2 className="page-subhead">{t.tournaments}</h2>
            <ol className="page-rows">
              {results.map((result) => (
                <Row key={result.tournament?.id} result={result} />
              ))}
            </ol>
          </section>
        )
      }
    </Paged>
  );
}

function Row({ result: { tournament, entry } }: { result: TournamentListing }) {
  const t = useMessages(messages);
  const { place } = useMessages(tournamentMessages);
  const nameOf = useTournamentName();
  const times = useTimes();
  if (!tournament || !entry) return null;
  const outcome = () => {
    if (entry.status === EntryStatus.DISQUALIFIED) return t.disqualified;
    return tournament.cancelCause ? t.calledOff : place(entry.place, tournament.entrantCount);
  };
  return (
    <li>
      <a className="page-row" href={href("tournaments", tournament.id)}>
        <GameIcon game={tournament.terms?.game ?? ""} />
        <span className="page-row-text player-tournament">
          <span>{nameOf(tournament)}</span>
          <small>
            {outcome()} · {times.day(tournament.endedAtMs)}
          </small>
        </span>
        {entry.prizeCents > 0 && <Change cents={entry.prizeCents} />}
      </a>
    </li>
  );
}
