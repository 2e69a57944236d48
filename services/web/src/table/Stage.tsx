import type { Chair } from "@proto/table_pb";
import type { ReactNode } from "react";
import { Felt } from "../art";
import { useMessages } from "../i18n";
import { useDesign } from "../ui/client";
import { useKeptFocus } from "./focus";
import { useDroppedKeys } from "./keys";
import { messages } from "./messages";
import { shortened } from "./names";
import { NotPlaying, useWhyNotPlaying } from "./NotPlaying";
import { sideOf, type Side } from "./places";
import { ResultSummary } from "./ResultSummary";
import { Seat } from "./Seat";
import { useScene } from "./scene";
import "./stage.css";
import "./dock.css";
import { isOutOfPlay, TournamentDock } from "./TournamentDock";
import { useSendingNotice } from "./use-sending";
import { Waiting } from "./Waiting";

const SIDES: Side[] = ["bottom", "right", "top", "left"];

interface StageProps {
  /** What lies in front of a seat. */
  atSeat: (seat: number) => ReactNode;
  /** The line under a player's name. `seat` is undefined if they are not in the hand. */
  note?: (seat: number | undefined, chair: Chair) => ReactNode;
  centre?: ReactNode;
  /** The rest make up the dock, under the table. */
  hand?: ReactNode;
  prompt?: string;
  /** The prompt says what is wrong. */
  warning?: boolean;
  choices?: ReactNode;
  actions?: ReactNode;
  /** In place of the result's "Next hand". */
  resultActions?: ReactNode;
  /** Keeps the result back while cards are being turned up. */
  revealing?: boolean;
  /** In a corner of the table. */
  aside?: ReactNode;
}

/** The felt, the seats and the dock, which every game fills in its own way. */
export function Stage(props: StageProps) {
  const t = useMessages(messages);
  const design = useDesign();
  const scene = useScene();
  const { state, config, chairs, result, view, turn, name } = scene;
  const notPlaying = useWhyNotPlaying();
  const sending = useSendingNotice();
  const shownResult = props.revealing ? undefined : result;
  const viewerChair = state.you?.chair ?? 0;
  const all = state.table.chairs;
  const inTurnOrder = [...all.slice(viewerChair), ...all.slice(0, viewerChair)];

  useKeptFocus(turn || shownResult?.handId);
  // A key that is held down must not go on to answer the next turn, or to start the next hand.
  useDroppedKeys(({ repeat }) => repeat);

  const seatAt = (chair: Chair) => {
    const seat = chairs.includes(chair.number) ? chairs.indexOf(chair.number) : undefined;
    return (
      <Seat
        key={chair.number}
        chair={chair}
        note={props.note?.(seat, chair)}
        payoutCents={shownResult?.seats[seat ?? -1]?.payoutCents}
      >
        {seat !== undefined && props.atSeat(seat)}
      </Seat>
    );
  };
  const awaited = result ? [] : (state.hand?.turns ?? []).map(({ chair }) => chairs.indexOf(chair));
  const [only = -1] = awaited;
  const waiting =
    awaited.length === 1 && only >= 0 ? t.waitingFor(shortened(name(only))) : t.waitingForOthers;

  return (
    <main className="stage" data-game={config.game} data-chairs={all.length}>
      <div className="board">
        <Felt design={design} className="board-felt" />
        {SIDES.map((side) => (
          <div key={side} className={`board-side board-${side}`}>
            {inTurnOrder
              .filter(({ number }) => sideOf(number, viewerChair, all.length) === side)
              .map(seatAt)}
          </div>
        ))}
        <div className="board-centre">{props.centre || (!view && <Waiting />)}</div>
        {props.aside && <div className="board-aside">{props.aside}</div>}
      </div>
      <div className="dock" data-turn={turn || undefined} data-sending={sending}>
        {isOutOfPlay(scene) && !props.revealing ? (
          <TournamentDock />
        ) : shownResult ? (
          <ResultSummary result={shownResult} actions={props.resultActions} />
        ) : notPlaying && !props.revealing ? (
          state.table.tournamentId ? (
            <TournamentDock />
          ) : (
            <NotPlaying />
          )
        ) : (
          <>
            <p className="dock-prompt" role="status" data-warning={props.warning ? "" : undefined}>
              {sending || props.prompt || (awaited.length > 0 && waiting)}
            </p>
            <div className="dock-hand">{props.hand}</div>
            <div className="dock-choices">{props.choices}</div>
            <div className="dock-actions">{props.actions}</div>
          </>
        )}
      </div>
    </main>
  );
}
