import { Stack } from "@mantine/core";
import { usesDemoChips } from "cardroom-sdk";
import { useMessages } from "../../i18n";
import { Change } from "../../pages/parts/Page";
import { Player } from "../../pages/parts/Player";
import { useScene } from "../../table/scene";
import { messages } from "./messages";
import "./owner.css";

/** Who has won what since the table opened. */
export function Totals() {
  const t = useMessages(messages);
  const { state, config } = useScene();
  const totals = state.table.totals.toSorted((a, b) => Number(b.netCents - a.netCents));
  if (totals.length === 0) return <p className="muted">{t.noTotals}</p>;
  return (
    <Stack gap="xs">
      <span className="muted">{usesDemoChips(config) ? t.demoTotalsNote : t.totalsNote}</span>
      <ol className="player-rows">
        {totals.map(({ player, handCount, netCents }) => (
          <li key={player?.playerId}>
            <Player profile={player} note={t.hands(handCount)} />
            <Change cents={netCents} />
          </li>
        ))}
      </ol>
    </Stack>
  );
}
