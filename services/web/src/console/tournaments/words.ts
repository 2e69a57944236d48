import { CancelCause, TournamentStatus, type Tournament } from "@proto/tournament_pb";
import { inWords, when } from "../parts/words";

export function statusOf({ status, cancelCause }: Tournament): string {
  const cause = cancelCause ? `: ${inWords(CancelCause[cancelCause]).toLowerCase()}` : "";
  return inWords(TournamentStatus[status]) + cause;
}

export function startOf({ startedAtMs, terms }: Tournament): string {
  const atMs = startedAtMs || terms?.startsAtMs;
  return atMs ? when(atMs) : "When full";
}

/** The usual offers have no name, so that each player's client can give one in their language. */
export function titleOf({ terms }: Tournament): string {
  if (terms?.name) return terms.name;
  if (terms?.fillWithBots) return "Free, with bots";
  return terms?.startsAtMs ? "Scheduled" : "Sit-and-go";
}
