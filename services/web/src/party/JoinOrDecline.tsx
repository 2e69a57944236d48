import { Button } from "@mantine/core";
import { useMessages } from "../i18n";
import { useClient } from "../ui/client";
import { navigate } from "../ui/routes";
import { useAction } from "../ui/Toasts";
import { messages } from "./messages";

/** The answers to an invitation. Either one takes its message out of the inbox. */
export function JoinOrDecline({ partyId }: { partyId: string }) {
  const t = useMessages(messages);
  const { party } = useClient();
  const { busy, run } = useAction();
  const join = () => party.join(partyId).then(() => navigate("party"));
  const decline = () => party.leave(partyId);
  return (
    <>
      <Button size="xs" radius="xl" disabled={busy} onClick={() => run(join)}>
        {t.join}
      </Button>
      <Button size="xs" radius="xl" variant="default" disabled={busy} onClick={() => run(decline)}>
        {t.decline}
      </Button>
    </>
  );
}
