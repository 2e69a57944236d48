/** What a private table's owner can do. */

import { Button, Stack, Switch } from "@mantine/core";
import type { Profile } from "@proto/profile_pb";
import type { TableWatch } from "cardroom-sdk";
import { useEffect, useRef } from "react";
import { useMessages } from "../../i18n";
import { ConfirmButton } from "../../pages/parts/Confirm";
import { Player } from "../../pages/parts/Player";
import { nameOf } from "../../table/names";
import { useScene } from "../../table/scene";
import { useProfile } from "../../ui/client";
import { toast, useAction } from "../../ui/Toasts";
import { messages } from "./messages";
import "./owner.css";

function useIsOwner(): boolean {
  const { playerId } = useProfile();
  return useScene().state.table.ownership?.ownerId === playerId;
}

/** Tells the viewer that they have become the owner, or have been removed. */
export function OwnerBanner() {
  const t = useMessages(messages);
  const { playerId } = useProfile();
  const { ownership } = useScene().state.table;
  const isOwner = useIsOwner();
  const wasOwner = useRef(isOwner);
  useEffect(() => {
    if (isOwner && !wasOwner.current) toast(t.nowOwner);
    wasOwner.current = isOwner;
  }, [isOwner, t]);
  return ownership?.removedIds.includes(playerId) && <p role="status">{t.leavingAfterHand}</p>;
}

/** Everybody sees them, and only the owner can change them. */
export function TableSettings({ watch }: { watch: TableWatch }) {
  const t = useMessages(messages);
  const { state, language } = useScene();
  const { ownership, chairs, totals } = state.table;
  const isOwner = useIsOwner();
  const { busy, run } = useAction();
  if (!ownership) return null;
  const profileOf = (id: string) =>
    [...chairs, ...totals].find(({ player }) => player?.playerId === id)?.player;
  const owner = profileOf(ownership.ownerId);
  return (
    <Stack>
      <span className="muted">
        {isOwner ? t.youOwn : owner && t.ownerIs(nameOf(owner, language))}
      </span>
      <Switch
        label={t.lock}
        description={t.lockNote}
        checked={ownership.locked}
        disabled={!isOwner}
        onChange={({ target }) => run(() => watch.lock(target.checked))}
      />
      <Switch
        label={t.spectators}
        description={t.spectatorsNote}
        checked={!ownership.spectatorsOff}
        disabled={!isOwner}
        onChange={({ target }) => run(() => watch.allowSpectators(target.checked))}
      />
      {isOwner && ownership.removedIds.length > 0 && (
        <ul className="player-rows" aria-label={t.removedPlayers}>
          {ownership.removedIds.map((id) => (
            <li key={id}>
              {profileOf(id) ? <Player profile={profileOf(id)} /> : t.removedPlayer}
              <Button
                size="xs"
                variant="default"
                disabled={busy}
                onClick={() => run(() => watch.readmitPlayer(id))}
              >
                {t.readmit}
              </Button>
            </li>
          ))}
        </ul>
      )}
    </Stack>
  );
}

export function ReplaceCode({ watch }: { watch: TableWatch }) {
  const t = useMessages(messages);
  if (!useIsOwner()) return null;
  return (
    <Stack className="owner-actions" gap="sm">
      <ConfirmButton
        label={t.replaceCode}
        question={t.replaceQuestion}
        action={t.replaceCode}
        onSubmit={() => watch.replaceInvitationCode().then(() => toast(t.replaced))}
      />
    </Stack>
  );
}

interface OwnerActionsProps {
  watch: TableWatch;
  player: Profile;
  onDone: () => void;
}

/** What the owner can do about another person at the table. */
export function OwnerActions({ watch, player, onDone }: OwnerActionsProps) {
  const t = useMessages(messages);
  const { state, language } = useScene();
  const [{ playerId }, name] = [player, nameOf(player, language)];
  if (!useIsOwner() || state.table.ownership?.removedIds.includes(playerId)) return null;
  return (
    <Stack className="owner-actions" gap="sm">
      <ConfirmButton
        label={t.remove}
        question={t.removeQuestion(name)}
        action={t.removeNow}
        onSubmit={() => watch.removePlayer(playerId).then(onDone)}
      />
      <ConfirmButton
        label={t.handOver}
        question={t.handOverQuestion(name)}
        action={t.handOverNow}
        onSubmit={() => watch.handOver(playerId).then(onDone)}
      />
    </Stack>
  );
}
