/** A tournament's parts of the table's page. */

import { Button, Loader, Stack } from "@mantine/core";
import { EntryStatus, TournamentStatus } from "@proto/tournament_pb";
import { Medal } from "lucide-react";
import type { ReactNode } from "react";
import { hasEnded } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { messages as lobbyMessages } from "../lobby/messages";
import { messages as tableMessages } from "../table/messages";
import { useScene } from "../table/scene";
import { outcomeOf, stageOf, useLiveTournament } from "../table/tournament";
import { tournamentMessages } from "../table/tournament-messages";
import { Notice } from "../ui/Notice";
import { href } from "../ui/routes";
import { LevelClock } from "./Clock";
import { messages } from "./messages";
import { Overview } from "./Overview";

/** In place of the table's terms: the level and its clock, or the round and its hands. */
export function TournamentStage() {
  const t = useMessages(messages);
  const shared = useMessages(tournamentMessages);
  const lobby = useMessages(lobbyMessages);
  const { config, live } = useScene();
  const tournament = live?.tournament;
  if (!tournament || hasEnded(tournament)) return shared.tournament;
  const facts = [
    stageOf(shared, tournament),
    tournament.terms?.format.case === "knockout"
      ? lobby.stakeOf(chips(config.stakeCents))
      : t.handsLeft(tournament.handsLeft),
    tournament.status === TournamentStatus.PAUSED && t.paused,
  ];
  return (
    <>
      {facts.filter(Boolean).join(" · ")}
      {tournament.levelLeftMs !== undefined && (
        <>
          {" · "}
          <LevelClock tournament={tournament} />
        </>
      )}
    </>
  );
}

/** In place of the balance, which no hand here changes: the player's place. It opens the rest. */
export function PlaceButton() {
  const t = useMessages(tournamentMessages);
  const { live, open } = useScene();
  const { tournament, entry } = live ?? {};
  const isPlaced = tournament && entry?.status === EntryStatus.PLAYING && entry.place > 0;
  const place = isPlaced && t.place(entry.place, tournament.remainingCount);
  return (
    <button
      type="button"
      className="balance tournament-place"
      aria-label={place ? `${t.standings}: ${place}` : undefined}
      onClick={() => open("tournament")}
    >
      <Medal size={16} />
      {place || t.standings}
    </button>
  );
}

export function TournamentDialog() {
  const { live, state } = useScene();
  if (!live?.tournament) return <Loader type="dots" mx="auto" />;
  return (
    <div className="page">
      <Overview watch={live.watch} tournament={live.tournament} hasLinks={!state.you} />
    </div>
  );
}

export function LeaveTournamentTable({ onClose }: { onClose: () => void }) {
  const t = useMessages(tournamentMessages);
  const { stay } = useMessages(tableMessages);
  const { tournamentId } = useScene().state.table;
  return (
    <Stack gap="sm">
      <span className="muted">{t.leaveWarning}</span>
      <Button onClick={onClose}>{stay}</Button>
      <Button component="a" variant="default" href={href("tournaments", tournamentId)}>
        {t.leaveAnyway}
      </Button>
    </Stack>
  );
}

/** In place of a table that has closed: how the player finished, or that they play on. */
export function TournamentTableClosed(props: { tournamentId: string; children: ReactNode }) {
  const t = useMessages(tournamentMessages);
  const live = useLiveTournament(props.tournamentId);
  const [place, prize] = outcomeOf(t, live) ?? [];
  const playsOn = live?.entry?.status === EntryStatus.PLAYING;
  return (
    <Notice text={place ?? (playsOn ? t.waitingForTables : t.tableFinished)} stays>
      {prize && <b className="win tournament-prize">{prize}</b>}
      <Button
        component="a"
        className="tournament-way-on"
        href={href("tournaments", props.tournamentId)}
      >
        {t.toTournament}
      </Button>
      {props.children}
    </Notice>
  );
}
