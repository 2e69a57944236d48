import { cardId } from "../../games/cards";
import { ROW_NAMES, rowTotal } from "../../games/thirteen/rows";
import { signed } from "../../i18n/chips";
import { highestFirst } from "../record/cards";
import { dealtTo } from "../record/record";
import { seatsOf, type Frame, type Group, type Script } from "./frames";

const ROW_SPANS = { front: [0, 3], middle: [3, 8], back: [8, 13] } as const;

export function* thirteen({ hand, record, name, t, words }: Script): Iterable<Frame> {
  const explained = hand.explanation?.game.case === "thirteen" && hand.explanation.game.value;
  const seats = seatsOf(record).map((seat): Group[] => [
    { cards: highestFirst(dealtTo(record, seat)) },
  ]);
  const places = () => seats.map((groups) => ({ groups }));

  yield { caption: t.dealt, places: places() };
  for (const { seat, cards } of record.moves) {
    seats[seat] = ROW_NAMES.map((row) => {
      const made = explained && explained.arrangements[seat]?.[row];
      return made
        ? { cards: made.cards.map(cardId), label: words.poker(made.category) }
        : { cards: cards.slice(...ROW_SPANS[row]), label: t.rows[row] };
    });
    yield { caption: t.setsRows(name(seat)), actor: seat, places: places() };
  }
  if (!explained) return;

  for (const [index, row] of ROW_NAMES.entries()) {
    yield {
      caption: t.compares(t.rows[row]),
      places: seats.map((groups, seat) => ({
        groups: groups.map((group, each) =>
          each === index
            ? { ...group, lit: group.cards.filter((card) => card !== undefined) }
            : group,
        ),
        note: `${t.rows[row]} ${signed(rowTotal(explained, row, seat))}`,
      })),
    };
  }
  for (const { seat, otherSeat, shooterSeat: actor } of explained.comparisons) {
    if (actor === undefined) continue;
    const caption = t.shoots(name(actor), name(actor === seat ? otherSeat : seat));
    yield { caption, actor, places: places() };
  }
  const actor = explained.homeRunSeat;
  if (actor !== undefined) yield { caption: t.homeRun(name(actor)), actor, places: places() };
}
