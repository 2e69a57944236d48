import { ChairStatus } from "@proto/table_pb";
import { LeaveCause } from "@proto/update_pb";
import { hasStake } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { useClient, useStore } from "../ui/client";
import { MoveButton } from "./Controls";
import { messages } from "./messages";
import { hasRoom } from "./places";
import { useScene } from "./scene";
import { Shortfall } from "./stack/Shortfall";
import { useSeating } from "./use-seating";

/** Why the viewer has no part in the play, if they have none. */
export function useWhyNotPlaying() {
  const { isPromisedChair } = useSeating();
  const { table, you, hand } = useScene().state;
  if (!you) return isPromisedChair ? "nextHand" : "watching";
  const status = table.chairs[you.chair]?.status;
  if (you.awayCause === LeaveCause.TIMEOUTS) return "timedOut";
  if (status === ChairStatus.AWAY) return "away";
  if (hasStake(you) || you.decision) return undefined;
  if (status === ChairStatus.SITTING_OUT) return you.shortfallCents ? "short" : "sittingOut";
  return hand?.view ? "nextHand" : undefined;
}

export function whySeatWasLost(t: typeof messages.en, cause?: LeaveCause): string | undefined {
  if (cause === LeaveCause.TIMEOUTS) return t.leftByTimeouts;
  if (cause === LeaveCause.REMOVED) return t.leftRemoved;
  if (cause === LeaveCause.DEBT) return t.leftForDebt;
  return cause === LeaveCause.IDLE ? t.leftIdle : undefined;
}

/** The dock of somebody who is not playing, with the way in. */
export function NotPlaying() {
  const t = useMessages(messages);
  const { state, hasStack, open } = useScene();
  const { sit, sitIn, busy } = useSeating();
  const why = useWhyNotPlaying() ?? "watching";
  const [lost] = useStore(useClient().notices.unseen).flatMap(({ tableId, kind }) =>
    tableId === state.table.id && kind.case === "chairLost" ? [kind.value] : [],
  );
  const text = () => {
    if (why === "short") return <Shortfall />;
    return (why === "watching" && whySeatWasLost(t, lost?.cause)) || t.notPlaying[why];
  };
  const button = (label: string, onClick: () => void) => (
    <MoveButton primary loading={busy} onClick={onClick}>
      {label}
    </MoveButton>
  );
  return (
    <div className="dock-not-playing">
      <p role="status">{text()}</p>
      {why === "watching" && hasRoom(state.table) && button(t.takeSeat, () => sit())}
      {(why === "away" || why === "timedOut") && button(t.comeBack, sitIn)}
      {why === "sittingOut" && button(t.sitIn, sitIn)}
      {why === "short" &&
        (hasStack ? button(t.topUp, () => open("topUp")) : button(t.sitIn, sitIn))}
    </div>
  );
}
