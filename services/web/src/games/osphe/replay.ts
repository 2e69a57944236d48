import { OspheAction, OsphePhase, type OspheEvent } from "@proto/osphe_pb";
import { backs, cardSigns } from "../../cards/cards";
import { armOf } from "../../catalog/game";
import { captions, type Frame, type Place, type ReplayInput } from "../../catalog/replay";
import { defineMessages, type Wording } from "../../i18n";
import { chips } from "../../i18n/chips";
import { terms } from "../../i18n/terms";

const replayWords = defineMessages(
  {
    antes: (chips: string) => `Everyone antes ${chips}, and gets one card down and one up.`,
    round: (round: number, down: boolean) =>
      `Round ${round}: a card is dealt face ${down ? "down" : "up"}.`,
    faceDown: "Hidden",
    faceUp: "Shown",
    folded: "Folded",
    stackAndBet: (stack: string, bet: string) => `Stack ${stack}${bet && ` · bet ${bet}`}`,
    folds: (who: string) => `${who} folds.`,
    checks: (who: string) => `${who} checks.`,
    calls: (who: string, chips: string) => `${who} calls ${chips}.`,
    raises: (who: string, chips: string) => `${who} raises to ${chips}.`,
    goesAllIn: (who: string, chips: string) => `${who} is all in for ${chips}.`,
    chooses: (who: string) => `${who} chooses a card to show.`,
    shows: (who: string, card: string) => `${who} shows ${card}.`,
    showdown: "Showdown: the last cards are turned up.",
  },
  {
    antes: (chips) => `每人下底注 ${chips}，各發一張暗牌、一張明牌。`,
    round: (round, down) => `第 ${round} 輪：各發一張${down ? "暗牌" : "明牌"}。`,
    faceDown: "暗牌",
    faceUp: "明牌",
    folded: "已蓋牌",
    stackAndBet: (stack, bet) => `籌碼 ${stack}${bet && ` · 下注 ${bet}`}`,
    folds: (who) => `${who} 蓋牌。`,
    checks: (who) => `${who} 過牌。`,
    calls: (who, chips) => `${who} 跟注 ${chips}。`,
    raises: (who, chips) => `${who} 加注到 ${chips}。`,
    goesAllIn: (who, chips) => `${who} 梭了，共 ${chips}。`,
    chooses: (who) => `${who} 選好要翻開的牌。`,
    shows: (who, card) => `${who} 翻開 ${card}。`,
    showdown: "攤牌：翻開最後的底牌。",
  },
);

function captionOf({ event }: OspheEvent, { language, name }: Wording): string {
  const t = replayWords[language];
  if (event.case === "dealt") return t.round(event.value.round, !event.value.cards[0]?.card);
  if (event.case === "shown") {
    const shown = event.value.cards;
    return shown.map(({ seat, card }) => card && t.shows(name(seat), cardSigns([card]))).join(" ");
  }
  if (event.case !== "acted") return t.showdown;
  const { seat, action, addedCents, betCents, allIn } = event.value;
  const [who, total] = [name(seat), chips(betCents)];
  if (action === OspheAction.FOLD) return t.folds(who);
  if (action === OspheAction.CHECK) return t.checks(who);
  if (allIn) return t.goesAllIn(who, total);
  if (action === OspheAction.CALL) return t.calls(who, chips(addedCents));
  return (action === OspheAction.BET ? captions[language].bets : t.raises)(who, total);
}

export function* replay(input: ReplayInput): Iterable<Frame> {
  const { hand, steps, language, name } = input;
  const t = replayWords[language];
  for (const step of steps) {
    const { phase, seats = [], totalCents } = armOf(step.view, "osphe") ?? {};
    const ending = phase === OsphePhase.OVER ? armOf(hand.explanation, "osphe") : undefined;
    const events = step.events.flatMap((event) => armOf(event, "osphe") ?? []);
    const turned = events.flatMap(({ event }) => (event.case === "shown" ? event.value.cards : []));
    const lit = turned.flatMap(({ card }) => card ?? []);
    const places = seats.map((each, seat): Place => {
      const { faceUpCards, faceDownCount, folded, stackCents, betCents } = each;
      const down = armOf(step.privateViews[seat], "osphe")?.faceDownCards ?? backs(faceDownCount);
      const made = ending?.seats[seat]?.hand;
      const label = made ? terms[language].poker(made.category) : t.faceUp;
      return {
        groups: [
          { cards: down, label: t.faceDown, layout: "spread" },
          { cards: faceUpCards, label, lit, layout: "spread" },
        ],
        note: folded ? t.folded : t.stackAndBet(chips(stackCents), betCents ? chips(betCents) : ""),
        folded,
      };
    });
    const actor = step.seat;
    const caption =
      actor === undefined
        ? t.antes(chips(Math.max(...seats.map((seat) => Number(seat.paidCents)))))
        : events.map((event) => captionOf(event, input)).join(" ") || t.chooses(name(actor));
    yield { caption, actor, places, potCents: totalCents };
  }
}
