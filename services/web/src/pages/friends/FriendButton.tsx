import "./friends.css";
import { Button } from "@mantine/core";
import type { Profile } from "@proto/profile_pb";
import { Check, UserPlus } from "lucide-react";
import { useMessages } from "../../i18n";
import { useClient, useProfile } from "../../ui/client";
import { useAction } from "../../ui/Toasts";
import { messages } from "./messages";
import { useFriends } from "./use-friends";

/** Asks a player to be friends, or says how things stand. Nothing for a bot or for yourself. */
export function FriendButton({ player, small }: { player?: Profile; small?: boolean }) {
  const t = useMessages(messages);
  const { friends } = useClient();
  const { busy, run } = useAction();
  const { data } = useFriends();
  const ownId = useProfile().playerId;
  if (!data || !player || player.bot || player.deleted || player.playerId === ownId) return null;
  const isIn = (list: { player?: Profile }[]) =>
    list.some((each) => each.player?.playerId === player.playerId);
  const state = (isIn(data.friends) && t.areFriends) || (isIn(data.sentRequests) && t.requestSent);
  if (state) {
    return (
      <span className="friend-state muted" role="status">
        <Check size={16} /> {state}
      </span>
    );
  }
  return (
    <Button
      variant="default"
      size={small ? "xs" : undefined}
      leftSection={<UserPlus size={16} />}
      loading={busy}
      onClick={() => run(() => friends.request(player.playerId))}
    >
      {isIn(data.receivedRequests) ? t.acceptRequest : t.addFriend}
    </Button>
  );
}

/** For a request that the player has received. */
export function AnswerButtons({ playerId, small }: { playerId: string; small?: boolean }) {
  const t = useMessages(messages);
  const { friends } = useClient();
  const { busy, run } = useAction();
  const look = small ? { size: "xs", radius: "xl" } : {};
  return (
    <>
      <Button {...look} disabled={busy} onClick={() => run(() => friends.accept(playerId))}>
        {t.accept}
      </Button>
      <Button
        {...look}
        variant="default"
        disabled={busy}
        onClick={() => run(() => friends.decline(playerId))}
      >
        {t.decline}
      </Button>
    </>
  );
}

/** For a request that the player has sent. */
export function CancelButton({ playerId }: { playerId: string }) {
  const t = useMessages(messages);
  const { friends } = useClient();
  const { busy, run } = useAction();
  return (
    <Button variant="default" disabled={busy} onClick={() => run(() => friends.cancel(playerId))}>
      {t.cancelRequest}
    </Button>
  );
}
