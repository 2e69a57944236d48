import { Button } from "@mantine/core";
import { useState, type ReactNode } from "react";
import { useRefusalText } from "../../i18n/refusals";

interface FormProps {
  /** The button's words. */
  action: string;
  onSubmit: () => Promise<unknown>;
  tone?: "main" | "plain" | "danger";
  disabled?: boolean;
  /** Puts the button beside the one field. */
  inline?: boolean;
  children?: ReactNode;
}

const TONES = { main: {}, plain: { variant: "default" }, danger: { color: "red.9" } };

/** Fields and a button. A refusal stays under them until the next try. */
export function Form({ action, onSubmit, tone = "main", disabled, inline, children }: FormProps) {
  const refusalText = useRefusalText();
  const [{ busy, error }, setOutcome] = useState<{ busy?: true; error?: unknown }>({});
  return (
    <form
      className="page-form"
      data-inline={inline}
      onSubmit={(event) => {
        event.preventDefault();
        // React carries a dialog's events to whatever form holds the dialog.
        event.stopPropagation();
        setOutcome({ busy: true });
        onSubmit().then(
          () => setOutcome({}),
          (error: unknown) => setOutcome({ error }),
        );
      }}
    >
      {children}
      <Button type="submit" loading={busy} disabled={disabled} {...TONES[tone]}>
        {action}
      </Button>
      {error !== undefined && <p role="alert">{refusalText(error)}</p>}
    </form>
  );
}
