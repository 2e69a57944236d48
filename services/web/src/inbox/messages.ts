import { defineMessages } from "../i18n";

export const messages = defineMessages(
  {
    inbox: "Inbox",
    withUnread: (count: number) => `Inbox, ${count} unread`,
    empty: "Nothing is waiting for you. Invitations and news will appear here.",
    dismiss: "Dismiss",
    invitesYou: (name: string, game: string, terms: string) =>
      `${name} invites you to play ${game}${terms && ` (${terms})`}.`,
    goToTable: "Go to the table",
  },
  {
    inbox: "收件匣",
    withUnread: (count) => `收件匣，${count} 則未讀`,
    empty: "目前沒有新消息。邀請和通知會顯示在這裡。",
    dismiss: "移除",
    invitesYou: (name, game, terms) => `${name} 邀請你玩${game}${terms && `（${terms}）`}。`,
    goToTable: "前往牌桌",
  },
);
