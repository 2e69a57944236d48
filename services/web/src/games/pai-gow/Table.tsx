import type { Move } from "@proto/game_pb";
import { LogOut, Unplug } from "lucide-react";
import type { CoinValue } from "../../art";
import { backs, bySuit, holds, sameCards, toggled, type Face } from "../../cards/cards";
import { armOf } from "../../catalog/game";
import { isSittingOut } from "cardroom-sdk";
import { useMessages } from "../../i18n";
import { chips } from "../../i18n/chips";
import { terms } from "../../i18n/terms";
import { CardRow } from "../../table/Cards";
import { HintButton, MoveButton, SortButton } from "../../table/Controls";
import { flowMessages } from "../../table/flow-messages";
import { Hand } from "../../table/Hand";
import { useScene, useStateFor } from "../../table/scene";
import { Stage } from "../../table/Stage";
import { useDraft, useSendInTime } from "../../table/use-draft";
import { useSeating } from "../../table/use-seating";
import { useStore } from "../../ui/client";
import { sortBySuit } from "../../ui/preferences";
import { BettingSpot, coinsFor, totalCents, Tray } from "./Coins";
import { messages } from "./messages";
import "./pai-gow.css";
import { Split } from "./Split";

const CARDS_EACH = 7;

function WaysOut() {
  const t = useMessages(messages);
  const { open } = useScene();
  const { exit } = useSeating();
  return (
    <>
      <button type="button" className="pill" onClick={() => open("disconnect")}>
        <Unplug size={14} /> {t.disconnect}
      </button>
      <button type="button" className="pill" onClick={exit}>
        <LogOut size={14} /> {t.exit}
      </button>
    </>
  );
}

export function Table() {
  const t = useMessages(messages);
  const { poker } = useMessages(terms);
  const { betStands } = useMessages(flowMessages);
  const scene = useScene();
  const { turn, handId, mySeat, state, act, clearResult } = scene;
  const view = armOf(scene.view, "paiGow");
  const mine = armOf(scene.mine, "paiGow");
  const explanation = armOf(scene.result?.explanation, "paiGow");
  // Rebet is offered over the last hand's result, so this is read from the table as it is now.
  const range = armOf(state.you?.view, "paiGow")?.betRange;
  const betting = mine?.betRange;
  // Others may still be betting, and until the deal no view has this bet.
  const placedCents = view || scene.result ? 0n : (state.you?.betCents ?? 0n);
  const suits = useStore(sortBySuit);
  const [coins, setCoins] = useStateFor<CoinValue[]>(turn, []);
  const [[draft = []], setDraft] = useDraft(mine?.cards ?? [], [2]);
  const setPicked = (cards: Face[]) => setDraft([cards]);

  const picked = mine?.chosen?.low?.cards ?? draft;
  const split =
    mine?.chosen ?? mine?.legalSplits.find(({ low }) => sameCards(low?.cards ?? [], picked));
  const foul = picked.length === 2 && !split;
  const bet = (cents: bigint) => {
    act({ game: { case: "paiGow", value: { action: { case: "bet", value: { cents } } } } });
    clearResult();
  };
  const set = () =>
    act({
      game: { case: "paiGow", value: { action: { case: "setLow", value: { cards: picked } } } },
    });
  useSendInTime(split && set);
  const pick = (card: Face) => setPicked(toggled(picked, card).slice(-2));
  const takeHint = (hint: Move) => {
    const action = armOf(hint, "paiGow")?.action;
    if (action?.case === "setLow") setPicked(action.value.cards);
    if (action?.case === "bet") setCoins(coinsFor(action.value.cents));
  };

  const rebet = (
    <MoveButton
      shortcut="R"
      disabled={!range?.previousCents}
      onClick={() => range && bet(range.previousCents)}
    >
      {t.rebet} {range?.previousCents ? chips(range.previousCents) : ""}
    </MoveButton>
  );
  const prompt = () => {
    if (betting && coins.length > 0) return t.dealOrTakeBack;
    if (betting) return t.placeBet(chips(betting.leastCents), chips(betting.mostCents));
    if (placedCents) return betStands(chips(placedCents));
    if (!turn) return undefined;
    if (split) return t.split(poker(split.low?.category ?? 0), poker(split.high?.category ?? 0));
    return foul ? t.foul : t.pickTwo;
  };
  const note = (seat?: number) => {
    const cents = view?.betsCents[seat ?? -1];
    return cents !== undefined && t.bet(chips(cents));
  };
  const atSeat = (seat: number) => {
    const shown = view?.splits[seat] ?? (seat === mySeat ? split : undefined);
    if (shown) return <Split split={shown} outcome={explanation?.seats[seat]} />;
    return (
      view &&
      seat !== mySeat && <CardRow key={handId} dealt cards={backs(CARDS_EACH)} className="held" />
    );
  };
  const dealer = view && (
    <div className="dealer" role="group" aria-label={t.dealer}>
      <span className="dealer-name">{t.dealer}</span>
      {view.dealer ? (
        <Split split={view.dealer} />
      ) : (
        <CardRow key={handId} dealt cards={backs(CARDS_EACH)} />
      )}
    </div>
  );
  const centre = () => {
    if (betting) return <BettingSpot coins={coins} onChange={setCoins} />;
    return placedCents ? <BettingSpot coins={coinsFor(placedCents)} /> : dealer;
  };

  return (
    <Stage
      note={note}
      atSeat={atSeat}
      centre={centre()}
      aside={state.you && <WaysOut />}
      prompt={prompt()}
      warning={foul}
      hand={
        betting ? (
          <Tray coins={coins} mostCents={betting.mostCents} onChange={setCoins} />
        ) : (
          mine && (
            <Hand
              cards={suits ? bySuit(mine.cards) : mine.cards}
              picked={picked}
              tag={(card) => (holds(picked, card) ? t.low : undefined)}
              onPick={turn ? pick : undefined}
              onConfirm={turn && split ? set : undefined}
            />
          )
        )
      }
      actions={
        betting ? (
          <>
            {rebet}
            <MoveButton
              primary
              shortcut="D"
              disabled={totalCents(coins) < betting.leastCents}
              onClick={() => bet(totalCents(coins))}
            >
              {t.deal}
            </MoveButton>
          </>
        ) : (
          turn && (
            <>
              <SortButton />
              <MoveButton shortcut="W" onClick={() => setPicked(mine?.houseWay?.low?.cards ?? [])}>
                {t.houseWay}
              </MoveButton>
              <MoveButton primary disabled={!split} onClick={set}>
                {t.set}
              </MoveButton>
              <HintButton onHint={takeHint} />
            </>
          )
        )
      }
      resultActions={
        !isSittingOut(state) && !state.table.tournamentId ? (
          <>
            <MoveButton primary shortcut="N" onClick={clearResult}>
              {t.newGame}
            </MoveButton>
            {rebet}
          </>
        ) : undefined
      }
    />
  );
}
