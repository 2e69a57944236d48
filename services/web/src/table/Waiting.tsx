import { Button, Group } from "@mantine/core";
import { HandPhase } from "@proto/hand_pb";
import { ChairStatus, TableKind } from "@proto/table_pb";
import { Bot, Link } from "lucide-react";
import { backs } from "../cards/cards";
import { isSittingOut } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { useQuery } from "../ui/use-query";
import { CardRow } from "./Cards";
import { flowMessages } from "./flow-messages";
import { messages } from "./messages";
import { nameOf, shortened } from "./names";
import { hasRoom } from "./places";
import { ReadyWait } from "./ReadyWait";
import { useScene } from "./scene";
import { whyNoHand } from "./tournament";
import { tournamentMessages } from "./tournament-messages";
import { useSeating } from "./use-seating";

export function useMayAddBots(): boolean {
  const { state, config } = useScene();
  const { data } = useQuery(state.table.id, async ({ lobby }) =>
    state.table.tournamentId ? undefined : lobby.previewTable({ config }),
  );
  const vacant = state.table.chairs.some(({ player }) => !player);
  return Boolean(state.you && vacant && data?.stake?.botsAllowed);
}

/** The middle of the table while no cards are on it. */
export function Waiting() {
  const t = useMessages(messages);
  const flow = useMessages(flowMessages);
  const inTournament = useMessages(tournamentMessages);
  const { state, config, live, language, open } = useScene();
  const { addBots, busy } = useSeating();
  const mayAddBots = useMayAddBots();
  const { data } = useQuery("games", ({ lobby }) => lobby.listGames({}));
  const fewest = data?.games.find(({ id }) => id === config.game)?.chairCounts[0] ?? 1;
  const ready = state.table.chairs.filter(({ status }) => status === ChairStatus.PLAYING);
  const tooFew = ready.length < fewest;
  const shuffling = state.hand?.phase === HandPhase.SHUFFLING;
  const isUpToViewer = isSittingOut(state) && (tooFew || ready.every(({ player }) => player?.bot));
  const reason = () => {
    if (shuffling) return t.shuffling;
    if (state.maintenanceNotice !== undefined) return t.paused;
    if (live) return whyNoHand(inTournament, live) ?? t.nextHandSoon;
    if (isUpToViewer) return flow.noDealWithoutYou;
    if (state.awaitingReady.length > 0) return <ReadyWait />;
    if (!tooFew && !ready.every(({ player }) => player?.bot)) return t.nextHandSoon;
    const names = state.table.chairs
      .filter(({ status }) => status === ChairStatus.SITTING_OUT)
      .map(({ player }) => shortened(nameOf(player, language)));
    return names.length > 0 ? flow.othersSitOut(names) : t.waitingForPlayers;
  };
  return (
    <div className="board-waiting">
      <CardRow cards={backs(3)} className={shuffling ? "deck deck-shuffling" : "deck"} />
      <p>{reason()}</p>
      {tooFew && hasRoom(state.table) && state.you && !state.hand && !isUpToViewer && (
        <Group justify="center" gap="xs">
          {config.kind !== TableKind.PARTY && (
            <Button radius="xl" leftSection={<Link size={16} />} onClick={() => open("invite")}>
              {t.invite}
            </Button>
          )}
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
