import type { Profile } from "@proto/profile_pb";
import { useProfile } from "../../app/room";
import { Avatar } from "../../art";
import { useMessages } from "../../i18n";
import { terms } from "../../i18n/terms";
import { messages } from "./messages";

export function nameOf(profile: Profile | undefined, words: { deletedPlayer: string }): string {
  return profile?.deleted ? words.deletedPlayer : (profile?.displayName ?? "");
}

/** A picture and a name, marked if it is yours or a bot's. */
export function Player({ profile }: { profile?: Profile }) {
  const t = useMessages(messages);
  const words = useMessages(terms);
  const mine = profile?.playerId === useProfile().playerId;
  return (
    <span className="page-player">
      <Avatar profile={profile} />
      <bdi>{nameOf(profile, words)}</bdi>
      {mine && <small>{t.you}</small>}
      {profile?.bot && <small>{t.bot}</small>}
    </span>
  );
}
