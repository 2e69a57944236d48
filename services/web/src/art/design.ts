/** A player's mix of looks, and the colours behind its ids. */

import { useId } from "react";

/** The API's `Mix`, or any part of it. */
export interface Design {
  readonly patternId?: string;
  readonly suitStyleId?: string;
  readonly numberStyleId?: string;
  readonly colourId?: string;
  readonly animationId?: string;
  readonly backgroundId?: string;
}

export type Palette = readonly [ground: string, ink: string];

export const PAPER = "#fffdf8";
export const GOLD = "#dfae3c";

export const COLOURS = {
  crimson: ["#9b1c2e", "#fbeedd"],
  navy: ["#1b3a6b", "#dce8fa"],
  jade: ["#0f7050", "#d9f5e6"],
  slate: ["#46525f", "#e3e8ed"],
  plum: ["#5e2a73", "#eedcf7"],
  tangerine: ["#f08a24", "#4a2408"],
  lagoon: ["#3cc3cc", "#07393f"],
  blossom: ["#f6b8cb", "#7d1f45"],
  porcelain: ["#f5f7fa", "#1f47a8"],
  imperial: ["#f2c230", "#8c1a11"],
  arcade: ["#1a1240", "#5cff9d"],
  "black-gold": ["#141210", "#dcb650"],
} satisfies Record<string, Palette>;

const ANIMATIONS = [
  "slide",
  "instant",
  "fade",
  "flip",
  "toss",
  "bounce",
  "spin",
  "sparkle",
] as const;

/** The look with this id. A newer server may name one that we lack: that is the default. */
export function lookOf<Id extends string, Look>(
  looks: Record<Id, Look>,
  id: string | undefined,
  defaultId: NoInfer<Id>,
): Look {
  return looks[id !== undefined && Object.hasOwn(looks, id) ? (id as Id) : defaultId];
}

/** The class that animates a card as it arrives. See art.css for the variables that steer it. */
export function dealAnimationClass(design?: Design): string {
  return `art-deal art-deal-${ANIMATIONS.find((id) => id === design?.animationId) ?? "slide"}`;
}

/** An id that is unique in the page and needs no escaping in `url(#…)`. */
export function useSvgId(): string {
  return `art${useId().replace(/\W/g, "")}`;
}
