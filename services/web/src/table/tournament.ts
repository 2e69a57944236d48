import { useDocumentVisibility } from "@mantine/hooks";
import {
  EntryStatus,
  TournamentStatus,
  type Tournament,
  type TournamentEntry,
} from "@proto/tournament_pb";
import { useEffect, useState } from "react";
import { hasEnded, Store, type TournamentWatch } from "cardroom-sdk";
import { useGameName } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { useClient, useProfile, useStore } from "../ui/client";
import { tournamentMessages } from "./tournament-messages";

/** A tournament as it stands now. */
export interface LiveTournament {
  watch: TournamentWatch;
  /** Absent until it has been read. */
  tournament?: Tournament;
  /** The viewer's own. */
  entry?: TournamentEntry;
}

const noTournament = new Store<Tournament | undefined>(undefined);
const noEntry = new Store<TournamentEntry | undefined>(undefined);

/** Whoever has a tournament on their screen needs no message about it. */
function useMarkNewsRead(tournamentId: string): void {
  const { inbox } = useClient();
  const isVisible = useDocumentVisibility() === "visible";
  const messageId = useStore(inbox.unread).find(
    ({ kind: { value } }) =>
      value && "tournamentId" in value && value.tournamentId === tournamentId,
  )?.id;
  useEffect(() => {
    // If that fails, the message stays in the inbox.
    if (messageId && isVisible) inbox.markRead(messageId).catch(() => undefined);
  }, [inbox, messageId, isVisible]);
}

/** Undefined for an empty id, as at an ordinary table. */
export function useLiveTournament(tournamentId: string): LiveTournament | undefined {
  const client = useClient();
  const { playerId } = useProfile();
  const [watch, setWatch] = useState<TournamentWatch>();
  useEffect(() => {
    if (!tournamentId) return;
    const opened = client.watchTournament(tournamentId);
    setWatch(opened);
    return () => opened.close();
  }, [client, playerId, tournamentId]);
  useMarkNewsRead(tournamentId);
  const tournament = useStore(watch?.tournament ?? noTournament);
  const entry = useStore(watch?.entry ?? noEntry);
  return watch && { watch, tournament, entry };
}

/** Its own name, or else one made of its game and format. */
export function useTournamentName(): (tournament?: Tournament) => string {
  const t = useMessages(tournamentMessages);
  const gameName = useGameName();
  return (tournament) => {
    if (!tournament?.terms) return t.tournament;
    const { name, game, format } = tournament.terms;
    return name
      ? `\u2068${name}\u2069`
      : t.unnamed(gameName(game), t.formats[format.case ?? "rounds"]);
  };
}

/** "Level 3", or "Round 1 of 4". */
export function stageOf(t: typeof tournamentMessages.en, { terms, stage }: Tournament): string {
  const format = terms?.format;
  return format?.case === "rounds" ? t.roundOf(stage, format.value.roundCount) : t.level(stage);
}

/** Why a table that is between hands does not deal, if the cause lies outside it. */
export function whyNoHand(
  t: typeof tournamentMessages.en,
  { tournament }: LiveTournament,
): string | undefined {
  if (!tournament) return undefined;
  if (hasEnded(tournament)) return t.tableFinished;
  if (tournament.status === TournamentStatus.PAUSED) return t.paused;
  const isRounds = tournament.terms?.format.case === "rounds";
  const keepsStep = tournament.handForHand || (isRounds && tournament.tableCount > 1);
  return keepsStep ? t.waitingForTables : undefined;
}

/** How it ended for the viewer, if it has: a headline, and a sentence on any prize. */
export function outcomeOf(
  t: typeof tournamentMessages.en,
  { tournament, entry }: Omit<LiveTournament, "watch"> = {},
): [string, string?] | undefined {
  if (!tournament || !entry) return undefined;
  if (entry.status === EntryStatus.DISQUALIFIED) return [t.disqualified];
  const prize = entry.prizeCents > 0 ? chips(entry.prizeCents) : undefined;
  const isOver = hasEnded(tournament);
  if (entry.status === EntryStatus.REFUNDED && isOver) {
    return [t.calledOff, tournament.terms?.feeCents ? t.feeReturned : undefined];
  }
  if (entry.status !== EntryStatus.PLACED) return undefined;
  if (tournament.cancelCause) return [t.calledOff, prize && t.yourShare(prize)];
  const place = t.finished(entry.place, tournament.entrantCount);
  return [place, prize && (isOver ? t.prizeWon(prize) : t.prizeToCome(prize))];
}
