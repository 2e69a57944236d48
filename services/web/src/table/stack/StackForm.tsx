import { Button, Stack } from "@mantine/core";
import type { FormEvent } from "react";
import { useAction } from "../../ui/Toasts";
import type { AllowedStack } from "./allowed";
import { StackField, useStackChoice } from "./StackField";
import type { Funds } from "./use-funds";

interface StackFormProps {
  allowed: AllowedStack;
  funds: Funds;
  /** What the player already has on the table. */
  stackCents?: bigint;
  label?: string;
  autoFocus?: boolean;
  /** The button's words. */
  action: string;
  onSubmit: (cents: bigint) => Promise<unknown> | void;
}

/** Asks how large a stack the player wants. */
export function StackForm(props: StackFormProps) {
  const { allowed, funds, stackCents, label, autoFocus = true, action, onSubmit } = props;
  const { busy, run } = useAction();
  const choice = useStackChoice(allowed, funds, stackCents);
  const cents = choice?.cents;
  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (cents !== undefined) run(async () => onSubmit(cents));
  };
  return (
    <form onSubmit={submit}>
      <Stack>
        {choice && <StackField choice={choice} label={label} autoFocus={autoFocus} />}
        <Button type="submit" loading={busy} disabled={cents === undefined}>
          {action}
        </Button>
      </Stack>
    </form>
  );
}
