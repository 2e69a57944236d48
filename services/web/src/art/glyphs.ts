/** The thirteen ranks as pen strokes, 56 units wide and 100 high, so that no font is needed. */

import type { Point } from "./geometry";

export interface Glyph {
  /** The middle of the pen's track. */
  readonly spine: string;
  /** The same in straight cuts, for a broad nib. */
  readonly broken: string;
  /** Where a stem ends in a serif, and where a curve ends in a drop. */
  readonly serifs?: readonly Point[];
  readonly drops?: readonly Point[];
  /** A second stem, inside the first. */
  readonly doubled: string;
  /** Five by seven. */
  readonly pixels: string;
  /** Lit segments: a to g as on any display, and those of `SEGMENTS` beyond. */
  readonly segments: string;
}

/** By the API's `Rank`. */
export const GLYPHS: Readonly<Record<number, Glyph>> = {
  2: {
    spine: "M3 24C3 8 15 0 28 0C43 0 53 10 53 26C53 54 6 66 3 100L56 100",
    broken: "M4 20L28 0 52 18 52 40 4 96 20 90 42 100 56 88",
    drops: [[6, 24]],
    doubled: "M37 2L37 54",
    pixels: ".###. #...# ....# ...#. ..#.. .#... #####",
    segments: "abged",
  },
  3: {
    spine: "M4 0L52 0 24 39C44 37 55 50 55 68C55 88 44 100 27 100C15 100 5 94 2 80",
    broken: "M4 16L26 0 50 16 50 32 24 48 52 60 52 82 26 100 2 84",
    drops: [[6, 79]],
    doubled: "M38 42L38 97",
    pixels: "##### ...#. ..#.. ...#. ....# #...# .###.",
    segments: "abgcd",
  },
  4: {
    spine: "M43 100L43 0 -1 70 59 70",
    broken: "M42 0L0 66 58 66M42 0L42 92 52 100",
    serifs: [[43, 100]],
    doubled: "M28 25L28 100",
    pixels: "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
    segments: "fgbc",
  },
  5: {
    spine:
      "M51 0L10 0 5 46C12 39 20 36 29 36C45 36 55 49 55 67C55 87 44 100 27 100C15 100 5 94 2 80",
    broken: "M54 0L42 8 8 2 8 48 30 36 52 52 52 82 26 100 2 84",
    drops: [[6, 79]],
    doubled: "M38 39L38 97",
    pixels: "##### #.... ####. ....# ....# #...# .###.",
    segments: "afgcd",
  },
  6: {
    spine:
      "M51 14C47 4 39 0 31 0C11 0 1 20 1 54C1 84 11 100 29 100C45 100 55 87 55 69" +
      "C55 51 45 40 30 40C16 40 4 48 2 64",
    broken: "M52 12L32 0 4 22 4 82 28 100 52 82 52 54 32 40 4 56",
    drops: [[48, 15]],
    doubled: "M17 5L17 96",
    pixels: "..##. .#... #.... ####. #...# #...# .###.",
    segments: "afgecd",
  },
  7: {
    spine: "M0 0L55 0C36 30 24 60 21 100",
    broken: "M0 12L12 0 54 4 24 56 20 100M14 48L48 48",
    doubled: "M37 0C20 30 8 60 5 100",
    pixels: "##### ....# ...#. ..#.. .#... .#... .#...",
    segments: "abc",
  },
  8: {
    spine:
      "M28 45C13 45 5 35 5 23C5 9 14 0 28 0C42 0 51 9 51 23C51 35 43 45 28 45" +
      "C11 45 1 57 1 72C1 89 12 100 28 100C44 100 55 89 55 72C55 57 45 45 28 45",
    broken: "M28 0L6 16 6 32 52 62 52 84 28 100 4 84 4 62 50 32 50 16 28 0",
    doubled: "M19 3L19 97",
    pixels: ".###. #...# #...# .###. #...# #...# .###.",
    segments: "abcdefg",
  },
  9: {
    spine:
      "M5 86C9 96 17 100 25 100C45 100 55 80 55 46C55 16 45 0 27 0C11 0 1 13 1 31" +
      "C1 49 11 60 26 60C40 60 52 52 54 36",
    broken: "M4 88L24 100 52 78 52 18 28 0 4 18 4 46 24 60 52 44",
    drops: [[8, 85]],
    doubled: "M39 4L39 95",
    pixels: ".###. #...# #...# .#### ....# ...#. .##..",
    segments: "abcdfg",
  },
  10: {
    spine:
      "M-15 12L-4 0 -4 100M46 0C62 0 68 18 68 50C68 82 62 100 46 100C30 100 24 82 24 50C24 18 30 0 46 0",
    broken: "M-16 12L-6 2 -6 92 2 100M46 0L24 18 24 84 44 100 66 82 66 16 46 0",
    serifs: [[-4, 100]],
    doubled: "M39 3L39 97",
    pixels: "#..##. #.#..# #.#..# #.#..# #.#..# #.#..# #..##.",
    segments: "hijklmno",
  },
  11: {
    spine: "M44 0L44 72C44 90 36 100 24 100C11 100 4 91 4 76",
    broken: "M12 10L24 0 46 6 46 80 22 100 2 84 10 72",
    serifs: [[44, 0]],
    drops: [[7, 76]],
    doubled: "M29 0L29 99",
    pixels: "..### ...#. ...#. ...#. ...#. #..#. .##..",
    segments: "bcde",
  },
  12: {
    spine:
      "M28 0C48 0 58 18 58 48C58 78 48 96 28 96C8 96 -2 78 -2 48C-2 18 8 0 28 0" +
      "M28 68C40 76 44 104 62 106",
    broken: "M28 0L0 20 0 78 26 96 54 76 54 18 28 0M26 66L50 106 62 100",
    doubled: "M14 5L14 91",
    pixels: ".###. #...# #...# #...# #.#.# #..#. .##.#",
    segments: "abcdefq",
  },
  13: {
    spine: "M4 0L4 100M52 0L4 60M22 40L54 100",
    broken: "M-4 8L6 0 6 92 -2 100M56 8L46 0 8 50 28 46 48 100 60 90",
    serifs: [
      [4, 0],
      [4, 100],
      [51, 0],
      [53, 100],
    ],
    doubled: "M19 0L19 100",
    pixels: "#...# #..#. #.#.. ##... #.#.. #..#. #...#",
    segments: "fers",
  },
  14: {
    spine: "M0 100L28 0 56 100M10 68L46 68",
    broken: "M-4 92L6 100 12 40 44 0 48 92 58 100M12 62L46 62M8 12L20 2 44 2",
    serifs: [
      [1, 100],
      [55, 100],
    ],
    doubled: "M21 28L41 100",
    pixels: ".###. #...# #...# ##### #...# #...# #...#",
    segments: "abcefg",
  },
};

/** Each segment's two ends. A ten uses the narrow h to o, a queen q, and a king r and s. */
export const SEGMENTS: Readonly<Record<string, string>> = {
  a: "M2 0L54 0",
  b: "M54 0L54 50",
  c: "M54 50L54 100",
  d: "M2 100L54 100",
  e: "M2 50L2 100",
  f: "M2 0L2 50",
  g: "M2 50L54 50",
  h: "M-6 -4L-6 50",
  i: "M-6 50L-6 104",
  j: "M22 0L64 0",
  k: "M64 0L64 50",
  l: "M64 50L64 100",
  m: "M22 100L64 100",
  n: "M22 50L22 100",
  o: "M22 0L22 50",
  q: "M22 62L70 116",
  r: "M8 50L58 -4",
  s: "M8 50L58 104",
};
