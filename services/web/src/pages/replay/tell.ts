import { signedChips } from "../../i18n/chips";
import { bigTwo } from "./big-two";
import type { Frame, Script, Teller } from "./frames";
import { gongZhu } from "./gong-zhu";
import { osphe } from "./osphe";
import { paiGow } from "./pai-gow";
import { thirteen } from "./thirteen";

const TELLERS = new Map<string, Teller>([
  ["big_two", bigTwo],
  ["gong_zhu", gongZhu],
  ["osphe", osphe],
  ["thirteen", thirteen],
  ["pai_gow", paiGow],
]);

/** Every step of a hand, then its result. None for an unknown game, or a hand never dealt. */
export function tell(script: Script): Frame[] {
  const { record, t } = script;
  const teller = TELLERS.get(record.game);
  if (!teller || !(record.deck ?? record.revealAtMs)) return [];
  const frames = [...teller(script)];
  const last = frames.at(-1)!;
  const places = last.places.map((place, seat) => {
    const cents = record.payoutsCents[seat];
    return { ...place, note: cents === undefined ? undefined : signedChips(cents) };
  });
  return [
    ...frames,
    { caption: record.voided ? t.voided : t.over, places, potCents: last.potCents },
  ];
}
