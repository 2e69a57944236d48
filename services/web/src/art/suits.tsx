/** The four signs in each suit style. A sign is 100 units across, centred on the origin. */

import type { ReactNode } from "react";
import { GOLD, PAPER } from "./design";
import {
  bitmap,
  brushMark,
  disc,
  flatten,
  type Line,
  type Point,
  pieces,
  polygons,
  range,
  strokes,
} from "./geometry";
import { Pen } from "./Pen";

export interface Sign {
  readonly ink: string;
  readonly fourColourInk: string;
  readonly glow: string;
  readonly outline: string;
  readonly angular: string;
  readonly brush: string;
  readonly pixels: string;
}

const RED = "#cf1f2e";
const BLACK = "#1b1d26";

const CLUBS: Sign = {
  ink: BLACK,
  fourColourInk: "#12803c",
  glow: "#19b8e8",
  outline:
    "M0 -50C20 -50 30 -28 17 -11C35 -19 49 -6 49 9C49 34 17 39 4 17C5 33 10 43 19 50L-19 50" +
    "C-10 43 -5 33 -4 17C-17 39 -49 34 -49 9C-49 -6 -35 -19 -17 -11C-30 -28 -20 -50 0 -50Z",
  angular:
    "M0 -52L23 -29 8 -6 28 -15 51 8 28 31 5 14 17 50 -17 50 -5 14 -28 31 -51 8 -28 -15 -8 -6 -23 -29Z",
  brush:
    "M2 -6C-28 -24 -8 -46 4 -38C18 -30 8 -16 -2 -18M-4 4C-26 -16 -48 4 -34 18C-24 26 -14 14 -22 6" +
    "M4 4C26 -16 48 4 34 18C24 26 14 14 22 6M1 0C2 24 -2 40 -14 48L16 47",
  pixels:
    "...###... ..#####.. ...###... .##.#.##. ######### ######### .##.#.##. ....#.... ..#####..",
};

const DIAMONDS: Sign = {
  ink: RED,
  fourColourInk: "#1560d4",
  glow: "#ff5c9d",
  outline: "M0 -52C12 -32 26 -15 41 0C26 15 12 32 0 52C-12 32 -26 15 -41 0C-26 -15 -12 -32 0 -52Z",
  angular: "M0 -52L40 0 0 52 -40 0Z",
  brush: "M4 -50C-8 -30 -20 -12 -33 0C-18 14 -8 30 2 50M0 -42C10 -24 20 -12 33 0C20 14 12 26 4 42",
  pixels:
    "....#.... ...###... ..#####.. .#######. ######### .#######. ..#####.. ...###... ....#....",
};

const HEARTS: Sign = {
  ink: RED,
  fourColourInk: RED,
  glow: "#ff5c9d",
  outline:
    "M0 -24C4 -39 13 -46 25 -46C39 -46 48 -35 48 -20C48 6 16 22 0 50" +
    "C-16 22 -48 6 -48 -20C-48 -35 -39 -46 -25 -46C-13 -46 -4 -39 0 -24Z",
  angular: "M0 -24L24 -47 49 -22 44 -2 0 50 -44 -2 -49 -22 -24 -47Z",
  brush:
    "M1 -12C-10 -48 -44 -40 -38 -12C-34 8 -12 24 2 48M-2 -10C10 -50 46 -40 38 -12C32 8 16 20 4 40",
  pixels:
    ".##...##. ####.#### ######### ######### ######### .#######. ..#####.. ...###... ....#....",
};

const SPADES: Sign = {
  ink: BLACK,
  fourColourInk: BLACK,
  glow: "#19b8e8",
  outline:
    "M0 -52C14 -27 46 -13 46 11C46 35 16 40 4 20C5 34 10 44 19 50L-19 50" +
    "C-10 44 -5 34 -4 20C-16 40 -46 35 -46 11C-46 -13 -14 -27 0 -52Z",
  angular: "M0 -52L47 4 42 25 22 33 5 19 17 50 -17 50 -5 19 -22 33 -42 25 -47 4Z",
  brush:
    "M3 -50C-10 -26 -42 -8 -35 13C-30 28 -8 22 0 4M0 -44C12 -24 42 -8 35 13C30 28 8 22 0 4" +
    "M1 -14C2 22 -2 40 -14 48L16 47",
  pixels:
    "....#.... ...###... ..#####.. .#######. ######### ######### .##.#.##. ....#.... ...###...",
};

/** By the API's `Suit`. */
export const SIGNS: Readonly<Record<number, Sign>> = {
  1: CLUBS,
  2: DIAMONDS,
  3: HEARTS,
  4: SPADES,
};

export interface SuitStyle {
  /** Draws in the current colour. `id` is free for the drawing's own definitions. */
  readonly draw: (sign: Sign, id: string) => ReactNode;
  readonly fourColour?: true;
}

const edgeOf = (outline: string): Line => flatten(outline)[0] ?? [];
const solid = (sign: Sign) => <path d={sign.outline} />;

function clipped(sign: Sign, id: string, filling: ReactNode) {
  return (
    <>
      <clipPath id={id}>{solid(sign)}</clipPath>
      <g clipPath={`url(#${id})`}>{filling}</g>
    </>
  );
}

function facets(sign: Sign, every: number, from: number): string {
  const triangles = pieces(edgeOf(sign.angular)).map((piece): Line => [[0, -2], ...piece]);
  return polygons(triangles.filter((_, index) => index % every === from));
}

const STIPPLES = range(10)
  .flatMap((row) => range(9).map((i): Point => [(i - 4 - (row % 2) / 2) * 13, row * 11.5 - 52]))
  .map((point) => disc(point, 4.8))
  .join("");

const HATCHING = strokes(
  range(13).map((i) => [
    [i * 16 - 150, 55],
    [i * 16 - 40, -55],
  ]),
);

export const SUIT_STYLES = {
  classic: { draw: solid },
  "four-colour": { draw: solid, fourColour: true },
  outline: { draw: (sign) => <Pen d={sign.outline} w={9} transform="scale(.93)" /> },
  inline: {
    draw: (sign, id) => (
      <>
        {solid(sign)}
        {clipped(sign, id, <Pen d={sign.outline} w={17} stroke={PAPER} />)}
        <Pen d={sign.outline} w={8} />
      </>
    ),
  },
  plump: {
    draw: (sign) => <Pen d={sign.outline} w={16} fill="currentColor" transform="scale(.98 .8)" />,
  },
  slender: { draw: (sign) => <path d={sign.outline} transform="scale(.66 1.14)" /> },
  angular: { draw: (sign) => <path d={sign.angular} /> },
  pixel: { draw: (sign) => <path d={bitmap(sign.pixels, [-49.5, -49.5], 11, 11)} /> },
  faceted: {
    draw: (sign) => (
      <>
        <Pen d={sign.angular} w={4} fill="currentColor" />
        <path d={facets(sign, 2, 0)} fill="#fff" opacity={0.45} />
        <path d={facets(sign, 4, 1)} fill="#000" opacity={0.3} />
        <path d={sign.angular} fill="#fff" opacity={0.3} transform="scale(.42)" />
      </>
    ),
  },
  halved: {
    draw: (sign, id) => (
      <g transform="scale(.95)">
        {clipped(sign, id, <path d="M-55 -55H0V55H-55Z" />)}
        <Pen d={sign.outline} w={6} />
      </g>
    ),
  },
  engraved: {
    draw: (sign, id) => (
      <g transform="scale(.95)">
        {clipped(sign, id, <Pen d={HATCHING} w={5} />)}
        <Pen d={sign.outline} w={6} />
      </g>
    ),
  },
  stippled: {
    // Without the tint, dots are too coarse to tell a club from a spade.
    draw: (sign, id) =>
      clipped(
        sign,
        id,
        <>
          <path d={sign.outline} opacity={0.22} />
          <path d={STIPPLES} />
        </>,
      ),
  },
  stencil: {
    draw: (sign, id) =>
      clipped(
        sign,
        id,
        <path d="M-55 -55H-4V-9H-55ZM4 -55H55V-9H4ZM-55 -1H-4V55H-55ZM4 -1H55V55H4Z" />,
      ),
  },
  brush: {
    draw: (sign) => (
      <path
        d={flatten(sign.brush)
          .map((line) => brushMark(line, (along) => 3 + 21 * Math.sin(Math.PI * along ** 0.8)))
          .join("")}
      />
    ),
  },
  glossy: {
    draw: (sign, id) => (
      <>
        <radialGradient id={`${id}g`} cx=".38" cy=".28" r=".75">
          <stop stopColor="#fff" stopOpacity={0.75} />
          <stop offset=".5" stopColor="#fff" stopOpacity={0.05} />
          <stop offset="1" stopOpacity={0.55} />
        </radialGradient>
        {solid(sign)}
        <path d={sign.outline} fill={`url(#${id}g)`} />
        {clipped(
          sign,
          id,
          <ellipse cx={-4} cy={-23} rx={14} ry={6} fill="#fff" transform="rotate(-22)" />,
        )}
      </>
    ),
  },
  neon: {
    draw: (sign) => (
      <g transform="scale(.84)">
        <Pen d={sign.outline} w={30} stroke={sign.glow} opacity={0.18} />
        <Pen d={sign.outline} w={20} stroke={sign.glow} opacity={0.45} />
        <Pen d={sign.outline} w={11} />
        <Pen d={sign.outline} w={3} stroke="#fff" />
      </g>
    ),
  },
  medallion: {
    draw: (sign) => (
      <>
        <circle r={52} />
        <path d={sign.outline} fill={PAPER} transform="scale(.68)" />
      </>
    ),
  },
  gilded: {
    draw: (sign) => (
      <g transform="scale(.85)">
        <Pen d={sign.outline} w={22} stroke="#94691a" />
        <Pen d={sign.outline} w={17} stroke={GOLD} />
        {solid(sign)}
      </g>
    ),
  },
} satisfies Record<string, SuitStyle>;
