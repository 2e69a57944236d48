/** The backs' patterns, drawn in the current colour on `ground`. */

import type { ReactNode } from "react";
import { disc, type Point, path, polar, polygons, range, scatter, star, strokes } from "./geometry";
import { Pen } from "./Pen";

export interface Pattern {
  /** A tile's size, and its drawing. A tile's corner lies on the card's centre. */
  readonly tile?: readonly [width: number, height: number, draw: (ground: string) => ReactNode];
  /** Drawn once over the tiles, about the card's centre. */
  readonly centre?: (ground: string) => ReactNode;
}

function stamp(places: readonly Point[], drawing: ReactNode) {
  return places.map(([x, y]) => (
    <g key={path`${x} ${y}`} transform={path`translate(${x} ${y})`}>
      {drawing}
    </g>
  ));
}

/** The places of a half-drop repeat, top row first, so that lower ones overlap. */
function staggered(width: number, height: number): Point[] {
  return range(5).flatMap((row) =>
    (row % 2 ? [0, width] : [width / 2]).map((x): Point => [x, ((row - 1) * height) / 2]),
  );
}

function blossom(ground: string, radius: number) {
  const petals = range(5).map((i) => disc(polar(radius * 0.58, i * 72), radius * 0.42));
  return (
    <>
      <path d={petals.join("") + disc([0, 0], radius / 2)} />
      <path d={star([0, 0], radius * 0.6, 5, 0.22)} fill={ground} />
    </>
  );
}

function rosette(radius: number, swing: number, lobes: number, turns: number): string {
  const steps = lobes * 14;
  const points = range(steps).map((i) =>
    polar(radius + swing * Math.cos((2 * Math.PI * lobes * i) / steps), (360 * turns * i) / steps),
  );
  return polygons([points]);
}

const CONSTELLATIONS: readonly (readonly Point[])[] = [
  [
    [-78, -118],
    [-44, -126],
    [-20, -100],
    [8, -84],
    [14, -48],
    [62, -44],
    [70, -86],
    [8, -84],
  ],
  [
    [-80, -40],
    [-52, -6],
    [-22, -26],
    [0, 10],
    [44, 4],
    [78, 34],
  ],
  [
    [-70, 64],
    [-30, 54],
    [-12, 96],
    [-58, 122],
    [-70, 64],
  ],
  [
    [-12, 96],
    [34, 78],
    [66, 118],
  ],
];

const CLOUD =
  "M-14 8C-30 8 -30 -12 -16 -11C-16 -27 8 -27 9 -12C24 -15 26 8 10 8C16 14 26 14 34 10" +
  "C24 22 0 20 -4 10C-7 12 -12 11 -14 8Z";

export const PATTERNS = {
  lattice: {
    tile: [20, 26, () => <Pen d="M0 0L20 26M20 0L0 26" w={1.8} />],
    centre: (ground) => (
      <>
        <Pen d="M0 -52L40 0 0 52 -40 0Z" w={4} fill={ground} />
        <path d={star([0, 0], 29, 4, 0.42)} />
      </>
    ),
  },
  pinstripe: {
    tile: [11, 10, () => <path d="M4.5 0h2v10h-2Z" />],
    centre: (ground) => (
      <>
        <Pen d="M-100 -150H100V150H-100Z" w={22} stroke={ground} />
        <Pen d="M-90 -140H90V140H-90Z" w={3} />
      </>
    ),
  },
  "polka-dots": { tile: [36, 36, () => stamp(staggered(36, 36), <circle r={7} />)] },
  chequer: { tile: [36, 36, () => <path d="M0 0h18v36h18V18H0Z" opacity={0.9} />] },
  chevron: { tile: [52, 40, () => <path d="M0 0L26 22 52 0V18L26 40 0 18Z" />] },
  honeycomb: {
    tile: [38, 66, () => <Pen d="M0 11L19 0 38 11V33L19 44 0 33ZM19 44V66" w={3} />],
  },
  brickwork: {
    tile: [52, 44, () => <path d="M2 2h48v18H2ZM0 24h24v18H0ZM28 24h24v18H28Z" opacity={0.7} />],
  },
  "ocean-waves": {
    tile: [
      56,
      28,
      (ground) =>
        stamp(
          staggered(56, 28),
          <Pen d={[27, 19, 11, 3].map((r) => disc([0, 0], r)).join("")} w={2.4} fill={ground} />,
        ),
    ],
  },
  tartan: {
    tile: [
      70,
      70,
      () => (
        <>
          <Pen d="M0 20H70" w={26} opacity={0.35} />
          <Pen d="M20 0V70" w={26} opacity={0.35} />
          <Pen d="M0 50H70M0 60H70M50 0V70M60 0V70" w={2.4} opacity={0.8} />
        </>
      ),
    ],
  },
  argyle: {
    tile: [
      52,
      88,
      () => (
        <>
          <path d="M26 0L52 44 26 88 0 44Z" opacity={0.5} />
          <Pen d="M0 0L52 88M52 0L0 88" w={2} strokeDasharray="5 5.2" />
        </>
      ),
    ],
  },
  bamboo: {
    tile: [
      72,
      104,
      () => (
        <>
          <path d="M6 2h15q-4 24 0 48H6q4 -24 0 -48ZM6 54h15q-4 24 0 48H6q4 -24 0 -48Z" />
          <path
            d="M47 0h8v20h-8ZM46 24h10q-2 24 0 48H46q2 -24 0 -48ZM47 76h8v28h-8Z"
            opacity={0.6}
          />
          <path d="M21 52q6 -20 22 -24q-5 17 -22 24q17 0 22 16q-17 -2 -22 -16ZM56 74q13 6 14 24q-13 -8 -14 -24Z" />
        </>
      ),
    ],
  },
  "old-coins": {
    tile: [
      64,
      64,
      (ground) =>
        stamp(
          staggered(64, 64),
          <>
            <circle r={25} stroke={ground} strokeWidth={3} />
            <circle r={19} fill="none" stroke={ground} strokeWidth={1.5} />
            <path d="M-7 -7H7V7H-7Z" fill={ground} />
          </>,
        ),
    ],
  },
  "greek-key": {
    tile: [
      42,
      52,
      () => (
        <Pen d="M0 42H7V10H35V32H25V21H16V42H42M0 0H42M0 52H42" w={3.6} strokeLinejoin="miter" />
      ),
    ],
  },
  sunburst: {
    centre: (ground) => (
      <>
        <path
          d={polygons(
            range(24).map((i) => [[0, 0], polar(200, i * 15 - 3.5), polar(200, i * 15 + 3.5)]),
          )}
          opacity={0.85}
        />
        <circle r={30} stroke={ground} strokeWidth={10} />
      </>
    ),
  },
  "plum-blossom": {
    tile: [
      84,
      96,
      (ground) => (
        <>
          <g transform="translate(22 24)">{blossom(ground, 20)}</g>
          <g transform="translate(62 68) rotate(30)">{blossom(ground, 17)}</g>
          <g transform="translate(66 20) rotate(50)" opacity={0.6}>
            {blossom(ground, 9)}
          </g>
          <g transform="translate(18 74) rotate(15)" opacity={0.6}>
            {blossom(ground, 10)}
          </g>
        </>
      ),
    ],
  },
  "tumbling-blocks": {
    tile: [
      48,
      84,
      () =>
        stamp(
          staggered(48, 84),
          <>
            <path d="M0 -28L24 -14 0 0 -24 -14Z" />
            <path d="M0 0V28L-24 14V-14Z" opacity={0.45} />
          </>,
        ),
    ],
  },
  circuit: {
    tile: [
      84,
      84,
      (ground) => (
        <>
          <Pen
            d="M0 14H20L34 28H50M84 14H68M14 84V68L28 54H44M14 0V3M0 42H14M84 42H72L58 56V84M58 0V4L50 12H38M34 72H42M74 62V74"
            w={2.8}
          />
          <Pen
            d={(
              [
                [50, 28],
                [68, 14],
                [44, 54],
                [14, 42],
                [38, 12],
                [34, 72],
                [74, 74],
              ] as const
            )
              .map((pad) => disc(pad, 4.2))
              .join("")}
            w={2.8}
            fill={ground}
          />
        </>
      ),
    ],
  },
  "lucky-clouds": {
    tile: [
      100,
      88,
      (ground) =>
        stamp(
          staggered(100, 88),
          <>
            <path d={CLOUD} />
            <Pen
              d="M-16 -11C-6 -10 -8 2 -15 0M9 -12C-2 -10 0 4 8 1C12 -1 10 -5 7 -4"
              w={2.4}
              stroke={ground}
            />
          </>,
        ),
    ],
  },
  constellation: {
    centre: () => (
      <>
        <Pen d={strokes(CONSTELLATIONS)} w={1.3} opacity={0.8} />
        <path
          d={CONSTELLATIONS.flat()
            .map((point, i) => star(point, 7 + 8 * scatter(i)))
            .join("")}
        />
        <path
          d={range(70)
            .map((i) =>
              disc([scatter(2 * i) * 200 - 100, scatter(2 * i + 1) * 300 - 150], 1 + (i % 3) / 2),
            )
            .join("")}
          opacity={0.7}
        />
      </>
    ),
  },
  guilloche: {
    centre: () => (
      <Pen d={rosette(76, 22, 53, 6) + rosette(34, 19, 29, 5)} w={1} transform="scale(1 1.46)" />
    ),
  },
  "dragon-scales": {
    tile: [
      40,
      40,
      (ground) =>
        stamp(
          staggered(40, 40).reverse(),
          <Pen
            d="M-20 -12C-20 8 -10 14 0 22C10 14 20 8 20 -12M0 2V13M-8 -1L-6 7M8 -1L6 7"
            w={2}
            fill={ground}
          />,
        ),
    ],
    centre: (ground) => (
      <>
        <Pen d={disc([0, 0], 58)} w={4} fill={ground} />
        {range(8).map((i) => (
          <path
            key={i}
            d="M-10 -24C-15 -40 2 -38 4 -52C16 -40 4 -34 10 -24Z"
            transform={path`rotate(${i * 45})`}
          />
        ))}
        <circle r={23} stroke={ground} strokeWidth={4} />
        <Pen d="M-12 -2A12 12 0 0 1 0 -13" w={3} stroke={ground} />
      </>
    ),
  },
} satisfies Record<string, Pattern>;
