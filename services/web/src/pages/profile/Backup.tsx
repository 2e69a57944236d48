import type { Account } from "@proto/account_pb";
import { useState } from "react";
import { useClient } from "../../app/room";
import { toast } from "../../app/Toasts";
import { newKey } from "../../connection";
import { useMessages } from "../../i18n";
import { Form } from "../parts/Form";
import { EmailCode } from "./EmailCode";
import { messages } from "./messages";
import { RecoveryCode } from "./RecoveryCode";
import { Section } from "./Section";

export function Backup({ account, onChange }: { account: Account; onChange: () => void }) {
  const t = useMessages(messages);
  const accounts = useClient().account;
  const [code, setCode] = useState("");
  const link = async (answer: { email: string; code: string }) => {
    await accounts.linkEmail(answer);
    toast(t.linked);
    onChange();
  };
  const makeCode = async () => {
    setCode((await accounts.createRecoveryCode({ idempotencyKey: newKey() })).recoveryCode);
    onChange();
  };
  return (
    <>
      <Section title={t.emailBackup} text={account.email ? t.changeEmail : t.whyBackUp}>
        {account.email && (
          <Form
            inline
            tone="plain"
            action={t.unlink}
            onSubmit={() => accounts.unlinkEmail({}).then(onChange)}
          >
            <b className="profile-address win">{t.linkedTo(account.email)}</b>
          </Form>
        )}
        <EmailCode
          key={account.email}
          action={t.link}
          request={accounts.requestLinkCode}
          redeem={link}
        />
      </Section>
      <Section title={t.recoveryCode} text={account.hasRecoveryCode ? t.hasCode : t.whyCode}>
        {code && account.hasRecoveryCode ? (
          <RecoveryCode code={code} />
        ) : (
          <Form tone="plain" action={t.makeCode} onSubmit={makeCode} />
        )}
      </Section>
    </>
  );
}
