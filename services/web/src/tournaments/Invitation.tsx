import { Button, TextInput } from "@mantine/core";
import { TournamentStatus, type Tournament } from "@proto/tournament_pb";
import { useRef } from "react";
import type { TournamentWatch } from "cardroom-sdk";
import { useMessages } from "../i18n";
import { ConfirmButton } from "../pages/parts/Confirm";
import { messages as tableMessages } from "../table/messages";
import { useClient, useProfile } from "../ui/client";
import { copyField } from "../ui/clipboard";
import { href } from "../ui/routes";
import { toast } from "../ui/Toasts";
import { messages } from "./messages";

/** A private tournament's link, and for its maker the way to call it off. */
export function Invitation({
  watch,
  tournament,
}: {
  watch: TournamentWatch;
  tournament: Tournament;
}) {
  const t = useMessages(messages);
  const table = useMessages(tableMessages);
  const field = useRef<HTMLInputElement>(null);
  const { tournaments } = useClient();
  const { playerId } = useProfile();
  const { id: tournamentId, makerId, status } = tournament;
  const link = new URL(href("tournaments", tournamentId), location.href).href;
  const copy = async () => {
    if (await copyField(field.current)) toast(table.copied);
  };
  const callOff = async () => {
    await tournaments.cancelTournament({ tournamentId });
    await watch.refresh();
  };
  return (
    <section className="panel tournament-invitation" aria-label={t.invite}>
      <p>{t.inviteNote}</p>
      <div className="page-form" data-inline>
        <TextInput ref={field} readOnly aria-label={table.link} value={link} />
        <Button variant="default" onClick={() => void copy()}>
          {table.copyLink}
        </Button>
      </div>
      {makerId === playerId && status === TournamentStatus.OPEN && (
        <ConfirmButton
          label={t.callOff}
          question={t.callOffQuestion}
          action={t.callOff}
          onSubmit={callOff}
        />
      )}
    </section>
  );
}
