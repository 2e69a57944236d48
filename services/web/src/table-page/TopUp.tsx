import { Loader } from "@mantine/core";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import { useRefusalText } from "../i18n/refusals";
import { messages } from "../table/messages";
import { useScene } from "../table/scene";
import { allowedStack, hasBots } from "../table/stack/allowed";
import { StackForm } from "../table/stack/StackForm";
import { useFunds } from "../table/stack/use-funds";
import { useClient } from "../ui/client";
import { toast } from "../ui/Toasts";
import { useQuery } from "../ui/use-query";

export function TopUp({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const refusalText = useRefusalText();
  const { stream } = useClient();
  const { state, config } = useScene();
  const funds = useFunds(config, state.table.id);
  const { data, error } = useQuery("stack", ({ lobby }) => lobby.previewTable({ config }));

  const allowed = allowedStack(data?.stake, hasBots(state.table));
  if (!allowed) return error ? <p role="alert">{refusalText(error)}</p> : <Loader type="dots" />;
  const topUp = async (stackCents: bigint) => {
    await stream.send(state.table.id, { case: "topUp", value: { stackCents } });
    toast(t.topUpAsked(chips(stackCents)));
    onClose();
  };
  return (
    <StackForm
      allowed={allowed}
      funds={funds}
      stackCents={state.table.chairs[state.you?.chair ?? -1]?.stackCents}
      label={t.topUpTo}
      action={t.topUp}
      onSubmit={topUp}
    />
  );
}
