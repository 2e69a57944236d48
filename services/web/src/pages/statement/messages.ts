import { StatementLineKind } from "@proto/wallet_pb";
import { defineMessages } from "../../i18n";

const byKind = (names: Partial<Record<StatementLineKind, string>>) => names;

export const messages = defineMessages(
  {
    title: "Statement",
    lead: "Every chip that you have won, lost or been given.",
    total: "Your chips",
    available: "Free to play",
    atTables: "At tables",
    held: "Free again when you leave the table",
    after: (chips: string) => `Balance ${chips}`,
    kinds: byKind({
      [StatementLineKind.GRANT]: "Welcome chips",
      [StatementLineKind.VOIDED_HAND]: "Voided",
      [StatementLineKind.TOP_UP]: "Daily top-up",
      [StatementLineKind.ADJUSTMENT]: "Adjusted by the operator",
      [StatementLineKind.ANNULMENT]: "Correction for annulled hands",
      [StatementLineKind.PURCHASE]: "Purchase",
      [StatementLineKind.REVERSAL]: "Purchase refunded",
      [StatementLineKind.DEBT_PAYMENT]: "Paid towards a refund",
      [StatementLineKind.DAILY_REWARD]: "Daily reward",
      [StatementLineKind.ENTRY_FEE]: "Tournament entry fee",
      [StatementLineKind.ENTRY_REFUND]: "Entry fee refunded",
      [StatementLineKind.PRIZE]: "Tournament prize",
    }),
    day: (day: number) => `Day ${day}`,
    owed: (chips: string) => `Owed ${chips}`,
    youOwe: (chips: string) => `You owe ${chips} chips`,
    debtExplained:
      "A purchase was refunded after its chips were used. All chips that you get go to pay this first, and until then you can play only at practice tables.",
    annulled: "Annulled",
    nextTopUp: (time: string) => `If you run short, your next top-up can come from ${time}.`,
  },
  {
    title: "籌碼明細",
    lead: "你贏得、輸掉和獲贈的每一筆籌碼。",
    total: "籌碼總額",
    available: "可用",
    atTables: "在牌桌上",
    held: "離桌後即可使用",
    after: (chips) => `餘額 ${chips}`,
    kinds: {
      [StatementLineKind.GRANT]: "新手籌碼",
      [StatementLineKind.VOIDED_HAND]: "已作廢",
      [StatementLineKind.TOP_UP]: "每日補助",
      [StatementLineKind.ADJUSTMENT]: "管理員調整",
      [StatementLineKind.ANNULMENT]: "撤銷牌局的籌碼更正",
      [StatementLineKind.PURCHASE]: "購買籌碼",
      [StatementLineKind.REVERSAL]: "購買已退款",
      [StatementLineKind.DEBT_PAYMENT]: "償還退款籌碼",
      [StatementLineKind.DAILY_REWARD]: "每日獎勵",
      [StatementLineKind.ENTRY_FEE]: "錦標賽報名費",
      [StatementLineKind.ENTRY_REFUND]: "退還報名費",
      [StatementLineKind.PRIZE]: "錦標賽獎金",
    },
    day: (day) => `第 ${day} 天`,
    owed: (chips) => `尚欠 ${chips}`,
    youOwe: (chips) => `你尚欠 ${chips} 籌碼`,
    debtExplained:
      "有一筆購買在籌碼用掉後退款。之後得到的籌碼會先用來償還，還清前只能在練習桌遊玩。",
    annulled: "已撤銷",
    nextTopUp: (time) => `若籌碼不足，下一次補助最快在 ${time} 發放。`,
  },
);
