import { Button } from "@mantine/core";
import {
  EntryStatus,
  TournamentStatus,
  type Tournament,
  type TournamentEntry,
} from "@proto/tournament_pb";
import type { ReactNode } from "react";
import { hasEnded, type TournamentWatch } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { Form } from "../pages/parts/Form";
import { outcomeOf } from "../table/tournament";
import { tournamentMessages } from "../table/tournament-messages";
import { useClient } from "../ui/client";
import { href } from "../ui/routes";
import { messages } from "./messages";

function Card(props: { title: string; note?: string; children?: ReactNode }) {
  const t = useMessages(messages);
  return (
    <section className="ranking-mine tournament-entry" aria-label={t.yourEntry}>
      <div aria-live="polite">
        <h2>{props.title}</h2>
        {props.note && <p>{props.note}</p>}
      </div>
      {props.children}
    </section>
  );
}

interface OwnEntryProps {
  watch: TournamentWatch;
  tournament: Tournament;
  entry?: TournamentEntry;
}

/** The viewer's part in a tournament, and the one thing that they can do about it now. */
export function OwnEntry({ watch, tournament, entry }: OwnEntryProps) {
  const t = useMessages(messages);
  const shared = useMessages(tournamentMessages);
  const client = useClient();
  const { id: tournamentId, terms, status } = tournament;
  const enter = async () => {
    await client.tournaments.enterTournament({ tournamentId });
    await watch.refresh();
  };
  const withdraw = async () => {
    await client.tournaments.withdrawFromTournament({ tournamentId });
    await watch.refresh();
  };

  const outcome = outcomeOf(shared, { tournament, entry });
  const findNext = (
    <Button component="a" variant="default" href={href("tournaments")}>
      {t.playAgain}
    </Button>
  );
  if (outcome)
    return (
      <Card title={outcome[0]} note={outcome[1]}>
        {findNext}
      </Card>
    );
  if (entry?.status === EntryStatus.PLAYING) {
    const place = shared.place(entry.place, tournament.remainingCount);
    return (
      <Card title={t.playing(place)} note={entry.tableId ? undefined : shared.moving}>
        {entry.tableId && (
          <Button component="a" href={href("table", entry.tableId)}>
            {t.toTable}
          </Button>
        )}
      </Card>
    );
  }
  if (entry?.status === EntryStatus.ENTERED) {
    return (
      <Card title={t.entered} note={t.willBeTaken}>
        <Form tone="plain" action={t.withdraw} onSubmit={withdraw} />
      </Card>
    );
  }
  if (hasEnded(tournament) || !terms) return null;
  if (!tournament.entryOpen) return <Card title={t.entryClosed}>{findNext}</Card>;
  const note = () => {
    if (status !== TournamentStatus.OPEN) return t.feeIsFinal;
    if (terms.fillWithBots && !terms.startsAtMs) return t.startsWithYou;
    return terms.feeCents ? t.mayWithdraw : undefined;
  };
  const action = terms.feeCents ? t.enterFor(chips(terms.feeCents)) : t.enterFree;
  return (
    <Card title={t.openToYou} note={note()}>
      <Form action={action} onSubmit={enter} />
    </Card>
  );
}
