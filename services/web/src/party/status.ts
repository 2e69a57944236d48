import type { Party } from "@proto/party_pb";
import { useGameName } from "../catalog/catalog";
import { useLanguage, useMessages } from "../i18n";
import { messages as lobbyMessages } from "../lobby/messages";
import { nameOf } from "../table/names";
import { useProfile } from "../ui/client";
import { messages } from "./messages";

interface Status {
  text: string;
  /** Another member waits for this player to agree. */
  asksMe: boolean;
}

/** Where the party stands, in a sentence. */
export function useStatus({ members, search }: Party): Status {
  const t = useMessages(messages);
  const lobby = useMessages(lobbyMessages);
  const language = useLanguage();
  const gameName = useGameName();
  const { playerId } = useProfile();
  const names = (some: typeof members) =>
    new Intl.ListFormat(language).format(some.map(({ player }) => nameOf(player, language)));
  if (!search) return { text: names(members), asksMe: false };
  const game = gameName(search.game);
  const awaited = members.filter(({ ready }) => !ready);
  if (awaited.some(({ player }) => player?.playerId === playerId)) {
    const first = members.find(({ ready }) => ready)?.player;
    return { text: t.wantsToPlay(nameOf(first, language), game), asksMe: true };
  }
  const text = awaited.length ? t.waitingFor(names(awaited)) : lobby.finding(game);
  return { text, asksMe: false };
}
