import { Button, Group } from "@mantine/core";
import { HandPhase } from "@proto/hand_pb";
import { ChairStatus } from "@proto/table_pb";
import { Bot, Link } from "lucide-react";
import { useProfile } from "../app/room";
import { useQuery } from "../app/use-query";
import { backs } from "../games/cards";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { hasRoom } from "../lobby/tables";
import { CardRow } from "./Cards";
import { MoveButton } from "./Controls";
import { messages } from "./messages";
import { useScene } from "./scene";
import { useSeating } from "./use-seating";

export function useMayAddBots(): boolean {
  const { state, config } = useScene();
  const { data } = useQuery(state.table.id, ({ lobby }) => lobby.previewTable({ config }));
  const vacant = state.table.chairs.some(({ player }) => !player);
  return Boolean(state.you && vacant && data?.stake?.botsAllowed);
}

/** The middle of the table while no cards are on it. */
export function Waiting() {
  const t = useMessages(messages);
  const { state, config, open } = useScene();
  const { addBots, busy } = useSeating();
  const mayAddBots = useMayAddBots();
  const { data } = useQuery("games", ({ lobby }) => lobby.listGames({}));
  const fewest = data?.games.find(({ id }) => id === config.game)?.chairCounts[0] ?? 1;
  const ready = state.table.chairs.filter(({ status }) => status === ChairStatus.PLAYING);
  const tooFew = ready.length < fewest;
  const shuffling = state.hand?.phase === HandPhase.SHUFFLING;
  const idle = tooFew ? t.waitingForPlayers : t.nextHandSoon;
  const paused = state.maintenanceNotice === undefined ? idle : t.paused;
  return (
    <div className="board-waiting">
      <CardRow cards={backs(3)} className={shuffling ? "deck deck-shuffling" : "deck"} />
      <p>{shuffling ? t.shuffling : paused}</p>
      {tooFew && state.you && !state.hand && (
        <Group justify="center" gap="xs">
          <Button radius="xl" leftSection={<Link size={16} />} onClick={() => open("invite")}>
            {t.invite}
          </Button>
          {mayAddBots && (
            <Button
              radius="xl"
              variant="default"
              leftSection={<Bot size={16} />}
              loading={busy}
              onClick={addBots}
            >
              {t.addBots}
            </Button>
          )}
        </Group>
      )}
    </div>
  );
}

/** Why the viewer has no part in the play, if they have none. */
export function useOnlooking() {
  const { playerId } = useProfile();
  const { table, you, hand } = useScene().state;
  if (!you) {
    const promised = table.chairs.some(({ nextPlayer }) => nextPlayer?.playerId === playerId);
    return promised ? "nextHand" : "watching";
  }
  const status = table.chairs[you.chair]?.status;
  if (status === ChairStatus.AWAY) return "away";
  if (you.seat !== undefined || you.decision) return undefined;
  if (status === ChairStatus.SITTING_OUT) return you.shortfallCents ? "short" : "sittingOut";
  return hand?.view ? "nextHand" : undefined;
}

/** The dock of somebody who is not playing, with the way in. */
export function Onlooker() {
  const t = useMessages(messages);
  const { state, config, send, open } = useScene();
  const { sit, busy } = useSeating();
  const why = useOnlooking() ?? "watching";
  const hasStack = config.game === "osphe";
  const sitIn = () => send({ case: "sitOut", value: { sittingOut: false } });
  const button = (label: string, onClick: () => void) => (
    <MoveButton primary loading={busy} onClick={onClick}>
      {label}
    </MoveButton>
  );
  return (
    <div className="dock-onlooker">
      <p role="status">
        {why === "short" ? t.short(chips(state.you?.shortfallCents ?? 0)) : t.onlooking[why]}
      </p>
      {why === "watching" && hasRoom(state.table) && button(t.takeSeat, () => sit())}
      {why === "away" && button(t.comeBack, () => sit())}
      {why === "sittingOut" && button(t.sitIn, sitIn)}
      {why === "short" &&
        (hasStack ? button(t.topUp, () => open("topUp")) : button(t.sitIn, sitIn))}
    </div>
  );
}
