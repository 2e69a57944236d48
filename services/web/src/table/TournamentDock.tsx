import { EntryStatus } from "@proto/tournament_pb";
import { isAbsent } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { MoveButton } from "./Controls";
import { messages } from "./messages";
import { useScene, type Scene } from "./scene";
import { outcomeOf } from "./tournament";
import { tournamentMessages } from "./tournament-messages";
import { useSeating } from "./use-seating";

/** Whether the viewer's own lot matters more than any hand's result, which would hide it. */
export function isOutOfPlay({ state, live }: Scene): boolean {
  if (isAbsent(state) || state.you?.disqualified) return true;
  return !state.you && live?.entry?.status === EntryStatus.PLACED;
}

/** The dock of somebody who has no moves to make at a tournament's table. */
export function TournamentDock() {
  const t = useMessages(tournamentMessages);
  const table = useMessages(messages);
  const { state, live, result, open, clearResult } = useScene();
  const { sitIn } = useSeating();
  const [place, prize] = outcomeOf(t, live) ?? [];
  const text = () => {
    if (state.you?.disqualified) return t.disqualified;
    if (isAbsent(state)) return t.youAreAbsent;
    if (state.you) return table.notPlaying.nextHand;
    const isMoving = live?.entry?.status === EntryStatus.PLAYING && !live.entry.tableId;
    return place ?? (isMoving ? t.moving : t.watching);
  };
  const comeBack = () => {
    sitIn();
    clearResult();
  };
  return (
    <div className="dock-not-playing">
      <p role="status">
        {text()}
        {prize && <b className="win dock-prize">{prize}</b>}
      </p>
      <div className="dock-actions">
        {isAbsent(state) ? (
          <MoveButton primary onClick={comeBack}>
            {table.comeBack}
          </MoveButton>
        ) : (
          <MoveButton primary={!state.you} onClick={() => open("tournament")}>
            {t.standings}
          </MoveButton>
        )}
        {result && <MoveButton onClick={() => open("result")}>{table.lastHand}</MoveButton>}
      </div>
    </div>
  );
}
