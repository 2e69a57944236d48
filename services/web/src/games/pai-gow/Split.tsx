import { PaiGowComparison, type PaiGowExplanation_Seat, type PaiGowSplit } from "@proto/pai_gow_pb";
import { Check, X } from "lucide-react";
import { useMessages } from "../../i18n";
import { terms } from "../../i18n/terms";
import { CardRow } from "../../table/Cards";
import { messages } from "./messages";

/** A low hand and a high hand, each with its name and, given `outcome`, how it did. */
export function Split({
  split,
  outcome,
}: {
  split: PaiGowSplit;
  outcome?: PaiGowExplanation_Seat;
}) {
  const t = useMessages(messages);
  const { poker } = useMessages(terms);
  return (
    <div className="split">
      {(["low", "high"] as const).map((part) => {
        const won = outcome?.[part] === PaiGowComparison.HIGHER;
        const Mark = won ? Check : X;
        return (
          <div key={part} role="group" aria-label={t[part]}>
            <CardRow cards={split[part]?.cards ?? []} className="turned" />
            <span className="tag">
              {poker(split[part]?.category ?? 0)}
              {outcome && (
                <Mark
                  size={13}
                  strokeWidth={3}
                  className={won ? "win" : "loss"}
                  role="img"
                  aria-label={t.comparisons[outcome[part]]}
                />
              )}
            </span>
          </div>
        );
      })}
    </div>
  );
}
