import { Button, Modal, Stack, TextInput } from "@mantine/core";
import { useRef, useState } from "react";
import { useProfile } from "../app/room";
import { href } from "../app/routes";
import { toast } from "../app/Toasts";
import { useQuery } from "../app/use-query";
import { useMessages } from "../i18n";
import { useRefusalText } from "../i18n/refusals";
import { optionWords } from "../lobby/options";
import { DisconnectDialog, GameRules, ProfileDialog } from "../pages";
import { messages } from "./messages";
import { seatIn } from "./places";
import { ResultDetails } from "./ResultDetails";
import { useScene, type Dialog } from "./scene";
import { TopUp } from "./TopUp";
import { useSeating } from "./use-seating";

function Rules() {
  const t = useMessages(messages);
  const words = useMessages(optionWords);
  const { config } = useScene();
  return (
    <>
      <h3 className="house-rules-title">{t.houseRules}</h3>
      <dl className="house-rules">
        {Object.entries(config.options)
          .sort()
          .map(([name, value]) => (
            <div key={name}>
              <dt>{words.name(name)}</dt>
              <dd>{words.value(name, value)}</dd>
            </div>
          ))}
      </dl>
      <GameRules game={config.game} />
    </>
  );
}

function LastHand() {
  const t = useMessages(messages);
  const { playerId } = useProfile();
  // It stays as it was opened, though another hand may end meanwhile.
  const [result] = useState(useScene().state.result);
  if (!result) return null;
  return (
    <Stack>
      <ResultDetails result={result} mySeat={seatIn(result, playerId)} />
      <Button
        component="a"
        variant="default"
        href={href("history", result.game, result.handId)}
        target="_blank"
      >
        {t.replay}
      </Button>
    </Stack>
  );
}

function Invite() {
  const t = useMessages(messages);
  const refusalText = useRefusalText();
  const tableId = useScene().state.table.id;
  const field = useRef<HTMLInputElement>(null);
  const { data, error } = useQuery(tableId, ({ lobby }) => lobby.getTable({ tableId }));
  if (!data) return error && <p role="alert">{refusalText(error)}</p>;
  const code = data.invitationCode;
  const link = new URL(code ? href("join", code) : href("table", tableId), location.href).href;
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      toast(t.copied);
    } catch {
      // A page served over plain HTTP has no clipboard API.
      if (document.execCommand("copy")) toast(t.copied);
    }
  };
  return (
    <Stack>
      <span className="muted">{code ? t.inviteByCode : t.inviteByLink}</span>
      {code && <output className="invitation-code">{code}</output>}
      <TextInput ref={field} readOnly aria-label={t.link} value={link} />
      <Button data-autofocus onClick={() => void copy()}>
        {t.copyLink}
      </Button>
    </Stack>
  );
}

function Leave({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const { hasStack } = useScene();
  const { leave, busy } = useSeating();
  const afterHand = () => {
    leave(true);
    onClose();
  };
  return (
    <Stack gap="sm">
      <span className="muted">{hasStack ? t.leaveWarningWithStack : t.leaveWarning}</span>
      <Button onClick={afterHand}>{t.leaveAfterHand}</Button>
      <Button variant="default" loading={busy} onClick={() => leave(false)}>
        {t.leaveNow}
      </Button>
    </Stack>
  );
}

export function Dialogs({ dialog, onClose }: { dialog?: Dialog; onClose: () => void }) {
  const t = useMessages(messages);
  const modal = (name: Dialog, title: string) => ({ opened: dialog === name, title, onClose });
  return (
    <>
      <ProfileDialog open={dialog === "profile"} onClose={onClose} />
      <DisconnectDialog open={dialog === "disconnect"} onClose={onClose} />
      <Modal {...modal("rules", t.rules)} size="xl">
        <Rules />
      </Modal>
      <Modal {...modal("result", t.lastHand)} size="lg">
        <LastHand />
      </Modal>
      <Modal {...modal("invite", t.invite)}>
        <Invite />
      </Modal>
      <Modal {...modal("leave", t.leaveTitle)} size="sm">
        <Leave onClose={onClose} />
      </Modal>
      <Modal {...modal("topUp", t.topUp)} size="sm">
        <TopUp onClose={onClose} />
      </Modal>
    </>
  );
}
