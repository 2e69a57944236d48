/** Addresses hold ids only: never the key, and never a search, which may be an email address. */

import { useSyncExternalStore } from "react";

const to = (...parts: string[]) => `#/${parts.filter(Boolean).map(encodeURIComponent).join("/")}`;

export const routes = {
  room: to("room"),
  players: to("players"),
  notices: to("notices"),
  reports: to("reports"),
  tournaments: to("tournaments"),
  tournament: (tournamentId: string) => to("tournaments", tournamentId),
  player: (playerId: string, tab = "") => to("players", playerId, tab),
  hand: (handId: string, game = "") => to("hands", handId, game),
};

function subscribe(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/** The parts of the present address, such as ["players", "p1", "hands"]. */
export function useRoute(): string[] {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  try {
    return hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}
