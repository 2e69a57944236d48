import type { HandResult } from "@proto/hand_pb";
import type { Client } from "../../connection";
import type { Batch } from "../parts/Paged";

const PAGE_SIZE = 20;

/** How far one game's hands have been read. */
export interface Shelf {
  game: string;
  unread: HandResult[];
  /** Absent once the server has no more. */
  pageToken?: string;
}

type Lister = Pick<Client["history"], "listHands">;

export function shelvesOf(games: string[]): Shelf[] {
  return games.map((game) => ({ game, unread: [], pageToken: "" }));
}

async function filled(history: Lister, { game, unread, pageToken }: Shelf): Promise<Shelf> {
  while (unread.length < PAGE_SIZE && pageToken !== undefined) {
    const page = await history.listHands({ game, pageToken, pageSize: PAGE_SIZE });
    unread = [...unread, ...page.hands];
    pageToken = page.nextPageToken || undefined;
  }
  return { game, unread, pageToken };
}

/** The next hands of several games, newest first. The server lists one game at a time. */
export async function nextHands(
  history: Lister,
  shelves: Shelf[],
): Promise<Batch<HandResult, Shelf[]>> {
  const full = await Promise.all(shelves.map((shelf) => filled(history, shelf)));
  const items = full
    .flatMap((shelf) => shelf.unread)
    .sort((a, b) => Number(b.endedAtMs - a.endedAtMs))
    .slice(0, PAGE_SIZE);
  const left = full
    .map((shelf) => ({ ...shelf, unread: shelf.unread.filter((hand) => !items.includes(hand)) }))
    .filter(({ unread, pageToken }) => unread.length > 0 || pageToken !== undefined);
  return { items, next: left.length ? left : undefined };
}

export async function hostedGames(client: Client): Promise<string[]> {
  return (await client.lobby.listGames({})).games.map((game) => game.id);
}
