import { cardId } from "../../games/cards";
import { chips } from "../../i18n/chips";
import type { Code } from "../record/cards";
import { dealtTo, type RecordedMove } from "../record/record";
import { seatsOf, type Frame, type Script } from "./frames";

const SHOWING_ROUND = 3;
const LAST_ROUND = 4;

type MaybeCard = Code | undefined;

interface Player {
  /** In the order of the deal. */
  dealt: MaybeCard[];
  /** The card that was turned up at the showdown. */
  last: MaybeCard;
  down: MaybeCard[];
  up: MaybeCard[];
  stackCents: number;
  betCents: number;
  acted: boolean;
  folded: boolean;
}

/** While the deck is withheld, only the cards that came face up are known. */
function sit({ hand, record }: Script, seat: number): Player {
  const view = hand.finalView?.game;
  const shown = view?.case === "osphe" ? view.value.seats[seat]?.faceUpCards : undefined;
  const [second, third, , fifth, last] = (shown ?? []).map(cardId);
  const dealt = record.deck ? dealtTo(record, seat) : [undefined, second, third, undefined, fifth];
  const stackCents = (record.stacksCents[seat] ?? 0) - record.stakeCents;
  const [down, up] = [[dealt[0]], [dealt[1]]];
  return { dealt, last, down, up, stackCents, betCents: 0, acted: false, folded: false };
}

class Table {
  readonly #players: Player[];
  #potCents: number;

  constructor(private readonly script: Script) {
    this.#players = seatsOf(script.record).map((seat) => sit(script, seat));
    this.#potCents = script.record.stakeCents * script.record.seats;
  }

  get unfolded(): Player[] {
    return this.#players.filter((player) => !player.folded);
  }

  get #highestCents(): number {
    return Math.max(...this.#players.map((player) => player.betCents));
  }

  /** A record doesn't mark the end of a round, so this repeats the rule for it. */
  get someoneIsToBet(): boolean {
    const able = this.unfolded.filter((player) => player.stackCents > 0);
    return able.some(
      (player) => player.betCents < this.#highestCents || (!player.acted && able.length > 1),
    );
  }

  frame(caption: string, actor?: number, lit: Code[] = []): Frame {
    const { t } = this.script;
    const places = this.#players.map(({ down, up, folded, stackCents, betCents }) => ({
      groups: [
        { cards: down, label: t.faceDown },
        { cards: up, label: t.faceUp, lit },
      ],
      note: folded ? t.folded : t.stackAndBet(chips(stackCents), betCents ? chips(betCents) : ""),
      folded,
    }));
    return { caption, actor, places, potCents: this.#potCents };
  }

  bet({ seat, verb, cents }: RecordedMove): Frame {
    const { t, name } = this.script;
    const player = this.#players[seat]!;
    const highestCents = this.#highestCents;
    const allCents = player.betCents + player.stackCents;
    const totals: Record<string, number> = { call: highestCents, raise: cents, all_in: allCents };
    const addedCents = Math.min(totals[verb] ?? player.betCents, allCents) - player.betCents;
    player.stackCents -= addedCents;
    player.betCents += addedCents;
    player.acted = true;
    player.folded = verb === "fold";
    this.#potCents += addedCents;

    const [who, total] = [name(seat), chips(player.betCents)];
    if (player.folded) return this.frame(t.folds(who), seat);
    if (!addedCents) return this.frame(t.checks(who), seat);
    if (!player.stackCents) return this.frame(t.goesAllIn(who, total), seat);
    if (verb === "call") return this.frame(t.calls(who, chips(addedCents)), seat);
    return this.frame((highestCents ? t.raises : t.bets)(who, total), seat);
  }

  deal(round: number): Frame {
    const side = round === SHOWING_ROUND ? "down" : "up";
    this.#closeRound();
    for (const player of this.unfolded) player[side] = [...player[side], player.dealt[round]];
    return this.frame(this.script.t.round(round, side === "down"));
  }

  show({ seat, cards }: RecordedMove): Frame {
    const { t, name } = this.script;
    const player = this.#players[seat]!;
    player.down = [player.down.find((card) => card !== cards[0])];
    player.up = [...player.up, ...cards];
    return this.frame(t.shows(name(seat), t.cards(cards)), seat, cards);
  }

  showdown(): Frame {
    const { hand, t, words } = this.script;
    this.#closeRound();
    for (const player of this.unfolded) {
      player.up = [...player.up, player.down[0] ?? player.last];
      player.down = [];
    }
    const frame = this.frame(t.showdown);
    const explained = hand.explanation?.game;
    frame.places.forEach(({ groups: [, up] }, seat) => {
      const made = explained?.case === "osphe" && explained.value.seats[seat]?.hand;
      if (made && up) up.label = words.poker(made.category);
    });
    return frame;
  }

  #closeRound(): void {
    for (const player of this.#players) Object.assign(player, { betCents: 0, acted: false });
  }
}

export function* osphe(script: Script): Iterable<Frame> {
  const { record, t } = script;
  const table = new Table(script);
  const moves = [...record.moves];
  yield table.frame(t.antes(chips(record.stakeCents)));
  for (let round = 1; round <= LAST_ROUND; round++) {
    if (round > 1) yield table.deal(round);
    const toShow = round === SHOWING_ROUND ? table.unfolded.length : 0;
    for (let shown = 0; shown < toShow || table.someoneIsToBet; shown++) {
      const move = moves.shift();
      if (!move) return; // the hand was voided here
      yield move.verb === "show" ? table.show(move) : table.bet(move);
    }
    if (table.unfolded.length === 1) return;
  }
  yield table.showdown();
}
