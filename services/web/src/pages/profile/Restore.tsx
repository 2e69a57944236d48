import { TextInput } from "@mantine/core";
import type { PreviousGuest, Session } from "@proto/account_pb";
import { useState } from "react";
import { useClient } from "../../app/room";
import { useMessages } from "../../i18n";
import { Form } from "../parts/Form";
import { EmailCode } from "./EmailCode";
import { messages } from "./messages";
import { RecoveryCode } from "./RecoveryCode";
import { Section } from "./Section";

interface Restored {
  session?: Session;
  previousGuest?: PreviousGuest;
}

export function Restore() {
  const t = useMessages(messages);
  const client = useClient();
  const [recoveryCode, setRecoveryCode] = useState("");
  const [restored, setRestored] = useState<Restored>();
  const { account } = client;
  const byEmail = (answer: { email: string; code: string }) =>
    client.restore((keys) => account.restoreByEmail({ ...answer, ...keys })).then(setRestored);
  const byCode = () =>
    client
      .restore((keys) => account.restoreByRecoveryCode({ recoveryCode, ...keys }))
      .then(setRestored);

  if (restored) {
    const { session, previousGuest } = restored;
    return (
      <div role="status">
        <Section title={t.welcomeBack(session?.profile?.displayName ?? "")} text={t.restored}>
          {previousGuest && (
            <>
              <p>{t.previousGuest(previousGuest.profile?.displayName ?? "")}</p>
              <RecoveryCode code={previousGuest.recoveryCode} />
            </>
          )}
        </Section>
      </div>
    );
  }
  return (
    <>
      <Section title={t.restoreByEmail} text={t.whatRestoreDoes}>
        <EmailCode action={t.restore} request={account.requestRestoreCode} redeem={byEmail} />
      </Section>
      <Section title={t.restoreByCode}>
        <Form inline action={t.restore} onSubmit={byCode} disabled={!recoveryCode.trim()}>
          <TextInput
            label={t.recoveryCode}
            autoComplete="off"
            autoCapitalize="characters"
            spellCheck={false}
            value={recoveryCode}
            onChange={(event) => setRecoveryCode(event.target.value)}
          />
        </Form>
      </Section>
    </>
  );
}
