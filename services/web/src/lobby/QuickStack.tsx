import { Button } from "@mantine/core";
import { useGameName } from "../catalog/catalog";
import { useMessages } from "../i18n";
import { chips } from "../i18n/chips";
import type { AllowedStack } from "../table/stack/allowed";
import { StackForm } from "../table/stack/StackForm";
import { useFunds } from "../table/stack/use-funds";
import { href, redirect } from "../ui/routes";
import { messages } from "./messages";

interface QuickStackProps {
  game: string;
  stakeCents: bigint;
  allowed: AllowedStack;
  onChoose: (stackCents: bigint) => void;
}

/** The step before the queue, in a game that is played from a stack. */
export function QuickStack({ game, stakeCents, allowed, onChoose }: QuickStackProps) {
  const t = useMessages(messages);
  const gameName = useGameName();
  const funds = useFunds();
  return (
    <main className="notice finding quick-stack">
      <h1>{`${gameName(game)} · ${t.stakeOf(chips(stakeCents))}`}</h1>
      <StackForm allowed={allowed} funds={funds} action={t.findTable} onSubmit={onChoose} />
      <footer>
        <Button variant="default" onClick={() => redirect()}>
          {t.cancel}
        </Button>
        <Button component="a" variant="subtle" href={href("practice", game)}>
          {t.practice}
        </Button>
      </footer>
    </main>
  );
}
