import { signed } from "../../i18n/chips";
import { armOf, type Game } from "../game";
import { messages } from "./messages";
import { REVEAL_MS, SeatRows } from "./Reveal";
import { ROW_NAMES, rowPoints } from "./rows";
import { Table } from "./Table";

const payments: Game["payments"] = (result, { language }) => {
  const t = messages[language];
  return (armOf(result.explanation, "thirteen")?.comparisons ?? []).map((comparison) => {
    const { seat, otherSeat, cents } = comparison;
    const [from, to] = cents < 0 ? [seat, otherSeat] : [otherSeat, seat];
    const reasons = [
      ...ROW_NAMES.map((name) => `${t.rows[name]} ${signed(rowPoints(comparison[name], to))}`),
      comparison.shooterSeat !== undefined && t.shot,
      comparison.doubled && t.doubled,
    ];
    return {
      from,
      to,
      cents: cents < 0 ? -cents : cents,
      why: reasons.filter(Boolean).join(" · "),
    };
  });
};

export const thirteen: Game = {
  Table,
  Outcome: ({ result, seat }) => (
    <SeatRows explanation={armOf(result.explanation, "thirteen")} seat={seat} />
  ),
  payments,
  revealMs: REVEAL_MS,
};
