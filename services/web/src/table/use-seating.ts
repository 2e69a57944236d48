import { useClient, useProfile } from "../ui/client";
import { navigate } from "../ui/routes";
import { useAction } from "../ui/Toasts";
import { join } from "./joining";
import { useScene } from "./scene";
import { useStake } from "./use-stake";

/** The lobby's calls about this table's chairs. */
export function useSeating() {
  const client = useClient();
  const { lobby } = client;
  const { playerId } = useProfile();
  const { state, open, send, clearResult } = useScene();
  const { busy, run } = useAction();
  const hasStake = useStake(state);
  const tableId = state.table.id;
  const leave = (afterHand: boolean) =>
    run(async () => {
      const { pending } = await lobby.leaveTable({ tableId, afterHand });
      if (!(afterHand && pending)) navigate();
    });
  return {
    busy,
    leave,
    /** A bot's chair becomes the viewer's when the hand ends. */
    isPromisedChair: state.table.chairs.some(({ nextPlayer }) => nextPlayer?.playerId === playerId),
    sit: (chair?: number) => run(() => join(client, state.table, chair).then(clearResult)),
    /** For a chair that is held, on which `JoinTable` would end the confirming of hands. */
    sitIn: () => send({ case: "sitOut", value: { sittingOut: false } }),
    addBots: () => run(() => lobby.addBots({ tableId })),
    /** Asks first if the player has chips at stake, even if the last result still hides them. */
    exit: () => {
      const { tournamentId } = state.table;
      const playsOn = state.you && !state.you.disqualified;
      if (tournamentId && !playsOn) navigate("tournaments", tournamentId);
      else if (tournamentId || hasStake) open("leave");
      else leave(false);
    },
  };
}
