import type { TableConfig } from "@proto/table_pb";
import { useRef } from "react";
import type { Game } from "../catalog/game";
import { isSittingOut, owesReady, Refusal, type TableState, type TableWatch } from "cardroom-sdk";
import { useLanguage } from "../i18n";
import { nameOf } from "../table/names";
import { seatIn } from "../table/places";
import type { Scene } from "../table/scene";
import { useLiveTournament } from "../table/tournament";
import { useClient } from "../ui/client";
import { toast, useAction } from "../ui/Toasts";
import { useShownResult } from "./use-shown-result";

function turnOf(state: TableState | undefined): string {
  const decision = state?.you?.decision;
  return decision ? `${decision.handId} ${decision.step}` : "";
}

/** Only the server's own message says what can be typed. */
function explainTypedMove(error: unknown): void {
  const { reason, message } = Refusal.from(error);
  if (reason !== "MALFORMED_MOVE") throw error;
  toast(message, "bad");
}

export function useSceneOf(
  watch: TableWatch,
  state: TableState,
  config: TableConfig,
  game: Game,
  open: Scene["open"],
): Scene {
  const language = useLanguage();
  const { session, notices } = useClient();
  const { playerId } = session.profile.get();
  const { run } = useAction();
  const [result, hideResult] = useShownResult(state, game);
  const clearResult = () => {
    if (result && seatIn(result, playerId) !== undefined) notices.dismissResult(result);
    hideResult();
  };
  const answeredTurn = useRef("");
  const { hand, you, table } = state;
  const turn = turnOf(state);
  const live = useLiveTournament(table.tournamentId);

  const act: Scene["act"] = (move) => {
    const decision = you?.decision;
    // A double click must not be answered with "too late".
    if (!decision || answeredTurn.current === turn) return;
    answeredTurn.current = turn;
    const answer = watch.act(decision, move).finally(() => (answeredTurn.current = ""));
    run(() => answer.catch(typeof move === "string" ? explainTypedMove : undefined));
  };
  const askHint: Scene["askHint"] = (apply) =>
    run(async () => {
      const { hint } = await watch.send({ case: "askHint", value: {} });
      if (hint && turnOf(watch.state.get()) === turn) apply(hint);
    });
  const asking = useAction();
  const nextHand = () => {
    if (!result || !(owesReady(state) || isSittingOut(state))) return clearResult();
    if (!asking.busy) asking.run(() => watch.ready(result.handId).then(clearResult));
  };
  const shared = {
    state,
    config,
    live,
    language,
    hasStack: game.hasStack ?? false,
    act,
    askTextView: async () => (await watch.send({ case: "askTextView", value: {} })).textView,
    askHint: config.hints ? askHint : undefined,
    send: (action) => run(() => watch.send(action)),
    clearResult,
    nextHand,
    asksForNextHand: asking.busy,
    open,
  } satisfies Partial<Scene>;

  if (result) {
    return {
      ...shared,
      result,
      handId: result.handId,
      chairs: result.seats.map(({ chair }) => chair),
      mySeat: seatIn(result, playerId),
      view: result.finalView,
      turn: "",
      name: (seat) => nameOf(result.seats[seat]?.player, language),
    };
  }
  const chairs = hand?.chairs ?? [];
  return {
    ...shared,
    handId: hand?.id ?? "",
    chairs,
    mySeat: you?.seat,
    view: hand?.view,
    mine: you?.view,
    turn,
    name: (seat) => nameOf(table.chairs[chairs[seat] ?? -1]?.player, language),
  };
}
