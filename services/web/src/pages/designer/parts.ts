import type { Catalogue, Look, Mix } from "@proto/looks_pb";

/** Each part of a mix, and the catalogue's list for it. */
const LISTS = {
  patternId: "patterns",
  colourId: "colours",
  suitStyleId: "suitStyles",
  numberStyleId: "numberStyles",
  animationId: "animations",
  backgroundId: "backgrounds",
} as const;

export type Part = keyof typeof LISTS;

export const PARTS = Object.keys(LISTS) as Part[];

export function looksOf(catalogue: Catalogue, part: Part): Look[] {
  return catalogue[LISTS[part]];
}

export function sameMix(a?: Mix, b?: Mix): boolean {
  return PARTS.every((part) => a?.[part] === b?.[part]);
}

/** The lifetime score that unlocks every part of a mix. */
export function scoreFor(catalogue: Catalogue, mix: Mix): number {
  const worn = PARTS.map((part) =>
    looksOf(catalogue, part).find((look) => look.lookId === mix[part]),
  );
  return Math.max(...worn.map((look) => Number(look?.unlockScore ?? 0)));
}

/** A mix of looks that this score has unlocked. */
export function randomMix(catalogue: Catalogue, score: number) {
  const pick = (part: Part) => {
    const owned = looksOf(catalogue, part).filter((look) => look.unlockScore <= score);
    return [part, owned[Math.floor(Math.random() * owned.length)]?.lookId ?? ""] as const;
  };
  return Object.fromEntries(PARTS.map(pick));
}
