import { Button } from "@mantine/core";
import { useMessages } from "../../i18n";
import { JoinDialog } from "../../lobby/JoinDialog";
import { join, joining } from "../../table/joining";
import { messages } from "../../table/messages";
import { useClient } from "../../ui/client";
import { useAction } from "../../ui/Toasts";

/** The way to a chair at a table that allows no spectators. */
export function SitUnseen({ tableId, watchAgain }: { tableId: string; watchAgain: () => void }) {
  const t = useMessages(messages);
  const client = useClient();
  const { busy, run } = useAction();
  const sit = async () => {
    const { table } = await client.lobby.getTable({ tableId });
    if (table) await join(client, table);
    if (!joining.get()) return watchAgain();
    const stop = joining.subscribe(() => {
      stop();
      watchAgain();
    });
  };
  return (
    <>
      <Button mt="xs" loading={busy} onClick={() => run(sit)}>
        {t.takeSeat}
      </Button>
      <JoinDialog />
    </>
  );
}
