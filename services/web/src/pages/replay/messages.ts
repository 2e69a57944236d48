import { PaiGowComparison } from "@proto/pai_gow_pb";
import { defineMessages } from "../../i18n";
import { rankSign } from "../../i18n/terms";
import { faceOf, type Code } from "../record/cards";

const SUIT_SIGNS = " ♣♦♥♠";

function sign(code: Code): string {
  const { rank, suit } = faceOf(code);
  // The selector keeps a phone from drawing the suit as an emoji.
  return `${rankSign(rank)}${SUIT_SIGNS.charAt(suit)}\ufe0e`;
}

const cards = (codes: readonly Code[]) => codes.map(sign).join(" ");

function compared(comparison: PaiGowComparison, higher: string, equal: string, lower: string) {
  if (comparison === PaiGowComparison.EQUAL) return equal;
  return comparison === PaiGowComparison.HIGHER ? higher : lower;
}

const english = (result: PaiGowComparison) => compared(result, "wins", "is a copy", "loses");
const chinese = (result: PaiGowComparison) => compared(result, "贏", "同點，算莊家贏", "輸");

export const messages = defineMessages(
  {
    replay: "Replay",
    step: "Step",
    stepOf: (step: number, steps: number) => `Step ${step} of ${steps}`,
    first: "First step",
    previous: "Previous step",
    next: "Next step",
    last: "Last step",
    play: "Play",
    pause: "Pause",
    dealer: "Dealer",
    pot: (chips: string) => `Pot ${chips}`,
    cards,
    dealt: "The cards are dealt.",
    over: "The hand is over.",
    voided: "The hand was voided here. No chips moved.",
    leads: (who: string, play: string) => `${who} leads ${play}.`,
    plays: (who: string, play: string) => `${who} plays ${play}.`,
    passes: (who: string) => `${who} passes.`,
    passed: "Passed",
    combination: (kind: string, cards: string) => `${cards} (${kind.toLowerCase()})`,
    cardsLeft: (count: number) => `${count} left`,
    exposes: (who: string, cards: string) => `${who} exposes ${cards}.`,
    exposesNothing: (who: string) => `${who} exposes nothing.`,
    exposedByRule: (cards: string) => `The rules expose ${cards}.`,
    takesTrick: (who: string, cards: string) =>
      `${who} takes the trick${cards && `, with ${cards}`}.`,
    taken: "Taken",
    trick: "Played",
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
    bets: (who: string, chips: string) => `${who} bets ${chips}.`,
    raises: (who: string, chips: string) => `${who} raises to ${chips}.`,
    goesAllIn: (who: string, chips: string) => `${who} is all in for ${chips}.`,
    shows: (who: string, card: string) => `${who} shows ${card}.`,
    showdown: "Showdown: the last cards are turned up.",
    rows: { front: "Front", middle: "Middle", back: "Back" },
    setsRows: (who: string) => `${who} sets three rows.`,
    compares: (row: string) => `The ${row.toLowerCase()} rows are compared.`,
    shoots: (who: string, whom: string) => `${who} shoots ${whom}, winning all three rows.`,
    homeRun: (who: string) => `Home run! All of ${who}'s results are doubled.`,
    bet: (chips: string) => `Bet ${chips}`,
    setsLow: (who: string, cards: string) => `${who} sets ${cards} as the low hand.`,
    dealerSets: "The dealer sets by the house way.",
    againstDealer: (who: string, low: PaiGowComparison, high: PaiGowComparison) =>
      `${who}'s low hand ${english(low)}, and the high hand ${english(high)}.`,
  },
  {
    replay: "牌局回放",
    step: "步驟",
    stepOf: (step, steps) => `第 ${step} 步，共 ${steps} 步`,
    first: "第一步",
    previous: "上一步",
    next: "下一步",
    last: "最後一步",
    play: "播放",
    pause: "暫停",
    dealer: "莊家",
    pot: (chips) => `底池 ${chips}`,
    cards,
    dealt: "發牌。",
    over: "本局結束。",
    voided: "本局在此作廢，籌碼沒有變動。",
    leads: (who, play) => `${who} 先出 ${play}。`,
    plays: (who, play) => `${who} 出 ${play}。`,
    passes: (who) => `${who} 過。`,
    passed: "過",
    combination: (kind, cards) => `${kind} ${cards}`,
    cardsLeft: (count) => `剩 ${count} 張`,
    exposes: (who, cards) => `${who} 亮牌：${cards}。`,
    exposesNothing: (who) => `${who} 不亮牌。`,
    exposedByRule: (cards) => `依規則自動亮牌：${cards}。`,
    takesTrick: (who, cards) => `${who} 收下這一墩${cards && `，吃進 ${cards}`}。`,
    taken: "吃進",
    trick: "出牌",
    antes: (chips) => `每人下底注 ${chips}，各發一張暗牌、一張明牌。`,
    round: (round, down) => `第 ${round} 輪：各發一張${down ? "暗牌" : "明牌"}。`,
    faceDown: "暗牌",
    faceUp: "明牌",
    folded: "已蓋牌",
    stackAndBet: (stack, bet) => `籌碼 ${stack}${bet && ` · 下注 ${bet}`}`,
    folds: (who) => `${who} 蓋牌。`,
    checks: (who) => `${who} 過牌。`,
    calls: (who, chips) => `${who} 跟注 ${chips}。`,
    bets: (who, chips) => `${who} 下注 ${chips}。`,
    raises: (who, chips) => `${who} 加注到 ${chips}。`,
    goesAllIn: (who, chips) => `${who} 梭了，共 ${chips}。`,
    shows: (who, card) => `${who} 翻開 ${card}。`,
    showdown: "攤牌：翻開最後的底牌。",
    rows: { front: "頭墩", middle: "中墩", back: "尾墩" },
    setsRows: (who) => `${who} 排好三墩。`,
    compares: (row) => `比${row}。`,
    shoots: (who, whom) => `${who} 三墩全勝，打槍 ${whom}。`,
    homeRun: (who) => `全壘打！${who} 對三家的輸贏加倍。`,
    bet: (chips) => `下注 ${chips}`,
    setsLow: (who, cards) => `${who} 以 ${cards} 作前手。`,
    dealerSets: "莊家依莊家排法分牌。",
    againstDealer: (who, low, high) => `${who} 前手${chinese(low)}；後手${chinese(high)}。`,
  },
);
