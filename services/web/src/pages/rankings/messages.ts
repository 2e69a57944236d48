import { BoardMeasure, BoardPeriod } from "@proto/leaderboard_pb";
import { defineMessages } from "../../i18n";

// A newer server may have a measure or a period that has no words here.
const byNumber = <T>(names: Record<number, T>) => names;

export const messages = defineMessages(
  {
    title: "Rankings",
    lead: "Hands at public tables count. Private and practice tables don't.",
    facets: { game: "Game", measure: "Ranked by", period: "Period" },
    allGames: "All games",
    measures: byNumber({
      [BoardMeasure.POINTS]: ["Points", "Points made above the table's average, hand by hand."],
      [BoardMeasure.CHIPS]: ["Chips", "Chips won, less chips lost."],
      [BoardMeasure.RATING]: ["Rating", "Skill against other people. Everyone starts at 1,000."],
      [BoardMeasure.SCORE]: ["Score", "Every ranked hand adds score, which unlocks card looks."],
    }),
    periods: byNumber({
      [BoardPeriod.ALL_TIME]: "All time",
      [BoardPeriod.THIS_WEEK]: "This week",
      [BoardPeriod.TODAY]: "Today",
    }),
    peopleOnly: "Without bots",
    view: "Show",
    views: { top: "Top", aroundMe: "Around me" },
    yourPlace: "Your place",
    place: (rank: number, players: number) =>
      `You are #${rank.toLocaleString("en")} of ${players.toLocaleString("en")}`,
    unranked: "You aren't on this board yet",
    startsAfresh: (time: string) => ` Starts afresh ${time}.`,
    empty: {
      top: "Nobody is on this board yet. One hand could put you first.",
      aroundMe: "Play a hand that counts for this board, and your neighbours will show here.",
    },
  },
  {
    title: "排行榜",
    lead: "只計算公開牌桌；私人桌和練習桌不列入。",
    facets: { game: "遊戲", measure: "排名依據", period: "期間" },
    allGames: "所有遊戲",
    measures: {
      [BoardMeasure.POINTS]: ["得分", "每局高出全桌平均的分數總和。"],
      [BoardMeasure.CHIPS]: ["籌碼", "贏得的籌碼減去輸掉的籌碼。"],
      [BoardMeasure.RATING]: ["等級分", "與真人對戰的實力，每人從 1,000 起算。"],
      [BoardMeasure.SCORE]: ["積分", "每打一局排名賽就會增加，可解鎖牌面樣式。"],
    },
    periods: {
      [BoardPeriod.ALL_TIME]: "總榜",
      [BoardPeriod.THIS_WEEK]: "本週",
      [BoardPeriod.TODAY]: "今日",
    },
    peopleOnly: "只計真人對局",
    view: "顯示",
    views: { top: "前段排名", aroundMe: "我的前後" },
    yourPlace: "你的名次",
    place: (rank, players) =>
      `你排第 ${rank.toLocaleString("en")} 名，共 ${players.toLocaleString("en")} 人`,
    unranked: "你還沒上榜",
    startsAfresh: (time) => `${time} 重新計算。`,
    empty: {
      top: "還沒有人上榜，打一局就可能是第一名。",
      aroundMe: "打一局列入這個榜的牌，就能看到排在你前後的玩家。",
    },
  },
);
