import { readFileSync } from "node:fs";
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { HandResultSchema } from "@proto/hand_pb";
import { expect, test } from "vitest";
import { faceOf } from "../../games/cards";
import { terms } from "../../i18n/terms";
import { readRecord } from "../record/record";
import type { Frame } from "./frames";
import { messages } from "./messages";
import { tell } from "./tell";

interface Case {
  id: string;
  game: string;
  moves: string[];
  expect: { payouts?: number[]; points?: number[] };
}

// The rules' own cases: hands whose results the server's tests confirm.
const FINISHED = readFileSync(
  new URL("../../../../../tests/cases/named.jsonl", import.meta.url),
  "utf8",
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line) as Case)
  .filter((each) => each.expect.payouts);

const named = (id: string) => FINISHED.find((each) => each.id === id)!;
const cardsOf = (frame: Frame, seat: number) =>
  frame.places[seat]!.groups.map((group) => group.cards);

function framesOf(fields: object, hand: MessageInitShape<typeof HandResultSchema> = {}): Frame[] {
  return tell({
    hand: create(HandResultSchema, hand),
    record: readRecord(JSON.stringify(fields))!,
    name: (seat) => "ABCDEF".charAt(seat),
    t: messages.en,
    words: terms.en,
  });
}

test("every move of every game has its step, and no card is in two places", () => {
  expect(new Set(FINISHED.map((each) => each.game)).size).toBe(5);
  for (const each of FINISHED) {
    const frames = framesOf(each);
    const moves = frames.filter(
      ({ actor, caption }) => actor !== undefined && !/takes/.test(caption),
    );
    expect(
      moves.map((frame) => frame.actor),
      each.id,
    ).toEqual(each.moves.map((move) => parseInt(move)));
    for (const frame of frames) {
      const cards = frame.places.flatMap((_, seat) => cardsOf(frame, seat).flat()).filter(Boolean);
      expect(new Set(cards).size, each.id).toBe(cards.length);
    }
  }
});

test("a Big Two play is named", () => {
  const frames = FINISHED.filter(({ game }) => game === "big_two").flatMap((each) =>
    framesOf(each),
  );
  const plays = frames.map(({ caption }) => caption).filter((text) => /leads|plays/.test(text));
  expect(plays).toContainEqual(expect.stringContaining("(single)"));
  expect(plays.filter((text) => text.includes("()"))).toEqual([]);
});

test("in Gong Zhu whoever takes a trick leads the next, and sixteen cards are taken", () => {
  for (const each of FINISHED.filter(({ game }) => game === "gong_zhu")) {
    const frames = framesOf(each);
    const actors = (verb: string) =>
      frames.filter(({ caption }) => caption.includes(verb)).map((frame) => frame.actor);
    expect(actors("takes").slice(0, 12), each.id).toEqual(actors("leads").slice(1));
    expect([0, 1, 2, 3].flatMap((seat) => cardsOf(frames.at(-1)!, seat)[1])).toHaveLength(16);
  }
});

test("Osphe deals on when everyone is all in", () => {
  const frames = framesOf(named("osphe/all-in-seat-wins-the-main-pot"));
  expect(frames.slice(1, 6).map(({ caption, potCents }) => [caption, potCents])).toEqual([
    ["A is all in for 20.", 5000],
    ["B is all in for 60.", 11000],
    ["C calls 60.", 17000],
    ["Round 2: a card is dealt face up.", 17000],
    ["Round 3: a card is dealt face down.", 17000],
  ]);
  expect(cardsOf(frames.at(-1)!, 0)[1]!.toSorted()).toEqual(["2c", "5s", "9d", "Ac", "Ah"]);
});

test("while Osphe's deck is withheld, a card stays hidden until it was shown", () => {
  const whole = named("osphe/one-seat-with-chips-does-not-stall");
  const seats = ["Ah 9d 5s 2c Ac", "Kh 8d 4s 2d Kc"].map((cards) => ({
    faceUpCards: cards.split(" ").map(faceOf),
  }));
  const frames = framesOf(
    { ...whole, deck: undefined, reveal_at: "2030-01-01T00:00:00Z" },
    { finalView: { game: { case: "osphe", value: { seats } } } },
  );
  expect(cardsOf(frames[2]!, 0)).toEqual([
    [undefined, undefined],
    ["Ah", "9d"],
  ]);
  expect(cardsOf(frames.at(-3)!, 0)).toEqual([[undefined], ["Ah", "9d", "5s", "2c"]]);
  expect(frames.at(-1)).toEqual(framesOf(whole).at(-1));
});

test("a voided hand stops where its moves do, and one never dealt has no steps", () => {
  for (const each of FINISHED) {
    const voided = { ...each, voided: true, moves: each.moves.slice(0, 1) };
    expect(framesOf(voided).at(-1)!.caption).toBe(messages.en.voided);
    expect(framesOf({ ...voided, deck: undefined })).toEqual([]);
  }
  expect(framesOf({ ...FINISHED[0], game: "mahjong" })).toEqual([]);
});
