/** Players, hands and chips, as every page shows them. Players' text is always inside `<bdi>`. */

import type { Profile } from "@proto/profile_pb";
import type { ReactNode } from "react";
import { signedChips } from "../../i18n/chips";
import { useApi } from "../api/api";
import { routes } from "./routes";

export const nameOf = (profile?: Profile) =>
  profile?.deleted ? "Deleted player" : (profile?.displayName ?? "");

/** Give `playerId` too where the profile may be unknown. */
export function PlayerLink({ profile, playerId }: { profile?: Profile; playerId?: string }) {
  const id = playerId ?? profile?.playerId ?? "";
  const name = <bdi>{nameOf(profile) || id}</bdi>;
  const mayOpen = useApi().can("getPlayer");
  if (profile?.bot) return <span className="faint">{name} (bot)</span>;
  return mayOpen ? <a href={routes.player(id)}>{name}</a> : name;
}

interface HandLinkProps {
  /** Without it, the server looks in every game. */
  game?: string;
  handId: string;
  children: ReactNode;
}

export function HandLink({ game, handId, children }: HandLinkProps) {
  const mayOpen = useApi().can("fetchReplay");
  return mayOpen ? <a href={routes.hand(handId, game)}>{children}</a> : children;
}

export function TournamentLink({ id, children }: { id: string; children: ReactNode }) {
  const mayOpen = useApi().can("inspectTournament");
  return mayOpen ? <a href={routes.tournament(id)}>{children}</a> : children;
}

export function Change({ cents }: { cents: bigint }) {
  return <span className={cents > 0 ? "good" : cents < 0 ? "bad" : ""}>{signedChips(cents)}</span>;
}
