import { Button } from "@mantine/core";
import type { Profile } from "@proto/profile_pb";
import { useEffect, useState } from "react";
import { useMessages } from "../../i18n";
import { useFriends } from "../../pages";
import { Player } from "../../pages/parts/Player";
import { nameOf } from "../../table/names";
import { hasChair } from "../../table/places";
import { useScene } from "../../table/scene";
import { useClient, useStore } from "../../ui/client";
import { useAction } from "../../ui/Toasts";
import { messages } from "./messages";
import "./owner.css";

function FriendToInvite({ player, isOnline }: { player: Profile; isOnline: boolean }) {
  const t = useMessages(messages);
  const client = useClient();
  const { state, language } = useScene();
  const { busy, run } = useAction();
  const [isInvited, setInvited] = useState(false);
  const invite = async () => {
    await client.inviteFriend(state.table.id, player.playerId);
    setInvited(true);
  };
  return (
    <li>
      <Player profile={player} note={isOnline ? t.online : undefined} />
      {isInvited ? (
        <span className="muted" role="status">
          {t.invited}
        </span>
      ) : (
        <Button
          size="xs"
          radius="xl"
          loading={busy}
          aria-label={t.inviteNamed(nameOf(player, language))}
          onClick={() => run(invite)}
        >
          {t.inviteFriend}
        </Button>
      )}
    </li>
  );
}

/** The friends who are not at this table, those who are online first. One tap invites each. */
export function InviteFriends() {
  const t = useMessages(messages);
  const { presence } = useClient();
  const { table } = useScene().state;
  useEffect(() => presence.follow(), [presence]);
  const online = useStore(presence.online);
  const isOnline = ({ playerId }: Profile) => online?.has(playerId) ?? false;
  const friends = (useFriends().data?.friends ?? [])
    .flatMap(({ player }) => (player && !hasChair(table, player.playerId) ? [player] : []))
    .sort((a, b) => Number(isOnline(b)) - Number(isOnline(a)));
  if (friends.length === 0) return null;
  return (
    <ul className="player-rows invite-friends" aria-label={t.yourFriends}>
      {friends.map((player) => (
        <FriendToInvite key={player.playerId} player={player} isOnline={isOnline(player)} />
      ))}
    </ul>
  );
}
