import type { Refusal, TableState } from "cardroom-sdk";
import type { ReactNode } from "react";
import { useMessages } from "../i18n";
import { useRefusalText } from "../i18n/refusals";
import { BackToLobby } from "../lobby/TableRedirects";
import { NoticePanel } from "../notices/NoticePanel";
import { messages } from "../table/messages";
import { seatIn } from "../table/places";
import { TournamentTableClosed } from "../tournaments/AtTable";
import { SeatBanner } from "../tournaments/SeatBanner";
import { useClient, useProfile } from "../ui/client";
import { ResultDetails } from "./ResultDetails";

interface ClosedTableProps {
  cause: Refusal;
  state?: TableState;
  children?: ReactNode;
}

/** A table often closes in the instant that its last hand ends. A player's unseen result is a notice. */
export function ClosedTable({ cause, state, children }: ClosedTableProps) {
  const t = useMessages(messages);
  const refusalText = useRefusalText();
  const { playerId } = useProfile();
  const { notices } = useClient();
  // If the table closed during an outage, the result that is known may not be its last.
  const result = state?.table.closed ? state.result : undefined;
  const mySeat = result && seatIn(result, playerId);
  const tournamentId = state?.table.tournamentId;
  const isNotice = mySeat !== undefined && !tournamentId;
  const rest = (
    <>
      {children}
      <SeatBanner />
      <NoticePanel />
      {result && (!isNotice || notices.hasSeen(result)) && (
        <section className="missed" aria-label={t.lastHand}>
          <h2>{t.lastHand}</h2>
          <ResultDetails result={result} mySeat={mySeat} />
        </section>
      )}
    </>
  );
  if (!tournamentId) return <BackToLobby text={refusalText(cause)}>{rest}</BackToLobby>;
  return <TournamentTableClosed tournamentId={tournamentId}>{rest}</TournamentTableClosed>;
}
