import { Button, Modal, Stack, TextInput } from "@mantine/core";
import { TableKind } from "@proto/table_pb";
import type { TableWatch } from "cardroom-sdk";
import { useRef, useState } from "react";
import { useOptionWording } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { useRefusalText } from "../i18n/refusals";
import { JoinDialog } from "../lobby/JoinDialog";
import { DisconnectDialog, GameRules, ProfileDialog } from "../pages";
import { flowMessages } from "../table/flow-messages";
import { messages } from "../table/messages";
import { seatIn } from "../table/places";
import { useScene, type Dialog } from "../table/scene";
import { useTournamentName } from "../table/tournament";
import { useSeating } from "../table/use-seating";
import { LeaveTournamentTable, TournamentDialog } from "../tournaments/AtTable";
import { useProfile } from "../ui/client";
import { copyField } from "../ui/clipboard";
import { href } from "../ui/routes";
import { toast } from "../ui/Toasts";
import { useQuery } from "../ui/use-query";
import { InviteFriends } from "./owner/InviteFriends";
import { messages as ownerMessages } from "./owner/messages";
import { ReplaceCode, TableSettings } from "./owner/Owner";
import { Totals } from "./owner/Totals";
import { ResultDetails } from "./ResultDetails";
import { TopUp } from "./TopUp";

function Rules() {
  const t = useMessages(messages);
  const { config } = useScene();
  const words = useOptionWording(config.game);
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
  const { state, config, live } = useScene();
  // It stays as it was opened, though another hand may end meanwhile.
  const [result] = useState(state.result);
  const { replayIsPrivate } = useMessages(flowMessages);
  if (!result) return null;
  const mySeat = seatIn(result, playerId);
  const isPrivate = live
    ? Boolean(live.tournament?.makerId)
    : [TableKind.PRIVATE, TableKind.PRACTICE, TableKind.PARTY].includes(config.kind);
  return (
    <Stack>
      <ResultDetails result={result} mySeat={mySeat} />
      {isPrivate && mySeat === undefined ? (
        <span className="muted">{replayIsPrivate}</span>
      ) : (
        <Button
          component="a"
          variant="default"
          href={href("history", result.game, result.handId)}
          target="_blank"
        >
          {t.replay}
        </Button>
      )}
    </Stack>
  );
}

function Invite({ watch }: { watch: TableWatch }) {
  const t = useMessages(messages);
  const refusalText = useRefusalText();
  const { table, you } = useScene().state;
  const { id: tableId, ownership } = table;
  const field = useRef<HTMLInputElement>(null);
  const { data, error } = useQuery(`${tableId} ${ownership?.codeNumber}`, ({ lobby }) =>
    lobby.getTable({ tableId }),
  );
  if (!data) return error && <p role="alert">{refusalText(error)}</p>;
  const code = data.invitationCode;
  const link = new URL(code ? href("join", code) : href("table", tableId), location.href).href;
  const copy = async () => {
    if (await copyField(field.current)) toast(t.copied);
  };
  return (
    <Stack>
      {you && <InviteFriends />}
      <span className="muted">{code ? t.inviteByCode : t.inviteByLink}</span>
      {code && <output className="invitation-code">{code}</output>}
      <TextInput ref={field} readOnly aria-label={t.link} value={link} />
      <Button data-autofocus onClick={() => void copy()}>
        {t.copyLink}
      </Button>
      <ReplaceCode watch={watch} />
    </Stack>
  );
}

function Leave({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const flow = useMessages(flowMessages);
  const { hasStack, state } = useScene();
  const betCents = state.you?.betCents;
  const warning = hasStack ? t.leaveWarningWithStack : t.leaveWarning;
  const { leave, busy } = useSeating();
  const afterHand = () => {
    leave(true);
    onClose();
  };
  return (
    <Stack gap="sm">
      <span className="muted">
        {betCents ? `${flow.betStands(chips(betCents))} ${flow.botPlaysBet}` : warning}
      </span>
      <Button onClick={afterHand}>{t.leaveAfterHand}</Button>
      <Button variant="default" loading={busy} onClick={() => leave(false)}>
        {t.leaveNow}
      </Button>
    </Stack>
  );
}

interface DialogsProps {
  watch: TableWatch;
  dialog?: Dialog;
  onClose: () => void;
}

export function Dialogs({ watch, dialog, onClose }: DialogsProps) {
  const owner = useMessages(ownerMessages);
  const t = useMessages(messages);
  const { live } = useScene();
  const tournamentName = useTournamentName();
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
        <Invite watch={watch} />
      </Modal>
      <Modal {...modal("totals", owner.totals)}>
        <Totals />
      </Modal>
      <Modal {...modal("settings", owner.settings)}>
        <TableSettings watch={watch} />
      </Modal>
      <Modal {...modal("leave", t.leaveTitle)} size="sm">
        {live ? <LeaveTournamentTable onClose={onClose} /> : <Leave onClose={onClose} />}
      </Modal>
      <Modal {...modal("tournament", tournamentName(live?.tournament))} size="lg">
        <TournamentDialog />
      </Modal>
      <Modal {...modal("topUp", t.topUp)} size="sm">
        <TopUp onClose={onClose} />
      </Modal>
      <JoinDialog />
    </>
  );
}
