import { EntryStatus, type TournamentEntry } from "@proto/tournament_pb";
import { useEffect } from "react";
import { hasStake, Store, type Client, type TableWatch } from "cardroom-sdk";
import { useLanguage, type Language } from "../i18n";
import { messages as tableMessages } from "../table/messages";
import { seatIn } from "../table/places";
import { headline } from "../table/ResultSummary";
import { alertPlayer } from "../ui/alerts";
import { useClient, useProfile } from "../ui/client";
import { navigate, redirect } from "../ui/routes";
import { toast } from "../ui/Toasts";
import { messages } from "./messages";

/** The table that is on the screen, if one is. */
export const shownTable = new Store<TableWatch | undefined>(undefined);

export function isSeated({ status, tableId }: TournamentEntry): boolean {
  return status === EntryStatus.PLAYING && tableId !== "";
}

function goTo({ session }: Client, entry: TournamentEntry, isMove: boolean, language: Language) {
  const t = messages[language];
  const shown = shownTable.get();
  if (shown?.tableId === entry.tableId) return;
  alertPlayer();
  const { table, you, result } = shown?.state.get() ?? {};
  if (table?.tournamentId === entry.tournamentId) {
    // The new table won't wait, so the last one's result comes along in words.
    const own = result?.seats[seatIn(result, session.profile.get().playerId) ?? -1];
    const lastHand = own && t.lastHand(headline(tableMessages[language], own.payoutCents));
    toast(lastHand ? `${lastHand} ${t.moved}` : t.moved);
    return redirect("table", entry.tableId);
  }
  if (isMove) toast(t.moved); // the inbox tells of a start
  // Somebody who is in a hand, or in another tournament, chooses for themselves: see `SeatBanner`.
  const isBusy = !table?.closed && (table?.tournamentId ? you : hasStake(you));
  if (!isBusy) navigate("table", entry.tableId);
}

/**
 * Takes the player to each table at which a tournament seats them, from any page. A seat that they
 * had when the app opened is only offered, since they may have opened a link in a second tab.
 */
export function useTournamentSeating(): void {
  const client = useClient();
  const { playerId } = useProfile();
  const language = useLanguage();
  useEffect(() => {
    if (!playerId) return;
    const { entries } = client;
    const seats = () => [...entries.all.get().values()].filter(isSeated);
    let tableIds: Map<string, string> | undefined;
    void entries.start().then(() => {
      tableIds = new Map(seats().map(({ tournamentId, tableId }) => [tournamentId, tableId]));
    });
    return entries.all.subscribe(() => {
      for (const entry of seats()) {
        const before = tableIds?.get(entry.tournamentId);
        if (!tableIds || before === entry.tableId) continue;
        tableIds.set(entry.tournamentId, entry.tableId);
        goTo(client, entry, before !== undefined, language);
      }
    });
  }, [client, playerId, language]);
}
