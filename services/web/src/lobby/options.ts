import { defineMessages } from "../i18n";

type Words = Record<string, [name: string, values?: Record<string, string>]>;

/** An option or a value that is newer than this app shows as the server names it. */
function wording(flags: Record<string, string>, options: Words) {
  return {
    name: (name: string) => options[name]?.[0] ?? name,
    value: (name: string, value: string) => options[name]?.[1]?.[value] ?? flags[value] ?? value,
  };
}

const SUITS = { dchs: "♦ ♣ ♥ ♠", cdhs: "♣ ♦ ♥ ♠" };
const OPENING_CARDS = { "2c": "2♣", "2s": "2♠" };

/** The house rules of all the games. */
export const optionWords = defineMessages(
  wording(
    { true: "Yes", false: "No" },
    {
      lead: ["First lead", { winner: "The last winner", lowest_card: "The lowest card" }],
      suits: ["Suits, lowest first", SUITS],
      pass_locks: ["A pass lasts until the next lead"],
      bombs: ["Fours and straight flushes are bombs"],
      penalty: [
        "Ten or more cards left",
        { double_payment: "Pay double", double_count: "Count double" },
      ],
      exposure: [
        "Exposing",
        { free: "Players choose", all_but_sheep: "All but the sheep", all: "Always all four" },
      ],
      grand_slam: ["Grand slam"],
      opening_card: ["Opening card", OPENING_CARDS],
      suit_breaks_ties: ["Suits break ties"],
      bonuses: ["Bonuses", { standard: "Standard", customary: "Customary" }],
      wheel: ["A-2-3-4-5", { lowest: "Lowest straight", second: "Second highest straight" }],
      home_run: ["Home run", { shoot_all: "Shoot all three", back_row: "Win every back row" }],
      back_flush_bonus: ["Bonus for a flush in the back"],
    },
  ),
  wording(
    { true: "是", false: "否" },
    {
      lead: ["誰先出", { winner: "上一局贏家", lowest_card: "最小的牌" }],
      suits: ["花色由小到大", SUITS],
      pass_locks: ["過了就要等下一輪"],
      bombs: ["鐵支、同花順可以壓任何牌型"],
      penalty: ["剩十張以上", { double_payment: "賠雙倍", double_count: "張數加倍" }],
      exposure: ["亮牌", { free: "自由亮牌", all_but_sheep: "除了羊都亮", all: "四張全亮" }],
      grand_slam: ["大滿貫"],
      opening_card: ["開局首張", OPENING_CARDS],
      suit_breaks_ties: ["同點比花色"],
      bonuses: ["特殊牌型加分", { standard: "標準", customary: "傳統" }],
      wheel: ["A-2-3-4-5", { lowest: "最小的順子", second: "第二大的順子" }],
      home_run: ["全壘打", { shoot_all: "打槍三家", back_row: "尾墩贏三家" }],
      back_flush_bonus: ["尾墩同花加分"],
    },
  ),
);
