/** A hand as a run of pictures. The server judged the moves; a replay only lays them out. */

import type { HandResult } from "@proto/hand_pb";
import type { Language } from "../../i18n";
import type { terms } from "../../i18n/terms";
import type { Code } from "../record/cards";
import type { HandRecord } from "../record/record";
import type { messages } from "./messages";

/** Cards that lie together. One that is still a secret has no code. */
export interface Group {
  cards: (Code | undefined)[];
  label?: string;
  /** Drawn with a ring: just played, or exposed. */
  lit?: readonly Code[];
}

export interface Place {
  groups: Group[];
  note?: string;
  folded?: boolean;
}

export interface Frame {
  caption: string;
  /** Whom the caption is about. */
  actor?: number;
  /** By seat. A dealer follows the last seat. */
  places: Place[];
  potCents?: number;
}

export interface Script {
  hand: HandResult;
  record: HandRecord;
  name: (seat: number) => string;
  t: (typeof messages)[Language];
  words: (typeof terms)[Language];
}

export type Teller = (script: Script) => Iterable<Frame>;

export function seatsOf(record: HandRecord): number[] {
  return Array.from({ length: record.seats }, (_, seat) => seat);
}
