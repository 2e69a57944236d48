/** A rank in each number style, drawn in the current colour in the glyph's own box. */

import type { ReactNode } from "react";
import { PAPER } from "./design";
import {
  bitmap,
  brushMark,
  disc,
  flatten,
  type Line,
  type Point,
  path,
  pieces,
  polygons,
  resample,
  strokes,
  warp,
} from "./geometry";
import { type Glyph, SEGMENTS } from "./glyphs";
import { Pen } from "./Pen";

export type NumberStyle = (glyph: Glyph) => ReactNode;

const CUT = { strokeLinecap: "square", strokeLinejoin: "miter", strokeMiterlimit: 1.6 } as const;

/** About the glyph's centre. */
const around = (transform: string) => `translate(28 50) ${transform} translate(-28 -50)`;

/** A ten is half as wide again as the rest, and must fit the same corner. */
const isWide = (glyph: Glyph) => glyph.pixels.indexOf(" ") > 5;

/** The spine, resized before it is stroked, so that the pen stays round. */
function resized(glyph: Glyph, across: number, down: number): string {
  return strokes(
    warp(flatten(glyph.spine), (x, y) => [28 + (x - 28) * across, 50 + (y - 50) * down]),
  );
}

/** An oval pen gives thick stems and thin bars. */
function shaded(glyph: Glyph, stem: number, bar: number) {
  const squeezed = warp(flatten(glyph.spine), (x, y) => [(x * bar) / stem, y]);
  return <Pen d={strokes(squeezed)} w={bar} transform={`scale(${String(stem / bar)} 1)`} />;
}

function serifed(glyph: Glyph, stem: number, bar: number) {
  const brackets = (glyph.serifs ?? []).map(([x, y]) => {
    const up = y > 50 ? -1 : 1;
    return path`M${x - 18} ${y - 5 * up}h36v${6 * up}q-11 0 -12 ${9 * up}h-12q-1 ${-9 * up} -12 ${-9 * up}Z`;
  });
  return (
    <>
      {shaded(glyph, stem, bar)}
      <path d={brackets.join("")} />
      <path d={(glyph.drops ?? []).map((point) => disc(point, stem * 0.6)).join("")} />
    </>
  );
}

function feet(glyph: Glyph, reach: number): string {
  return (glyph.serifs ?? []).map(([x, y]) => path`M${x - reach} ${y}h${2 * reach}`).join("");
}

function nibMarks(glyph: Glyph): ReactNode {
  const marks = flatten(glyph.broken)
    .flatMap(pieces)
    .map(([[x0, y0], [x1, y1]]): Line => {
      const corners: Point[] = [
        [x0 - 8, y0 + 6],
        [x0 + 8, y0 - 6],
        [x1 + 8, y1 - 6],
        [x1 - 8, y1 + 6],
      ];
      // One winding for all, or overlapping marks would cancel.
      return 6 * (x1 - x0) + 8 * (y1 - y0) < 0 ? corners.reverse() : corners;
    });
  return <Pen d={polygons(marks)} w={3} fill="currentColor" />;
}

function segment(name: string): Line[] {
  return flatten(SEGMENTS[name] ?? "")
    .flatMap(pieces)
    .map(([[x0, y0], [x1, y1]]) => {
      const length = Math.hypot(x1 - x0, y1 - y0);
      const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
      const at = (on: number, off: number): Point => [
        x0 + dx * on - dy * off,
        y0 + dy * on + dx * off,
      ];
      return [
        at(2, 0),
        at(10, 8),
        at(length - 10, 8),
        at(length - 2, 0),
        at(length - 10, -8),
        at(10, -8),
      ];
    });
}

function lamps(glyph: Glyph): string {
  const lit: Point[] = [];
  for (const [x, y] of flatten(glyph.spine).flatMap((line) => resample(line, 17))) {
    if (lit.every(([x0, y0]) => Math.hypot(x - x0, y - y0) > 11)) lit.push([x, y]);
  }
  return lit.map((point) => disc(point, 7.6)).join("");
}

export const NUMBER_STYLES = {
  classic: (glyph) => serifed(glyph, 19, 11),
  modern: (glyph) => <Pen d={glyph.spine} w={13} {...CUT} />,
  jumbo: (glyph) => <Pen d={resized(glyph, isWide(glyph) ? 1.12 : 1.4, 1.28)} w={25} {...CUT} />,
  hairline: (glyph) => <Pen d={resized(glyph, 1.1, 1.06)} w={5.5} />,
  slab: (glyph) => (
    <>
      <Pen d={glyph.spine} w={20} {...CUT} />
      <Pen d={feet(glyph, 9)} w={19} {...CUT} />
      <Pen d={(glyph.drops ?? []).map(([x, y]) => path`M${x} ${y}h1`).join("")} w={25} {...CUT} />
    </>
  ),
  italic: (glyph) => <g transform={around("skewX(-15) scale(.9 1)")}>{serifed(glyph, 17, 7)}</g>,
  condensed: (glyph) => <Pen d={resized(glyph, 0.62, 1.16)} w={15} {...CUT} />,
  wide: (glyph) => (
    <g transform={around(`scale(${isWide(glyph) ? "1.16" : "1.5"} .68)`)}>
      <Pen d={glyph.spine} w={16} {...CUT} />
    </g>
  ),
  bubble: (glyph) => (
    <>
      <Pen d={resized(glyph, 1.08, 0.96)} w={28} />
      <Pen
        d={resized(glyph, 1.08, 0.96)}
        w={5}
        stroke={PAPER}
        opacity={0.7}
        strokeDasharray="16 58"
        transform="translate(-4 -4)"
      />
    </>
  ),
  typewriter: (glyph) => (
    <>
      <g transform={around("translate(0 -10) rotate(-5) scale(.95 .82)")}>
        <Pen d={glyph.spine + feet(glyph, 14)} w={11} />
      </g>
      <Pen d="M-10 108H66" w={8} />
    </>
  ),
  handwritten: (glyph) => {
    const lines = flatten(glyph.spine).map((line) => resample(line, 5));
    const wobbling = warp(lines, (x, y) => [
      x + 3.5 * Math.sin(y / 11) + (50 - y) * 0.12,
      y + 4 * Math.sin(x / 12) - (x - 28) * 0.2,
    ]);
    return <Pen d={strokes(wobbling)} w={10} />;
  },
  brush: (glyph) => (
    <path
      transform={around("skewY(-7)")}
      d={flatten(glyph.spine)
        .map((line) => brushMark(line, (along) => 4 + 20 * Math.sin(Math.PI * along ** 0.6)))
        .join("")}
    />
  ),
  gothic: nibMarks,
  deco: (glyph) => <Pen d={glyph.spine + glyph.doubled} w={7.5} {...CUT} />,
  stencil: (glyph) => (
    <>
      {shaded(glyph, 25, 16)}
      <Pen d={isWide(glyph) ? "M46 -12V112M-20 50H12" : "M28 -12V112"} w={8} stroke={PAPER} />
    </>
  ),
  outline: (glyph) => (
    <>
      <Pen d={glyph.spine} w={25} {...CUT} />
      <Pen d={glyph.spine} w={13} {...CUT} stroke={PAPER} />
    </>
  ),
  shadow: (glyph) => (
    <>
      <Pen d={glyph.spine} w={17} {...CUT} opacity={0.4} transform="translate(7 8)" />
      <Pen d={glyph.spine} w={17} {...CUT} transform="translate(-3 -2)" />
    </>
  ),
  pixel: (glyph) => <path d={bitmap(glyph.pixels, [isWide(glyph) ? -20 : -12, -6], 16, 15)} />,
  digital: (glyph) => (
    <path
      d={polygons(Array.from(glyph.segments).flatMap(segment))}
      transform={around("skewX(-5)")}
    />
  ),
  marquee: (glyph) => <path d={lamps(glyph)} />,
  circled: (glyph) => (
    <>
      <Pen d={disc([28, 50], 56)} w={6} />
      <Pen d={resized(glyph, 0.68, 0.6)} w={12} />
    </>
  ),
  seal: (glyph) => (
    <>
      <rect x={-26} y={-10} width={108} height={120} rx={12} />
      <Pen d={resized(glyph, 0.86, 0.76)} w={14} {...CUT} stroke={PAPER} />
    </>
  ),
} satisfies Record<string, NumberStyle>;
