import { Button, Divider, Modal, NativeSelect, Stack, TextInput } from "@mantine/core";
import { Report_Kind } from "@proto/account_pb";
import type { Profile } from "@proto/profile_pb";
import { useState } from "react";
import { Refusal, withRequestKey, type TableWatch } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { FriendButton, PlayerRecords } from "../pages";
import { messages } from "../table/messages";
import { nameOf } from "../table/names";
import { useScene } from "../table/scene";
import { useClient, useStore } from "../ui/client";
import { href } from "../ui/routes";
import { toast, useAction } from "../ui/Toasts";
import { OwnerActions } from "./owner/Owner";

const QUOTED_LINES = 10;
const LONGEST_COMMENT = 500;

interface PlayerDialogProps {
  watch: TableWatch;
  player: Profile;
  onClose: () => void;
}

/** What can be done about another person at the table. */
export function PlayerDialog({ watch, player, onClose }: PlayerDialogProps) {
  const t = useMessages(messages);
  const { account } = useClient();
  const { language, handId } = useScene();
  const { busy, run } = useAction();
  const [kind, setKind] = useState(Report_Kind.CHAT);
  const [comment, setComment] = useState("");
  const [showsRecords, setShowsRecords] = useState(false);
  const { playerId } = player;
  const name = nameOf(player, language);
  const muted = useStore(watch.mutedIds).includes(playerId);

  const block = async () => {
    await account.blockPlayer({ playerId });
    toast(t.blocked);
    onClose();
  };
  const report = async () => {
    const said = watch.chat.get().filter(({ sender }) => sender?.playerId === playerId);
    const quotedLines = said.slice(-QUOTED_LINES).map(({ text, sentAtMs }) => ({ text, sentAtMs }));
    const facts = { playerId, kind, comment, tableId: watch.tableId, handId };
    await withRequestKey(`report ${playerId} ${kind} ${comment}`, (idempotencyKey) =>
      account.reportPlayer({ report: { ...facts, quotedLines }, idempotencyKey }),
    ).catch((error) => {
      // An earlier try was filed, and the hand or the chat has moved on since.
      if (Refusal.from(error).reason !== "KEY_REUSED") throw error;
    });
    toast(t.reported);
    onClose();
  };

  if (showsRecords) {
    return (
      <Modal key="records" opened onClose={onClose} title={name} size="lg">
        <Stack gap="sm">
          <PlayerRecords playerId={playerId} />
          <Button component="a" variant="default" href={href("player", playerId)} target="_blank">
            {t.openPage}
          </Button>
        </Stack>
      </Modal>
    );
  }
  return (
    <Modal opened onClose={onClose} title={name} size="sm">
      <Stack gap="sm">
        <FriendButton player={player} />
        <Button variant="default" onClick={() => setShowsRecords(true)}>
          {t.seeRecords}
        </Button>
        <Button
          variant="default"
          disabled={busy}
          onClick={() => run(() => watch.mute(playerId, !muted))}
        >
          {muted ? t.unmute(name) : t.mute(name)}
        </Button>
        <OwnerActions watch={watch} player={player} onDone={onClose} />
        <span className="muted">{t.blockNote}</span>
        <Button variant="default" disabled={busy} onClick={() => run(block)}>
          {t.block}
        </Button>
        <Divider />
        <NativeSelect
          label={t.reportKind}
          data={Object.entries(t.reportKinds).map(([value, label]) => ({ value, label }))}
          value={kind}
          onChange={(event) => setKind(Number(event.target.value))}
        />
        <TextInput
          label={t.reportComment}
          maxLength={LONGEST_COMMENT}
          value={comment}
          onChange={(event) => setComment(event.target.value)}
        />
        <Button variant="default" disabled={busy} onClick={() => run(report)}>
          {t.report}
        </Button>
      </Stack>
    </Modal>
  );
}
