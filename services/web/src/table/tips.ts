import type { Tip } from "@proto/play_pb";
import { cardSigns, parseCards } from "../games/cards";
import type { Language } from "../i18n";

/** By the tip's code. The server gives the English. */
const CHINESE: Record<string, string> = {
  BIG_TWO_BEAT_SINGLE: "出一張比 {cards} 大的牌，或是過。",
  BIG_TWO_BEAT_PAIR: "出一個比 {cards} 大的對子，或是過。",
  BIG_TWO_BEAT_TRIPLE: "出比 {cards} 大的三條，或是過。",
  BIG_TWO_BEAT_FIVE: "出五張壓過 {cards}，或是過。由小到大：順子、同花、葫蘆、鐵支、同花順。",
  BIG_TWO_LAST_CARD: "有人只剩一張牌了。",
  BIG_TWO_DOUBLE_PENALTY: "你還有 {count} 張牌。結束時剩十張以上，至少要賠雙倍。",
  BIG_TWO_ORDER: "點數由 3 到 A，2 最大。花色由小到大是 {suits}。",
  BIG_TWO_LEAD: "由你先出，不能過。可以出單張、對子、三條或五張牌型。",
  BIG_TWO_OPEN_WITH_LOWEST: "第一手必須包含 {card}。",
  BIG_TWO_MUST_PASS: "你沒有牌壓得過 {cards}，只能過。",
  BIG_TWO_BOMBS: "鐵支或同花順也可以壓。",
  BIG_TWO_PASS_LOCKS: "過了之後，要等下一輪才能再出牌。",
  BIG_TWO_PASS_IS_FREE: "就算過了，再輪到你時還是可以出牌。",
  GONG_ZHU_ALL_HEARTS_POSSIBLE: "目前 {count} 張紅心都在同一家。收齊十三張就是滿紅，會變成正分。",
  GONG_ZHU_MAY_EXPOSE: "你可以亮 {cards}。亮過的牌，不論誰收到，效果都加倍。",
  GONG_ZHU_NOTHING_TO_EXPOSE: "你沒有可以亮的牌。每個人都要回應，別人才看不出來。",
  GONG_ZHU_OPENING_CARD: "開局必須先出 {card}。",
  GONG_ZHU_LEAD: "由你先出。同花色中最大的牌收下這一墩。",
  GONG_ZHU_FOLLOW_SUIT: "你必須跟出{suit}。",
  GONG_ZHU_DISCARD: "你沒有{suit}，可以墊任何一張牌，不會收下這一墩。",
  GONG_ZHU_EXPOSED_WAITS: "{card} 亮過了，不能在{suit}的第一輪打出。",
  GONG_ZHU_PIG_IN_TRICK: "豬在這一墩裡，收到的人扣 {points} 分。",
  GONG_ZHU_SHEEP_IN_TRICK: "羊在這一墩裡，收到的人加 {points} 分。",
  GONG_ZHU_TRANSFORMER_IN_TRICK: "變壓器在這一墩裡，收到的人分數乘以 {factor}。",
  GONG_ZHU_HEARTS_IN_TRICK: "紅心 5 以上都會扣分，除非一家收齊十三張（滿紅）。",
  OSPHE_SHOW: "從 {cards} 選一張翻開。別人不會知道哪一張是先發的。",
  OSPHE_YOUR_HAND: "你目前的牌型：{hand}。",
  OSPHE_LAST_ROUND: "不會再發牌了。這一輪之後，牌最大的人贏得底池。",
  OSPHE_MAY_CHECK: "沒有注要跟，你可以過牌，不花籌碼繼續玩。",
  OSPHE_CALL_IS_ALL_IN: "跟注會用掉你最後的 {amount}。你只能贏到跟得上的部分。",
  OSPHE_CALL_OR_FOLD: "跟注需要 {amount}。蓋牌就放棄已經下的籌碼。",
  OSPHE_NO_RAISE: "這一次你不能加注。",
  OSPHE_MAY_RAISE: "你可以把這一輪的注加到 {least} 至 {most}。",
  PAI_GOW_OUTCOMES: "兩手都贏莊家就贏得注金，抽水 5%。只贏一手是和局。牌一樣大算莊家贏。",
  PAI_GOW_BET: "下注 {least} 至 {most} 籌碼，之後才能看牌。",
  PAI_GOW_SET: "選兩張牌當前手，其餘五張是後手。",
  PAI_GOW_PAIR_FOUL: "後手比對子大，才可以把對子放在前手。",
  PAI_GOW_HIGH_CARD_FOUL: "前手不能比後手大，後手要有你最大的牌或更好的牌型。",
  THIRTEEN_ARRANGE: "頭墩三張，中墩和尾墩各五張。頭墩不能大過中墩，中墩不能大過尾墩。",
  THIRTEEN_FRONT: "頭墩的三張牌不算順子或同花。",
  THIRTEEN_SCORING: "每一墩和每一家比，輸贏一分。三墩全贏是打槍，再加三分。",
  THIRTEEN_HOME_RUN_BACK_ROW: "尾墩贏過其他三家就是全壘打，輸贏加倍。",
  THIRTEEN_HOME_RUN_SHOOT_ALL: "打槍其他三家就是全壘打，輸贏加倍。",
  THIRTEEN_BACK_FLUSH_BONUS: "這一桌尾墩以同花獲勝，另加 {bonus} 分。",
  WHEEL_LOWEST: "A-2-3-4-5 是最小的順子。",
  WHEEL_SECOND: "A-2-3-4-5 是第二大的順子。",
};

const CHINESE_ARGUMENTS: Record<string, string> = {
  clubs: "梅花",
  diamonds: "方塊",
  hearts: "紅心",
  spades: "黑桃",
  "high card": "烏龍",
  "one pair": "一對",
  "two pair": "兩對",
  "three of a kind": "三條",
  "a straight": "順子",
  "a flush": "同花",
  "a full house": "葫蘆",
  "four of a kind": "鐵支",
  "a straight flush": "同花順",
};

/** In the player's language, with "Th" written as "10♥". An unknown tip keeps its English. */
export function tipText(tip: Pick<Tip, "code" | "text" | "arguments">, language: Language): string {
  const template = language === "en" ? undefined : CHINESE[tip.code];
  const text = template?.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = tip.arguments[name] ?? "";
    return CHINESE_ARGUMENTS[value] ?? value;
  });
  const cards = tip.arguments.cards ?? tip.arguments.card;
  const sentence = text ?? tip.text;
  return cards
    ? sentence.replace(/\b[2-9TJQKA][cdhs]\b/g, (id) =>
        cards.includes(id) ? cardSigns(parseCards(id)) : id,
      )
    : sentence;
}
