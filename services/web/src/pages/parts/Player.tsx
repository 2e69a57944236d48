import type { Profile } from "@proto/profile_pb";
import { useProfile } from "../../app/room";
import { Avatar } from "../../art";
import { useMessages } from "../../i18n";
import { terms } from "../../i18n/terms";
import { messages } from "./messages";

/** A picture and a name, marked if it is yours or a bot's. */
export function Player({ profile }: { profile?: Profile }) {
  const t = useMessages(messages);
  const words = useMessages(terms);
  const mine = profile?.playerId === useProfile().playerId;
  return (
    <span className="page-player">
      <Avatar profile={profile} />
      <bdi>{profile?.deleted ? words.deletedPlayer : profile?.displayName}</bdi>
      {mine && <small>{t.you}</small>}
      {profile?.bot && <small>{t.bot}</small>}
    </span>
  );
}
