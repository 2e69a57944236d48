import { useMessages } from "../../i18n";
import { chips } from "../../i18n/chips";
import { ShopLink } from "../../ui/BrandLinks";
import { messages as tableMessages } from "../messages";
import { useScene } from "../scene";
import { messages } from "./messages";
import { useFunds } from "./use-funds";

/** Why a player is sat out for want of chips. An empty stack is not an empty wallet. */
export function Shortfall() {
  const t = useMessages(messages);
  const { short } = useMessages(tableMessages);
  const { state, config, hasStack } = useScene();
  const funds = useFunds(config, state.table.id);
  const shortfallCents = state.you?.shortfallCents ?? 0n;
  const stackCents = state.table.chairs[state.you?.chair ?? -1]?.stackCents ?? 0n;
  const stackProblem =
    stackCents < config.stakeCents ? t.broke : t.tooShort(chips(stackCents + shortfallCents));
  return (
    <>
      {hasStack ? stackProblem : short(chips(shortfallCents))} {funds.text} <ShopLink />
    </>
  );
}
