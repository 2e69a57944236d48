import {
  EntryStatus,
  TournamentStatus,
  type Tournament,
  type TournamentEntry,
} from "@proto/tournament_pb";
import { useContext } from "react";
import { chips } from "../../i18n/chips";
import { ChangesContext, usePages } from "../api/queries";
import { Action } from "../parts/Action";
import { gameName } from "../parts/games";
import { Facts, Loaded, Title } from "../parts/Page";
import { Table } from "../parts/Table";
import { nameOf, PlayerLink } from "../parts/Values";
import { counted, inWords, when } from "../parts/words";
import { startOf, statusOf, titleOf } from "./words";

export function TournamentPage({ tournamentId }: { tournamentId: string }) {
  const changes = useContext(ChangesContext);
  const query = usePages(tournamentId, ({ tournaments }, pageToken) =>
    tournaments.inspectTournament({ tournamentId, pageToken }),
  );
  return (
    <Loaded query={query}>
      {(pages) => {
        const { tournament, repeats, unconfirmedPaymentCount: unconfirmed } = pages[0];
        if (!tournament?.terms) return null;
        const { terms, makerId, endedAtMs } = tournament;
        const isKnockout = terms.format.case === "knockout";
        return (
          <>
            <div className="heading">
              <Title name={titleOf(tournament)} />
              <button onClick={changes.add}>Refresh</button>
            </div>
            <section className="panel">
              <Facts
                facts={{
                  Game: gameName(terms.game),
                  Status: statusOf(tournament),
                  "Private, made by": makerId && <PlayerLink playerId={makerId} />,
                  Start: startOf(tournament),
                  End: !!endedAtMs && when(endedAtMs),
                  "Opens again": repeats && "Yes",
                  Entrants: `${tournament.entrantCount} of at most ${terms.maxEntrants}`,
                  [isKnockout ? "Level" : "Round"]: tournament.stage,
                  Tables: tournament.tableCount,
                  Fee: chips(terms.feeCents),
                  Pool: chips(tournament.poolCents),
                  "Waiting for the ledger": unconfirmed > 0 && counted(unconfirmed, "call"),
                  Id: <code>{tournamentId}</code>,
                }}
              />
              {!endedAtMs && <Controls tournament={tournament} repeats={repeats} />}
            </section>
            <h2>Entrants</h2>
            <Table<TournamentEntry>
              label="Entrants"
              empty="Nobody has entered."
              rows={pages.flatMap((page) => page.entries)}
              columns={{
                Player: (entry) => <PlayerLink profile={entry.player} />,
                ">Place": (entry) => entry.place || "",
                [isKnockout ? ">Stack" : ">Score"]: (entry) =>
                  chips(isKnockout ? entry.stackCents : entry.score),
                ">Prize": (entry) => chips(entry.prizeCents),
                Status: (entry) => inWords(EntryStatus[entry.status]),
                ...(!endedAtMs && { Action: (entry) => <Disqualify entry={entry} /> }),
              }}
            />
          </>
        );
      }}
    </Loaded>
  );
}

function Controls({ tournament, repeats }: { tournament: Tournament; repeats: boolean }) {
  const { id: tournamentId, status } = tournament;
  const told = ({ tournament: now }: { tournament?: Tournament }) =>
    `Its status is now “${now && statusOf(now)}”.`;
  return (
    <div className="actions">
      {status === TournamentStatus.RUNNING && (
        <Action
          method="pauseTournament"
          label="Pause"
          title="Pause this tournament"
          run={(api) => api.tournaments.pauseTournament({ tournamentId }).then(told)}
        >
          <p>Hands in play are finished. No more are dealt, and the clock stands still.</p>
        </Action>
      )}
      {status === TournamentStatus.PAUSED && (
        <Action
          method="resumeTournament"
          label="Resume"
          title="Resume this tournament"
          run={(api) => api.tournaments.resumeTournament({ tournamentId }).then(told)}
        >
          <p>During maintenance, it stays paused until that ends.</p>
        </Action>
      )}
      {repeats && (
        <Action
          method="endSeries"
          label="End the series"
          title="Make this tournament the last of its series"
          run={(api) => api.tournaments.endSeries({ tournamentId }).then(() => "None will follow.")}
        >
          <p>This one is still played, unless you call it off too.</p>
        </Action>
      )}
      <Action
        method="cancelTournament"
        label="Call off"
        title="Call this tournament off"
        dangerous
        run={(api) => api.tournaments.cancelTournament({ tournamentId }).then(told)}
      >
        <p>
          This can’t be undone. Before the first hand, every fee is refunded. After it, hands in
          play are void, prizes that were won are paid, and those still in share the rest of the
          pool.
        </p>
      </Action>
    </div>
  );
}

function Disqualify({ entry: { tournamentId, player, status } }: { entry: TournamentEntry }) {
  if (!player || player.bot || status === EntryStatus.DISQUALIFIED) return null;
  return (
    <Action
      method="disqualifyEntrant"
      label="Disqualify"
      title={
        <>
          Disqualify <bdi>{nameOf(player)}</bdi>
        </>
      }
      dangerous
      run={async ({ tournaments }) => {
        await tournaments.disqualifyEntrant({ tournamentId, playerId: player.playerId });
        return "They are disqualified.";
      }}
    >
      <p>
        This can’t be undone. Before the start, their entry is refunded. After it, they are placed
        last and win nothing, and their fee stays in the pool.
      </p>
    </Action>
  );
}
