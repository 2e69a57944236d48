import { ChairStatus, type Chair } from "@proto/table_pb";
import { Moon, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Avatar } from "../art";
import { useMessages } from "../i18n";
import { signedChips } from "../i18n/chips";
import { useServerTimeMs } from "../ui/use-now";
import { messages } from "./messages";
import { nameOf } from "./names";
import { useScene } from "./scene";
import "./seat.css";
import { tournamentMessages } from "./tournament-messages";
import { useSeating } from "./use-seating";

const URGENT_SECONDS = 5;

function Clock({ deadlineMs, turnSeconds }: { deadlineMs: number; turnSeconds: number }) {
  const t = useMessages(messages);
  const leftMs = Math.max(0, deadlineMs - useServerTimeMs());
  // Some decisions get several turns' time.
  const [wholeMs] = useState(Math.max(leftMs, turnSeconds * 1000));
  const seconds = Math.ceil(leftMs / 1000);
  return (
    <span
      className="seat-clock"
      role="timer"
      aria-label={t.secondsLeft(seconds)}
      data-urgent={seconds <= URGENT_SECONDS ? "" : undefined}
    >
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle cx={20} cy={20} r={18.5} pathLength={1} strokeDashoffset={1 - leftMs / wholeMs} />
      </svg>
      <b>{seconds}</b>
    </span>
  );
}

function EmptyChair({ number }: { number: number }) {
  const t = useMessages(messages);
  const { state } = useScene();
  const { sit } = useSeating();
  if (state.you || state.table.tournamentId)
    return <div className="seat-empty">{t.emptyChair}</div>;
  return (
    <button type="button" className="seat-empty" onClick={() => sit(number)}>
      <Plus size={16} />
      {t.sitHere}
    </button>
  );
}

interface SeatProps {
  chair: Chair;
  /** Under the name, such as a stack or a score. */
  note: ReactNode;
  payoutCents?: bigint;
  children: ReactNode;
}

export function Seat({ chair, note, payoutCents, children }: SeatProps) {
  const t = useMessages(messages);
  const { absent } = useMessages(tournamentMessages);
  const { state, config, chairs, result, language, open } = useScene();
  const player = result?.seats.find((seat) => seat.chair === chair.number)?.player ?? chair.player;
  if (!player) return <EmptyChair number={chair.number} />;
  const turn = result ? undefined : state.hand?.turns.find((each) => each.chair === chair.number);
  const absences: Partial<Record<ChairStatus, string>> = {
    [ChairStatus.SITTING_OUT]: t.sittingOut,
    [ChairStatus.LEAVING]: t.leaving,
    [ChairStatus.AWAY]: t.away,
  };
  const name = nameOf(player, language);
  const mine = chair.number === state.you?.chair;
  const Plate = mine || !player.bot ? "button" : "div";
  // Sitting out starts with the next hand.
  const stillIn = chair.status === ChairStatus.SITTING_OUT && chairs.includes(chair.number);
  const notes = stillIn ? note : (absences[chair.status] ?? note);
  return (
    <div className="seat" role="group" aria-label={name} data-turn={turn && ""}>
      <Plate
        className="seat-plate"
        title={mine ? t.editProfile : undefined}
        onClick={Plate === "button" ? () => open(mine ? "profile" : player) : undefined}
      >
        <span className="seat-picture">
          <Avatar profile={player} />
          {turn?.deadlineMs !== undefined && (
            <Clock
              key={turn.deadlineMs}
              deadlineMs={Number(turn.deadlineMs)}
              turnSeconds={config.turnSeconds}
            />
          )}
        </span>
        <span className="seat-words">
          <span className="seat-name">{name}</span>
          <span className="seat-note">
            {player.bot && <span className="seat-bot">{t.bot}</span>}
            {chair.status === ChairStatus.ABSENT && (
              <Moon className="seat-absent" role="img" aria-label={absent} />
            )}
            {notes}
          </span>
        </span>
        {payoutCents !== undefined && (
          <span className="seat-payout" data-sign={Math.sign(Number(payoutCents))}>
            {signedChips(payoutCents)}
          </span>
        )}
      </Plate>
      <div className="seat-things">{children}</div>
    </div>
  );
}
