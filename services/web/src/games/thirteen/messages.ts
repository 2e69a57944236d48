import { defineMessages } from "../../i18n";

export const messages = defineMessages(
  {
    rows: { front: "Front", middle: "Middle", back: "Back" },
    fill: (row: string) => `Tap or drag cards into the ${row.toLowerCase()} row`,
    fillRow: (row: string) => `Fill the ${row.toLowerCase()} row`,
    foul: (row: string, other: string) =>
      `Foul: your ${row.toLowerCase()} beats your ${other.toLowerCase()}`,
    ready: "Ready. Drag one card onto another to swap them",
    set: "Set",
    clear: "Clear",
    suggestions: "Suggested arrangements",
    arranging: "Arranging…",
    done: "Ready",
    shoots: (name: string, other: string) => `${name} shoots ${other}`,
    homeRun: (name: string) => `Home run! ${name}`,
    shot: "shot +3",
    doubled: "home run ×2",
    skip: "Skip",
  },
  {
    rows: { front: "頭墩", middle: "中墩", back: "尾墩" },
    fill: (row) => `點一下或拖曳，把牌放進${row}`,
    fillRow: (row) => `改排${row}`,
    foul: (row, other) => `相公了：${row}比${other}大`,
    ready: "排好了。把牌拖到另一張上可以交換",
    set: "確定",
    clear: "重排",
    suggestions: "建議排法",
    arranging: "理牌中…",
    done: "已排好",
    shoots: (name, other) => `${name} 打槍 ${other}`,
    homeRun: (name) => `全壘打！${name}`,
    shot: "打槍 +3",
    doubled: "全壘打 ×2",
    skip: "跳過",
  },
);
