import type { Tournament } from "@proto/tournament_pb";
import { levelLeftMs } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { useTimes } from "../pages/parts/times";
import { useServerTimeMs } from "../ui/use-now";
import { messages } from "./messages";

const COUNTS_DOWN_FROM_MS = 3_600_000;

/** Such as "4:05". */
function minutesAndSeconds(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The time to a Knockout's next level. */
export function LevelClock({ tournament }: { tournament: Tournament }) {
  return minutesAndSeconds(levelLeftMs(tournament, useServerTimeMs()) ?? 0);
}

function Countdown({ startsAtMs }: { startsAtMs: bigint }) {
  const t = useMessages(messages);
  const times = useTimes();
  const leftMs = Number(startsAtMs) - useServerTimeMs();
  if (leftMs >= COUNTS_DOWN_FROM_MS) return times.moment(startsAtMs);
  return leftMs > 0 ? t.startsIn(minutesAndSeconds(leftMs)) : t.starting;
}

/** When a tournament that is still open will start. */
export function Start({ tournament: { terms } }: { tournament: Tournament }) {
  const t = useMessages(messages);
  if (terms?.startsAtMs) return <Countdown startsAtMs={terms.startsAtMs} />;
  return terms?.fillWithBots ? t.atOnce : t.whenFull;
}
