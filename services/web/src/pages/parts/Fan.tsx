import { useDesign } from "../../app/room";
import { CardBack, CardFace } from "../../art";
import { faceOf } from "../../games/cards";
import { useMessages } from "../../i18n";
import { terms } from "../../i18n/terms";
import type { Code } from "../record/cards";
import { messages } from "./messages";

interface FanProps {
  /** One without a code lies face down. */
  cards: readonly (Code | undefined)[];
  label?: string;
  lit?: readonly Code[];
}

/** Overlapping cards, each `--fan-card` wide. They close up when there is little room. */
export function Fan({ cards, label, lit = [] }: FanProps) {
  const t = useMessages(messages);
  const words = useMessages(terms);
  const design = useDesign();
  const names = cards.map((card) => (card ? words.card(faceOf(card)) : t.hiddenCard));
  return (
    <figure className="fan">
      <div role="img" aria-label={names.join(", ")}>
        {cards.map((card, index) => (
          <span key={card ?? index} data-lit={(card && lit.includes(card)) || undefined}>
            {card ? <CardFace card={faceOf(card)} design={design} /> : <CardBack design={design} />}
          </span>
        ))}
      </div>
      {label && <figcaption>{label}</figcaption>}
    </figure>
  );
}
