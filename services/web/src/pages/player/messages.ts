import { defineMessages } from "../../i18n";

type Course = Record<"first" | "since" | "last" | "lowest" | "highest", string>;

export const messages = defineMessages(
  {
    title: "Player",
    lead: "Hands at public tables",
    toRankings: "See the rankings",
    noPage: "This player has no public page.",
    noHands: "No hands at public tables yet.",
    disqualified: "Disqualified",
    calledOff: "Called off",
    hands: "Hands",
    wins: "Won",
    bestStreak: "Best streak",
    bestPoints: "Best points",
    bestWin: "Biggest win",
    rating: "Rating",
    when: "When",
    figures: "Show the figures",
    chartSummary: ({ first, since, last, lowest, highest }: Course) =>
      `Rating chart: from ${first} on ${since} to ${last} now. Lowest ${lowest}, highest ${highest}.`,
  },
  {
    title: "玩家",
    lead: "公開牌桌的戰績",
    toRankings: "查看排行榜",
    noPage: "這位玩家沒有公開頁面。",
    noHands: "還沒在公開牌桌打過牌。",
    disqualified: "取消資格",
    calledOff: "比賽取消",
    hands: "局數",
    wins: "勝局",
    bestStreak: "最長連勝",
    bestPoints: "單局最高得分",
    bestWin: "單局最多贏得",
    rating: "等級分",
    when: "時間",
    figures: "顯示數據",
    chartSummary: ({ first, since, last, lowest, highest }) =>
      `等級分走勢圖：${since}為 ${first}，目前為 ${last}；最低 ${lowest}，最高 ${highest}。`,
  },
);
