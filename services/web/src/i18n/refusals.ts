import type { Reason } from "@proto/errors_pb";
import { useCallback } from "react";
import { defineMessages, useMessages, type Language } from ".";
import { Refusal } from "cardroom-sdk";
import { chips } from "./chips";

type Facts = Record<string, string>;
type Text = string | ((facts: Facts) => string);
// Only the server API gives these, so no player sees them.
type ServerApiReason =
  | `${string}API_KEY${string}`
  | "SCOPE_MISSING"
  | "PURCHASE_REVERSED"
  | `CURSOR_${string}`
  | `WEBHOOK_${string}`;
// A reason that is added to errors.proto is a type error here until it has its words.
type Texts = Record<Exclude<keyof typeof Reason, "UNSPECIFIED" | ServerApiReason>, Text>;

const leastStack = (facts: Facts) => chips(Number(facts.least_stack_cents));
const waitMinutes = (facts: Facts) => Math.ceil(Number(facts.wait_ms) / 60_000);
const shortfall = (facts: Facts) => chips(Number(facts.shortfall_cents));

export const heldElsewhere = defineMessages(
  (chips: string) => `Other tables hold ${chips} of your chips until you leave them.`,
  (chips) => `你有 ${chips} 籌碼在其他牌桌上，離桌後才能使用。`,
);

const includesDebt = defineMessages(
  (chips: string) => `That includes ${chips} that you owe for a refunded purchase.`,
  (chips) => `其中 ${chips} 是退款後尚未償還的籌碼。`,
);

const owed = ({ debt_cents: cents }: Facts, language: Language) =>
  cents && includesDebt[language](chips(Number(cents)));

const held = ({ held_elsewhere_cents: cents }: Facts, language: Language) =>
  cents && heldElsewhere[language](chips(Number(cents)));

export const moment = (ms: string, language: Language) =>
  new Date(Number(ms)).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export const rewardPaused = defineMessages(
  (untilMs: string) =>
    `Your daily rewards are paused until ${moment(untilMs, "en")}, because this account seemed to lose chips on purpose.`,
  (untilMs) => `這個帳號疑似故意輸掉籌碼，每日獎勵暫停至 ${moment(untilMs, "zh-Hant")}。`,
);

const refusals = defineMessages<Texts>(
  {
    INVALID_ARGUMENT: ({ field }) =>
      field === "display_name"
        ? "That name can't be used. A name must be visible text on one line, may not pass for the room's staff or a bot, and may not have a word that this room blocks."
        : "That doesn't look right. Please check it and try again.",
    UNAUTHENTICATED: "We couldn't sign you in. Please reload the page.",
    TOKEN_EXPIRED: "Your sign-in ran out. Please try again.",
    SESSION_REVOKED: "This device has been signed out.",
    PERMISSION_DENIED: "You can't do that here.",
    NOT_FOUND: "We couldn't find that.",
    KEY_REUSED: "That was sent twice. Please try again.",
    UNAVAILABLE: "We can't reach the room just now. Your chips are safe.",
    OVERLOADED: ({ setting, limit }) =>
      setting === "max_hints_per_minute"
        ? `You have used this minute's hints (${limit}). Please ask again shortly.`
        : "The room is busy, or that was a little too quick. Please try again shortly.",
    LIMIT_REACHED: ({ limit }) => `You have reached the limit${limit ? ` of ${limit}` : ""}.`,
    UNSUPPORTED: "This room doesn't offer that.",
    INTERNAL: "Something went wrong on our side. Please try again.",
    ARCHIVE_DAMAGED: "This old record can't be read. Please tell the room's support.",
    BANNED: ({ ban_reason, ban_ends_at_ms }) => {
      const until = ban_ends_at_ms ? ` until ${moment(ban_ends_at_ms, "en")}` : "";
      return `This account has been suspended by the room's operator${until}${ban_reason ? `: ${ban_reason}` : "."}`;
    },
    MAINTENANCE: "The room is closing for maintenance. Hands under way will finish. Back soon!",
    TOO_SLOW: "Your connection was too slow. Please try again.",
    INSUFFICIENT_CHIPS: (facts) =>
      facts.shortfall_cents
        ? `You need ${shortfall(facts)} more chips for that. ${owed(facts, "en") ?? held(facts, "en") ?? "Practice tables are free."}`
        : "You don't have enough chips for that. Practice tables are free.",
    HOLD_RELEASED: "Your chips have already left this table. Please sit down again.",
    WRONG_HOLD: "We couldn't bring your chips to the table. Please sit down again.",
    UNBALANCED_HAND: "That hand could not be paid, so no chips moved.",
    FEE_REFUNDED: "Your entry didn't go through, and you paid nothing. Please enter again.",
    ESCROW_CLOSED: "This tournament is over, so you paid nothing.",
    ESCROW_MISMATCH: "This tournament's prizes could not be paid, so its fees are refunded.",
    REWARDS_OFF: "This room gives no daily reward.",
    REWARD_PAUSED: ({ until_ms = "" }) => rewardPaused.en(until_ms),
    UNKNOWN_GAME: "This room doesn't host that game.",
    TABLE_NOT_FOUND: "That table has closed, or needs an invitation.",
    TABLE_CLOSED: "This table has closed.",
    TABLE_FULL: "That table is full. You can still watch.",
    STACK_TOO_SMALL: (facts) =>
      facts.cause === "bots"
        ? `Bots play only against stacks of at least ${leastStack(facts)}.`
        : `You left this table a short while ago, so you must bring at least ${leastStack(facts)}.`,
    NOT_YOUR_HAND: "You can only have your own hands reviewed.",
    NO_COACH: "This game has no coach.",
    HAND_VOIDED: "A voided hand can't be reviewed.",
    TOO_MANY_REVIEWS: (facts) =>
      `You have used this hour's reviews (${facts.limit}). Please ask again in ${waitMinutes(facts)} min.`,
    NOT_SEATED: "Take a seat first.",
    BOTS_NOT_ALLOWED: "Bots don't play at this stake or level.",
    STALE_DECISION: "That turn has already passed.",
    NOT_OWNER: "Only the table's owner can do that.",
    NO_OWNER: "Only a private table has an owner.",
    REMOVED_FROM_TABLE: ({ player_id }) =>
      `The table's owner has removed ${player_id ? "that player" : "you"} from this table.`,
    TABLE_LOCKED: "The table's owner has locked it, so nobody else can join.",
    SPECTATORS_OFF: "The table's owner allows no spectators.",
    HINTS_OFF: "This table gives no hints. Try a practice table, or a private one with hints on.",
    SILENCED: ({ until_ms }) =>
      `The room's operator has silenced you${until_ms ? ` until ${moment(until_ms, "en")}` : ""}. You can't chat, change your name or use a photo.`,
    MALFORMED_MOVE: "That isn't a move in this game.",
    NO_SUCH_SEAT: "You aren't in this hand.",
    NOT_YOUR_TURN: "It isn't your turn.",
    HAND_OVER: "The hand is over.",
    WRONG_PHASE: "You can't do that at this point of the hand.",
    CARD_NOT_HELD: "You don't hold that card.",
    WRONG_CARD_COUNT: "That is the wrong number of cards.",
    OPENING_CARD_REQUIRED: "The first play must include the opening card.",
    FOUL: "That is a foul: a smaller hand beats the one behind it.",
    NO_NATURAL: "You hold no natural to declare.",
    NATURALS_NOT_PLAYED: "This table doesn't play naturals.",
    WRONG_KIND: "Answer with the same kind of hand, four of a kind or a straight flush.",
    NOT_A_COMBINATION: "Those cards don't make a combination.",
    PLAY_TOO_LOW: "That doesn't beat the play on the table.",
    MUST_LEAD: "It's your lead, so you can't pass.",
    NOT_EXPOSABLE: "Only the pig, the sheep, the transformer and the ace of hearts can be exposed.",
    MUST_FOLLOW_SUIT: "You must follow suit.",
    EXPOSED_CARD_TOO_EARLY: "An exposed card must sit out the first trick of its suit.",
    BET_TO_MATCH: "There is a bet to match, so you can't check.",
    NOTHING_TO_CALL: "There is nothing to call.",
    RAISE_TOO_SMALL: "That raise is too small.",
    RAISE_OVER_STACK: "That is more than your stack.",
    BETTING_NOT_REOPENED: "Nobody has made a full raise since your turn, so you can't raise.",
    NOBODY_TO_RAISE: "Nobody has the chips to answer a raise.",
    CARD_ALREADY_FACE_UP: "That card is already face up.",
    INVALID_BET: "That bet is outside the limits.",
    WRONG_CODE: ({ tries_left }) =>
      `That code isn't right.${tries_left ? ` Tries left: ${tries_left}.` : ""}`,
    CODE_EXPIRED: "That code has expired. Please ask for another.",
    EMAIL_IN_USE: "Another account has that address. Restore it, or use a different address.",
    EMAIL_NOT_LINKED: "No account has that address.",
    DEVICE_KEY_IN_USE: "This device was signed in to another account. Please try again.",
    RECOVERY_CODE_REQUIRED: "Make a recovery code first, so that you can come back.",
    MAIL_UNAVAILABLE: "This room doesn't send mail. Use a recovery code instead.",
    BAD_PICTURE: "That picture is too large, or isn't a PNG or JPEG.",
    LOOK_LOCKED: "You haven't unlocked that look yet.",
    REGION_LOCKED: ({ next_change_at_ms = "0" }) =>
      `You can't change your region again until ${moment(next_change_at_ms, "en")}.`,
    UNKNOWN_PROVIDER: "This room no longer offers that way to sign in.",
    BAD_ID_TOKEN: "We couldn't confirm that sign-in. Please try again.",
    ATTEMPT_EXPIRED: "That sign-in took too long, or was already used. Please start again.",
    PROVIDER_UNAVAILABLE: "That sign-in service isn't answering. Please try again later.",
    IDENTITY_IN_USE: "That sign-in already belongs to another player here.",
    PROVIDER_ALREADY_LINKED: "You have already linked a different account from that service.",
    LAST_WAY_IN: "That is your only way into this account. Add another one first.",
    GUESTS_OFF: "This room doesn't take guests. Please sign in.",
    PRACTICE_ONLY: "Guests can play at practice tables. Sign in to play for chips.",
    UNKNOWN_FRIEND_CODE: "Nobody has that friend code. Check it, or ask your friend for a new one.",
    OWN_FRIEND_CODE: "That is your own friend code. Give it to a friend instead.",
    FRIEND_REQUESTS_OFF: "That player isn't taking friend requests.",
    BLOCKED_BY_YOU: "You have blocked that player. Unblock them in your profile first.",
    NO_FRIEND_REQUEST: "That friend request is no longer waiting.",
    TOO_MANY_FRIENDS: ({ limit }) => `You can have up to ${limit} friends. Remove one first.`,
    THEIR_FRIENDS_FULL: ({ limit }) =>
      `That player already has ${limit} friends, the most allowed.`,
    TOO_MANY_FRIEND_REQUESTS: ({ limit }) =>
      `You can have up to ${limit} friend requests waiting. Cancel one first.`,
    THEIR_REQUESTS_FULL: "That player has too many friend requests to answer. Ask them to add you.",
    DAILY_FRIEND_REQUESTS: ({ limit }) =>
      `You can send up to ${limit} friend requests a day. Please try again tomorrow.`,
    NOT_FRIENDS: "That player isn't one of your friends.",
    TOURNAMENT_NOT_FOUND: "We couldn't find that tournament. Please check its link.",
    ENTRY_CLOSED: "This tournament takes no more entries.",
    TOURNAMENT_FULL: "This tournament is full.",
    TOURNAMENT_STARTED: "It is too late for that: the tournament has started.",
    TOURNAMENT_NOT_STARTED: "This tournament has not started.",
    TOURNAMENT_ENDED: "This tournament has ended.",
    NOT_ENTERED: "You have not entered this tournament.",
    DISQUALIFIED: "You have been disqualified from this tournament.",
    ALREADY_QUEUED: "You are already waiting for another table.",
    NO_MATCH: "Nobody else turned up. Try again, or play with bots.",
    PLAYER_ABSENT: "You were offline when your table was ready. Please try again.",
    UNKNOWN_QUEUE: "This room no longer offers those rules in quick play. Please choose again.",
    PARTY_NOT_FOUND: "That party has ended, or its invitation was withdrawn.",
    NOT_PARTY_LEADER: "Only the party's leader can do that.",
    PARTY_FULL: ({ limit }) => `A party can have ${limit} players, counting those invited.`,
    ALREADY_IN_PARTY: "You are in another party. Leave it first.",
    PARTY_TOO_SMALL: "Wait for a friend to join your party first.",
    PARTY_TOO_LARGE: ({ limit }) => `This game seats ${limit}, which is too few for your party.`,
    PARTY_TERMS_DIFFER: "Your party has just chosen a different game or stake.",
    PARTY_NOT_READY: "Not everyone in your party was ready in time.",
    PARTY_SEARCH_ENDED: "Somebody in your party left the queue, or couldn't be seated.",
    PARTY_CHANGED: "Somebody joined or left your party, so it has left the queue.",
    TOO_MANY_PARTY_INVITATIONS: (facts) =>
      `You have sent too many invitations. Please try again in ${waitMinutes(facts)} min.`,
    QUEUE_CHANGED: "Quick play's rules or stakes changed while you waited. Please choose again.",
  },
  {
    INVALID_ARGUMENT: ({ field }) =>
      field === "display_name"
        ? "無法使用這個暱稱。暱稱必須是一行看得見的文字，不能冒充管理員或電腦玩家，也不能包含牌館禁用的字詞。"
        : "內容似乎有誤，請檢查後再試。",
    UNAUTHENTICATED: "無法登入，請重新整理頁面。",
    TOKEN_EXPIRED: "登入已逾時，請再試一次。",
    SESSION_REVOKED: "這部裝置已登出。",
    PERMISSION_DENIED: "你無法在這裡這麼做。",
    NOT_FOUND: "找不到這項資料。",
    KEY_REUSED: "重複送出了，請再試一次。",
    UNAVAILABLE: "暫時連不上牌館，你的籌碼不受影響。",
    OVERLOADED: ({ setting, limit }) =>
      setting === "max_hints_per_minute"
        ? `每分鐘最多 ${limit} 次提示，請稍後再問。`
        : "牌館正忙，或是操作太快了，請稍後再試。",
    LIMIT_REACHED: ({ limit }) => `已達上限${limit ? `（${limit}）` : ""}。`,
    UNSUPPORTED: "這間牌館不提供這項功能。",
    INTERNAL: "我們這邊出了點問題，請再試一次。",
    ARCHIVE_DAMAGED: "這筆舊紀錄無法讀取，請聯絡客服。",
    BANNED: ({ ban_reason, ban_ends_at_ms }) => {
      const until = ban_ends_at_ms ? `至 ${moment(ban_ends_at_ms, "zh-Hant")}` : "";
      return `這個帳號已被管理員停權${until}${ban_reason ? `：${ban_reason}` : "。"}`;
    },
    MAINTENANCE: "牌館即將維護，進行中的牌局會照常打完，請稍後再來！",
    TOO_SLOW: "你的網路太慢了，請再試一次。",
    INSUFFICIENT_CHIPS: (facts) =>
      facts.shortfall_cents
        ? `還差 ${shortfall(facts)} 籌碼。${owed(facts, "zh-Hant") ?? held(facts, "zh-Hant") ?? "練習桌不需要籌碼。"}`
        : "籌碼不足。練習桌不需要籌碼。",
    HOLD_RELEASED: "你的籌碼已離開這張牌桌，請重新入座。",
    WRONG_HOLD: "籌碼沒能帶上牌桌，請重新入座。",
    UNBALANCED_HAND: "這一局無法結算，籌碼沒有變動。",
    FEE_REFUNDED: "報名沒有完成，也沒有扣款，請重新報名。",
    ESCROW_CLOSED: "這場錦標賽已經結束，沒有向你扣款。",
    ESCROW_MISMATCH: "這場錦標賽的獎金無法發放，報名費將全數退還。",
    REWARDS_OFF: "這間牌館沒有每日獎勵。",
    REWARD_PAUSED: ({ until_ms = "" }) => rewardPaused["zh-Hant"](until_ms),
    UNKNOWN_GAME: "這間牌館沒有這個遊戲。",
    TABLE_NOT_FOUND: "這張牌桌已關閉，或需要邀請才能進入。",
    TABLE_CLOSED: "這張牌桌已關閉。",
    TABLE_FULL: "這張牌桌已坐滿，你仍然可以觀戰。",
    STACK_TOO_SMALL: (facts) =>
      facts.cause === "bots"
        ? `與電腦同桌，桌上籌碼至少要有 ${leastStack(facts)}。`
        : `你不久前才離開這張牌桌，回來至少要帶 ${leastStack(facts)}。`,
    NOT_YOUR_HAND: "只能檢討自己打過的牌局。",
    NO_COACH: "這款遊戲沒有教練。",
    HAND_VOIDED: "作廢的牌局無法檢討。",
    TOO_MANY_REVIEWS: (facts) =>
      `每小時最多檢討 ${facts.limit} 局，請 ${waitMinutes(facts)} 分鐘後再試。`,
    NOT_SEATED: "請先入座。",
    BOTS_NOT_ALLOWED: "這個底注或難度不開放電腦玩家。",
    STALE_DECISION: "這一輪已經過了。",
    NOT_OWNER: "只有桌主可以這麼做。",
    NO_OWNER: "只有私人牌桌才有桌主。",
    REMOVED_FROM_TABLE: ({ player_id }) => `桌主已將${player_id ? "這位玩家" : "你"}請出這張牌桌。`,
    TABLE_LOCKED: "桌主已鎖定這張牌桌，其他人無法加入。",
    SPECTATORS_OFF: "桌主不開放旁觀。",
    HINTS_OFF: "這張牌桌不提供提示，請到練習桌或開啟提示的私人桌。",
    SILENCED: ({ until_ms }) =>
      `管理員已將你禁言${until_ms ? `至 ${moment(until_ms, "zh-Hant")}` : ""}，期間無法聊天、更改暱稱或使用照片。`,
    MALFORMED_MOVE: "這個遊戲沒有這種打法。",
    NO_SUCH_SEAT: "你不在這一局裡。",
    NOT_YOUR_TURN: "還沒輪到你。",
    HAND_OVER: "這一局已經結束。",
    WRONG_PHASE: "現在還不能這麼做。",
    CARD_NOT_HELD: "你手上沒有這張牌。",
    WRONG_CARD_COUNT: "張數不對。",
    OPENING_CARD_REQUIRED: "第一手必須包含起手牌。",
    FOUL: "倒水了：前面的墩不能比後面的大。",
    NO_NATURAL: "你沒有可以報到的牌型。",
    NATURALS_NOT_PLAYED: "這一桌不玩報到。",
    WRONG_KIND: "只能用相同牌型、鐵支或同花順來壓。",
    NOT_A_COMBINATION: "這些牌不成牌型。",
    PLAY_TOO_LOW: "壓不過桌上的牌。",
    MUST_LEAD: "輪到你先出，不能過。",
    NOT_EXPOSABLE: "只有豬、羊、變壓器和紅心 A 可以亮牌。",
    MUST_FOLLOW_SUIT: "必須跟出同花色的牌。",
    EXPOSED_CARD_TOO_EARLY: "亮過的牌不能在該花色的第一輪打出。",
    BET_TO_MATCH: "有人下注，不能過牌。",
    NOTHING_TO_CALL: "目前沒有注可以跟。",
    RAISE_TOO_SMALL: "加注太少了。",
    RAISE_OVER_STACK: "超過你桌上的籌碼了。",
    BETTING_NOT_REOPENED: "你行動後沒有人足額加注，所以不能再加。",
    NOBODY_TO_RAISE: "其他人已沒有籌碼可以跟注。",
    CARD_ALREADY_FACE_UP: "這張已經是明牌。",
    INVALID_BET: "下注金額超出限額。",
    WRONG_CODE: ({ tries_left }) =>
      `代碼不正確。${tries_left ? `還可以試 ${tries_left} 次。` : ""}`,
    CODE_EXPIRED: "代碼已失效，請重新索取。",
    EMAIL_IN_USE: "這個信箱屬於另一個帳號，請還原該帳號或改用其他信箱。",
    EMAIL_NOT_LINKED: "沒有帳號使用這個信箱。",
    DEVICE_KEY_IN_USE: "這部裝置先前登入了另一個帳號，請再試一次。",
    RECOVERY_CODE_REQUIRED: "請先建立復原碼，日後才能回到這個帳號。",
    MAIL_UNAVAILABLE: "這個牌館不寄送郵件，請改用復原碼。",
    BAD_PICTURE: "圖片太大，或不是 PNG、JPEG 格式。",
    LOOK_LOCKED: "你還沒解鎖這個樣式。",
    REGION_LOCKED: ({ next_change_at_ms = "0" }) =>
      `要到 ${moment(next_change_at_ms, "zh-Hant")} 才能再更改地區。`,
    UNKNOWN_PROVIDER: "這個牌館已不再提供這種登入方式。",
    BAD_ID_TOKEN: "無法確認這次登入，請再試一次。",
    ATTEMPT_EXPIRED: "這次登入已逾時或已使用過，請重新登入。",
    PROVIDER_UNAVAILABLE: "登入服務暫時沒有回應，請稍後再試。",
    IDENTITY_IN_USE: "這個登入帳號已連結到另一位玩家。",
    PROVIDER_ALREADY_LINKED: "你已經連結了這項服務的另一個帳號。",
    LAST_WAY_IN: "這是你登入這個帳號的唯一方式，請先新增另一種方式。",
    GUESTS_OFF: "這個牌館不開放訪客，請先登入。",
    PRACTICE_ONLY: "訪客只能玩練習桌，登入後即可用籌碼對局。",
    UNKNOWN_FRIEND_CODE: "沒有人使用這個好友代碼，請再檢查一次，或向朋友索取新的代碼。",
    OWN_FRIEND_CODE: "這是你自己的好友代碼，請把它交給朋友。",
    FRIEND_REQUESTS_OFF: "這位玩家目前不接收好友邀請。",
    BLOCKED_BY_YOU: "你已封鎖這位玩家，請先到個人資料解除封鎖。",
    NO_FRIEND_REQUEST: "這個好友邀請已經失效。",
    TOO_MANY_FRIENDS: ({ limit }) => `好友最多 ${limit} 位，請先移除一位。`,
    THEIR_FRIENDS_FULL: ({ limit }) => `這位玩家的好友已達上限 ${limit} 位。`,
    TOO_MANY_FRIEND_REQUESTS: ({ limit }) => `等待回覆的好友邀請最多 ${limit} 個，請先取消一個。`,
    THEIR_REQUESTS_FULL: "這位玩家有太多好友邀請還沒回覆，可以請對方加你。",
    DAILY_FRIEND_REQUESTS: ({ limit }) => `每天最多送出 ${limit} 個好友邀請，請明天再試。`,
    NOT_FRIENDS: "這位玩家不是你的好友。",
    TOURNAMENT_NOT_FOUND: "找不到這場比賽，請檢查連結。",
    ENTRY_CLOSED: "這場比賽已截止報名。",
    TOURNAMENT_FULL: "這場比賽已經額滿。",
    TOURNAMENT_STARTED: "比賽已經開始，來不及這麼做了。",
    TOURNAMENT_NOT_STARTED: "這場比賽還沒開始。",
    TOURNAMENT_ENDED: "這場比賽已經結束。",
    NOT_ENTERED: "你沒有報名這場比賽。",
    DISQUALIFIED: "你已被取消這場比賽的資格。",
    ALREADY_QUEUED: "你已經在等另一張牌桌了。",
    NO_MATCH: "沒有等到其他玩家，請再試一次，或和電腦對戰。",
    PLAYER_ABSENT: "牌桌準備好時你不在線上，請再試一次。",
    UNKNOWN_QUEUE: "快速配對已不再提供這種玩法，請重新選擇。",
    PARTY_NOT_FOUND: "這個隊伍已解散，或邀請已撤回。",
    NOT_PARTY_LEADER: "只有隊長可以這麼做。",
    PARTY_FULL: ({ limit }) => `一個隊伍最多 ${limit} 人，包含已邀請的人。`,
    ALREADY_IN_PARTY: "你已在另一個隊伍中，請先離開。",
    PARTY_TOO_SMALL: "請先等朋友加入隊伍。",
    PARTY_TOO_LARGE: ({ limit }) => `這個遊戲只有 ${limit} 個座位，坐不下你的隊伍。`,
    PARTY_TERMS_DIFFER: "你的隊伍剛選了別的遊戲或底注。",
    PARTY_NOT_READY: "有隊友沒有及時準備好。",
    PARTY_SEARCH_ENDED: "有隊友取消配對，或無法入座。",
    PARTY_CHANGED: "有人加入或離開隊伍，配對已取消。",
    TOO_MANY_PARTY_INVITATIONS: (facts) =>
      `你送出太多邀請了，請 ${waitMinutes(facts)} 分鐘後再試。`,
    QUEUE_CHANGED: "等待期間，快速配對的玩法或底注有變動，請重新選擇。",
  },
);

/** Puts whatever was thrown into the player's language. An unknown reason keeps its English. */
export function useRefusalText(): (error: unknown) => string {
  const texts: Record<string, Text> = useMessages(refusals);
  return useCallback(
    (error) => {
      const { reason, message, metadata } = Refusal.from(error);
      const text = texts[reason] ?? message;
      return typeof text === "string" ? text : text(metadata);
    },
    [texts],
  );
}
