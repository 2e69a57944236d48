import { NumberInput, Slider } from "@mantine/core";
import type { OsphePrivateView_RaiseRange, OsphePublicView } from "@proto/osphe_pb";
import { useMessages } from "../../i18n";
import { messages } from "./messages";

/** What was typed, in chips, as the nearest legal total in cents. */
export function legalTotal(typed: number | string, range: OsphePrivateView_RaiseRange): number {
  const cents = Math.round(Number(typed) * 100) || 0;
  return Math.min(Math.max(cents, Number(range.leastCents)), Number(range.mostCents));
}

interface RaiseProps {
  view: OsphePublicView;
  range: OsphePrivateView_RaiseRange;
  callCents: bigint;
  typed: number | string;
  onChange: (chips: number | string) => void;
}

/** The ways to choose the size of a bet. */
export function Raise({ view, range, callCents, typed, onChange }: RaiseProps) {
  const t = useMessages(messages);
  const [least, most] = [Number(range.leastCents) / 100, Number(range.mostCents) / 100];
  const total = legalTotal(typed, range) / 100;
  const ofPot = (share: number) =>
    Math.round((Number(view.highestBetCents) + share * Number(view.totalCents + callCents)) / 100);
  const sizes: [string, number][] = [
    [t.least, least],
    [t.halfPot, ofPot(0.5)],
    [t.pot, ofPot(1)],
    [t.allIn, most],
  ];
  return (
    <div className="raise">
      {sizes.map(([label, size]) => (
        <button
          key={label}
          type="button"
          className="pill"
          disabled={size < least || size > most}
          aria-pressed={size === total}
          onClick={() => onChange(size)}
        >
          {label}
        </button>
      ))}
      <Slider
        className="raise-slider"
        thumbLabel={t.amount}
        label={null}
        min={least}
        max={most}
        disabled={least === most}
        value={total}
        onChange={onChange}
      />
      <NumberInput
        w={76}
        size="xs"
        radius="xl"
        hideControls
        aria-label={t.amount}
        min={least}
        max={most}
        decimalScale={2}
        allowNegative={false}
        value={typed === 0 ? total : typed}
        onChange={onChange}
      />
    </div>
  );
}
