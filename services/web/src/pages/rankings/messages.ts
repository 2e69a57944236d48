import { BoardMeasure, BoardPeriod } from "@proto/leaderboard_pb";
import { defineMessages } from "../../i18n";
import { whole } from "../../i18n/chips";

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
      [BoardMeasure.CHIPS]: [
        "Chips",
        "Chips won, less chips lost. Wins from bots count up to a daily amount.",
      ],
      [BoardMeasure.RATING]: [
        "Rating",
        "Rises with what you win from other people, and more against strong ones. Everyone starts at 1,000.",
      ],
      [BoardMeasure.SCORE]: ["Score", "Every ranked hand adds score, which unlocks card looks."],
      [BoardMeasure.PRIZES]: [
        "Prizes",
        "Prizes won in tournaments, before entry fees. Private ones and those with bots don't count.",
      ],
    }),
    periods: byNumber({
      [BoardPeriod.ALL_TIME]: "All time",
      [BoardPeriod.THIS_SEASON]: "Season",
      [BoardPeriod.THIS_MONTH]: "Month",
      [BoardPeriod.THIS_WEEK]: "Week",
      [BoardPeriod.TODAY]: "Day",
    }),
    recent: {
      present: byNumber({
        [BoardPeriod.THIS_MONTH]: "This month",
        [BoardPeriod.THIS_WEEK]: "This week",
        [BoardPeriod.TODAY]: "Today",
      }),
      previous: byNumber({
        [BoardPeriod.THIS_MONTH]: "Last month",
        [BoardPeriod.THIS_WEEK]: "Last week",
        [BoardPeriod.TODAY]: "Yesterday",
      }),
    },
    when: "Dates",
    earlier: "Earlier",
    later: "Later",
    older: "List older ones…",
    final: "Final",
    states: {
      open: (end: string) => `Ends ${end}.`,
      closing: (end: string) => `Ended ${end}. Its last hands are still being counted.`,
      final: (end: string) => `Ended ${end}.`,
    },
    region: "Region",
    everywhere: "All regions",
    chooseRegion: "Choose your region",
    peopleOnly: "Without bots",
    view: "Show",
    views: { top: "Top", aroundMe: "Around me", friends: "Friends" },
    notOnBoard: "No hand that counts for this board",
    toFriendRecords: "Your record against each friend",
    addFriends: "Add friends",
    yourPlace: "Your place",
    place: (rank: number, players: number) => `You are #${whole(rank)} of ${whole(players)}`,
    finalPlace: (rank: number, players: number) =>
      `You finished #${whole(rank)} of ${whole(players)}`,
    regionPlace: (rank: number, region: string) => `#${whole(rank)} in ${region}`,
    globalPlace: (rank: number) => `#${whole(rank)} overall`,
    yourPage: "Your page",
    unranked: "You aren't on this board yet",
    wasUnranked: "You weren't on this board",
    provisional: "Provisional",
    provisionalRatings: "Provisional ratings",
    whyProvisional:
      "A rating is provisional until it rests on enough hands against enough different people, not counting new accounts. Until then it ranks below every established rating.",
    heldBack: (amount: string, measure: string) => `${amount} ${measure.toLowerCase()} held back`,
    whyHeldBack:
      "You won this from new accounts, beyond what counts in one day. It joins the boards once those accounts have a history of their own. Your balance is not affected.",
    banned: "The room's operator has taken you off the boards",
    banReason: "Reason: ",
    bannedUntil: (time: string) => `You can still play, and you return to the boards on ${time}.`,
    bannedForNow: "You can still play. If the ban is lifted, your results return to the boards.",
    empty: {
      prizes: "Win a prize in a tournament to be on this board.",
      past: "Nobody was on this board.",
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
      [BoardMeasure.CHIPS]: [
        "籌碼",
        "贏得的籌碼減去輸掉的籌碼；從電腦玩家贏得的部分每日有計入上限。",
      ],
      [BoardMeasure.RATING]: [
        "等級分",
        "依每局從真人對手贏得多少、對手有多強來計算，每人從 1,000 起算。",
      ],
      [BoardMeasure.SCORE]: ["積分", "每打一局排名賽就會增加，可解鎖牌面樣式。"],
      [BoardMeasure.PRIZES]: [
        "獎金",
        "錦標賽贏得的獎金，不扣報名費；私人比賽和有電腦玩家的比賽不列入。",
      ],
    },
    periods: {
      [BoardPeriod.ALL_TIME]: "總榜",
      [BoardPeriod.THIS_SEASON]: "賽季",
      [BoardPeriod.THIS_MONTH]: "月榜",
      [BoardPeriod.THIS_WEEK]: "週榜",
      [BoardPeriod.TODAY]: "日榜",
    },
    recent: {
      present: {
        [BoardPeriod.THIS_MONTH]: "本月",
        [BoardPeriod.THIS_WEEK]: "本週",
        [BoardPeriod.TODAY]: "今天",
      },
      previous: {
        [BoardPeriod.THIS_MONTH]: "上個月",
        [BoardPeriod.THIS_WEEK]: "上週",
        [BoardPeriod.TODAY]: "昨天",
      },
    },
    when: "日期",
    earlier: "上一期",
    later: "下一期",
    older: "列出更早的…",
    final: "最終名次",
    states: {
      open: (end) => `${end} 截止。`,
      closing: (end) => `已於 ${end} 截止，最後幾局還在結算。`,
      final: (end) => `已於 ${end} 截止。`,
    },
    region: "地區",
    everywhere: "所有地區",
    chooseRegion: "選擇你的地區",
    peopleOnly: "只計真人對局",
    view: "顯示",
    views: { top: "前段排名", aroundMe: "我的前後", friends: "好友" },
    notOnBoard: "沒有列入這個榜的牌局",
    toFriendRecords: "你和每位好友的對戰紀錄",
    addFriends: "加好友",
    yourPlace: "你的名次",
    place: (rank, players) => `你排第 ${whole(rank)} 名，共 ${whole(players)} 人`,
    finalPlace: (rank, players) => `你獲得第 ${whole(rank)} 名，共 ${whole(players)} 人`,
    regionPlace: (rank, region) => `${region}第 ${whole(rank)} 名`,
    globalPlace: (rank) => `總排名第 ${whole(rank)}`,
    yourPage: "你的戰績頁",
    unranked: "你還沒上榜",
    wasUnranked: "你這一期沒有上榜",
    provisional: "暫定",
    provisionalRatings: "暫定等級分",
    whyProvisional:
      "要和夠多不同的對手（新帳號不算）打滿足夠的局數，等級分才會轉為正式；在那之前，名次排在所有正式等級分之後。",
    heldBack: (amount, measure) => `有 ${amount} ${measure}暫不計入`,
    whyHeldBack:
      "這是你從新帳號贏得、超過每日計入上限的部分。等那些帳號累積了自己的對局紀錄，就會計入排行榜。你的籌碼餘額不受影響。",
    banned: "管理員已將你移出排行榜",
    banReason: "原因：",
    bannedUntil: (time) => `你仍然可以打牌，${time} 會重回排行榜。`,
    bannedForNow: "你仍然可以打牌。處分解除後，你的成績會回到排行榜上。",
    empty: {
      prizes: "在錦標賽贏得獎金就能上榜。",
      past: "這一期沒有人上榜。",
      top: "還沒有人上榜，打一局就可能是第一名。",
      aroundMe: "打一局列入這個榜的牌，就能看到排在你前後的玩家。",
    },
  },
);
