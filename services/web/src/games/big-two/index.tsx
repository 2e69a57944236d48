import { useMessages } from "../../i18n";
import { terms } from "../../i18n/terms";
import { CardRow } from "../../table/Cards";
import { cardSigns } from "../cards";
import { armOf, type Game } from "../game";
import { messages } from "./messages";
import { Table } from "./Table";

const Outcome: Game["Outcome"] = ({ result, seat }) => {
  const t = useMessages(messages);
  const { cards = [], counted = 0 } = armOf(result.explanation, "bigTwo")?.remainders[seat] ?? {};
  if (cards.length === 0) return t.wentOut;
  return (
    <>
      <CardRow cards={cards} />
      {t.cards(cards.length)} {counted !== cards.length && `(${t.countsAs(counted)})`}
    </>
  );
};

export const bigTwo: Game = {
  Table,
  Outcome,
  payments: (result, { language }) =>
    (armOf(result.explanation, "bigTwo")?.payments ?? []).map((payment) => ({
      from: payment.fromSeat,
      to: payment.toSeat,
      cents: payment.cents,
      why: messages[language].more(payment.difference, payment.doubled),
    })),
  narrate(gameEvent, { language, name }) {
    const event = armOf(gameEvent, "bigTwo");
    if (event?.action.case !== "played")
      return event && messages[language].passed(name(event.seat));
    const { kind, cards } = event.action.value;
    return messages[language].played(
      name(event.seat),
      terms[language].bigTwo(kind),
      cardSigns(cards),
    );
  },
};
