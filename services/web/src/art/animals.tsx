/** The built-in pictures, drawn so that they need no emoji font. Each is 100 units square. */

import type { ReactNode } from "react";
import { disc } from "./geometry";
import { Pen } from "./Pen";

export interface Animal {
  readonly ground: string;
  readonly drawing: ReactNode;
}

const DARK = "#33283a";
const WHITE = "#fffaf2";
const PINK = "#f29aa8";

/** Draws the right half, and its mirror image. */
function both(d: string, fill: string) {
  return (
    <>
      <path d={d} fill={fill} />
      <path d={d} fill={fill} transform="scale(-1 1)" />
    </>
  );
}

const head = (fill: string, rx = 31, ry = 28) => <ellipse cy={7} rx={rx} ry={ry} fill={fill} />;
const muzzle = (fill: string, rx = 14) => <ellipse cy={21} rx={rx} ry={12} fill={fill} />;
const eyes = (y = 3) => both(disc([12, y], 3.6), DARK);
const nostrils = both(disc([5.5, 20], 2.4), DARK);
const whiskers = (
  <Pen d="M19 15l18 -3M19 20l17 4M-19 15l-18 -3M-19 20l-17 4" w={1.2} stroke={DARK} />
);
const nose = (fill = DARK) => (
  <>
    <Pen d="M-7 23q5 4 7 -4q2 8 7 4" w={1.7} stroke={DARK} />
    <path d="M-5 13h10q0 5 -5 7q-5 -2 -5 -7Z" fill={fill} />
  </>
);

function animal(ground: string, ...layers: ReactNode[]): Animal {
  return { ground, drawing: layers.map((layer, index) => <g key={index}>{layer}</g>) };
}

export const ANIMALS: Readonly<Record<string, Animal>> = {
  "builtin-rat": animal(
    "#d8dee9",
    both(disc([25, -18], 16), "#8d93a3"),
    both(disc([25, -18], 10), PINK),
    head("#9ea4b3", 27, 26),
    eyes(),
    nose(PINK),
    whiskers,
  ),
  "builtin-ox": animal(
    "#e6d3b3",
    both("M14 -14C34 -14 40 -26 34 -38C30 -28 24 -26 12 -24Z", WHITE),
    both("M24 -8q14 -8 20 2q-8 10 -20 6Z", "#6f452a"),
    head("#8a5a38", 28),
    muzzle("#f0c6a8", 21),
    eyes(0),
    nostrils,
  ),
  "builtin-tiger": animal(
    "#ffd9a0",
    both(disc([23, -17], 10), "#d9701a"),
    head("#f08c28", 33),
    muzzle(WHITE, 16),
    <Pen
      d="M-8 -15H8M-6 -10H6M-9 -5H9M0 -15V-5M31 2l-8 3M31 12l-8 -1M-31 2l8 3M-31 12l8 -1"
      w={2.5}
      stroke={DARK}
    />,
    eyes(5),
    nose(),
  ),
  "builtin-rabbit": animal(
    "#e8d9f5",
    both("M4 -10C0 -50 30 -56 22 -10Z", WHITE),
    both("M10 -16C8 -42 22 -44 17 -16Z", PINK),
    head(WHITE, 28, 25),
    eyes(5),
    nose(PINK),
  ),
  "builtin-dragon": animal(
    "#bfe8c9",
    both("M9 -16L16 -42 21 -31 31 -35 21 -12Z", "#e5a72e"),
    both("M22 -10L43 -8 34 2 43 10 32 14 36 25 18 24Z", "#d6452f"),
    head("#2f9e63", 28),
    muzzle("#a5dd8c", 20),
    eyes(-1),
    nostrils,
    both("M8 28h7l-3 9Z", WHITE),
  ),
  "builtin-snake": animal(
    "#e2f0b6",
    <Pen d="M0 10C-30 40 30 36 14 56" w={22} stroke="#4d8a2c" />,
    <ellipse cy={-5} rx={28} ry={23} fill="#69ab3c" />,
    <Pen d="M0 9v13l-4 5M0 22l4 5" w={2.4} stroke="#d6303f" />,
    <Pen d="M-13 5q13 8 26 0" w={2} stroke={DARK} />,
    both(disc([12, -9], 6.5), "#fbe36a"),
    eyes(-9),
  ),
  "builtin-horse": animal(
    "#f0cdb0",
    both("M8 -20L20 -41 24 -12Z", "#8a4e26"),
    <ellipse cy={4} rx={23} ry={33} fill="#a8622f" />,
    <path d="M0 -16L5 12H-5Z" fill={WHITE} />,
    <path d="M-14 -22Q0 -44 14 -22Q2 -20 -2 -10Q-4 -20 -14 -22Z" fill={DARK} />,
    <ellipse cy={24} rx={18} ry={14} fill="#e6b48a" />,
    eyes(-3),
    nostrils,
  ),
  "builtin-sheep": animal(
    "#c5e3f6",
    both(disc([11, -20], 15) + disc([25, -6], 14) + disc([24, 15], 14) + disc([10, 26], 14), WHITE),
    both("M16 -4q18 -4 24 8q-14 6 -24 0Z", "#c99f80"),
    head("#e8c5a6", 21, 24),
    both(disc([7, -16], 10), WHITE),
    eyes(),
    nose(),
  ),
  "builtin-monkey": animal(
    "#fbe7a1",
    both(disc([32, 6], 11), "#8a5632"),
    both(disc([33, 6], 6), "#f4cfa6"),
    head("#8a5632", 30, 30),
    both(disc([10, 2], 13), "#f4cfa6"),
    muzzle("#f4cfa6", 19),
    eyes(),
    both(disc([3, 14], 1.5), DARK),
    <Pen d="M-9 22q9 8 18 0" w={2} stroke={DARK} />,
  ),
  "builtin-rooster": animal(
    "#ffc9bd",
    both(disc([0, -29], 10) + disc([12, -23], 8), "#d92f35"),
    head(WHITE, 28),
    both(disc([4, 30], 7), "#d92f35"),
    <path d="M0 8L10 15 0 26 -10 15Z" fill="#f2a41f" />,
    eyes(),
  ),
  "builtin-dog": animal(
    "#c9d6f7",
    head("#dfae72", 28),
    both("M14 -20C40 -26 48 14 34 18C24 16 26 -6 14 -20Z", "#7a4a28"),
    muzzle(WHITE, 15),
    <path d="M-4 24h8v6a4 4 0 0 1 -8 0Z" fill={PINK} />,
    eyes(),
    nose(),
  ),
  "builtin-pig": animal(
    "#f8c8d4",
    both("M10 -18L34 -29 29 -2Z", "#dd6f8c"),
    head("#f097ac", 32),
    <ellipse cy={19} rx={14} ry={10} fill="#dd6f8c" />,
    eyes(),
    nostrils,
  ),
  "builtin-cat": animal(
    "#bde8e4",
    both("M6 -18L29 -34 30 0Z", "#6f7686"),
    both("M15 -17L26 -25 26 -8Z", PINK),
    head("#7f8797", 32, 26),
    both(disc([12, 3], 6.5), "#d9ef7a"),
    eyes(),
    nose(PINK),
    whiskers,
  ),
  "builtin-panda": animal(
    "#cfe3bd",
    both(disc([24, -17], 11), DARK),
    head(WHITE, 33),
    both("M6 0C8 -10 22 -6 23 7C22 16 4 12 6 0Z", DARK),
    both(disc([13, 2], 2.6), WHITE),
    nose(),
  ),
  "builtin-fox": animal(
    "#fde3cf",
    both("M6 -16L30 -37 32 0Z", "#b84a18"),
    <path d="M0 35L-38 10C-30 -30 30 -30 38 10Z" fill="#e8702a" />,
    both("M0 35L38 10C20 4 6 12 0 28Z", WHITE),
    eyes(1),
    <circle cy={30} r={5} fill={DARK} />,
  ),
  "builtin-owl": animal(
    "#d5cbe8",
    both("M4 -18L31 -31 28 0Z", "#6a4a36"),
    head("#7f5b42", 32, 31),
    both(disc([14, 2], 14), WHITE),
    both(disc([13, 2], 8), "#f2b52c"),
    both(disc([13, 2], 4.6), DARK),
    <path d="M0 9L6 14 0 25 -6 14Z" fill="#f2a41f" />,
  ),
};

export const ROBOT = animal(
  "#c7d3e2",
  <Pen d="M0 -18V-31M-34 2V14M34 2V14" w={5} stroke="#51617a" />,
  <circle cy={-33} r={5} fill="#e0574a" />,
  <rect x={-30} y={-19} width={60} height={52} rx={13} fill="#697c99" />,
  <rect x={-23} y={-10} width={46} height={23} rx={10} fill="#1d2637" />,
  both(disc([11, 1], 5), "#6ff0d2"),
  <Pen d="M-10 23H10" w={3.5} stroke="#dbe4f0" />,
);

export const NOBODY = animal(
  "#aeb6bf",
  <path d={`${disc([0, -10], 18)}M-34 50C-34 2 34 2 34 50Z`} fill="#eef1f4" />,
);
