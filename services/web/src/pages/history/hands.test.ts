import { create } from "@bufbuild/protobuf";
import { ListHandsResponseSchema } from "@proto/history_pb";
import { expect, test } from "vitest";
import { nextHands, shelvesOf, type Shelf } from "./hands";

const countdown = (from: number, count: number, step: number) =>
  Array.from({ length: count }, (_, index) => from - index * step);

const ENDED_AT: Record<string, number[]> = {
  big_two: countdown(1000, 45, 2),
  osphe: countdown(951, 30, 30),
  thirteen: [],
};

test("several games' hands come once each, newest first, however short the server's pages", async () => {
  const listHands = ({ game = "", pageToken = "" }) => {
    const [all, start] = [ENDED_AT[game]!, Number(pageToken)];
    const hands = all.slice(start, start + 7).map((ms) => ({ endedAtMs: BigInt(ms) }));
    const nextPageToken = start + 7 < all.length ? String(start + 7) : "";
    return Promise.resolve(create(ListHandsResponseSchema, { hands, nextPageToken }));
  };
  const listed = [];
  let shelves: Shelf[] | undefined = shelvesOf(Object.keys(ENDED_AT));
  while (shelves) {
    const batch = await nextHands({ listHands }, shelves);
    listed.push(...batch.items.map((hand) => Number(hand.endedAtMs)));
    shelves = batch.next;
  }
  expect(listed).toEqual(
    Object.values(ENDED_AT)
      .flat()
      .sort((a, b) => b - a),
  );
});
