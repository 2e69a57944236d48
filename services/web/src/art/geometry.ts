/** The little plane geometry that turns one outline into many styles. */

export type Point = readonly [x: number, y: number];
export type Line = readonly Point[];

const CURVE_STEPS = 10;

/** The strokes of an SVG path as straight pieces. It reads absolute M, L, C and Z only. */
export function flatten(path: string): Line[] {
  const lines: Point[][] = [];
  for (const [, command, rest = ""] of path.matchAll(/([MLCZ])([^MLCZ]*)/g)) {
    const numbers = (rest.match(/-?[\d.]+/g) ?? []).map(Number);
    const points = range(numbers.length / 2).map((i): Point => [
      numbers[2 * i] ?? 0,
      numbers[2 * i + 1] ?? 0,
    ]);
    if (command === "M") lines.push([]);
    const line = lines[lines.length - 1] ?? [];
    if (command === "Z") line.push(at(line, 0));
    else if (command === "C") line.push(...curve([at(line, line.length - 1), ...points]));
    else line.push(...points);
  }
  return lines;
}

function curve(controls: Line): Point[] {
  return range(CURVE_STEPS).map((step) => {
    let points = controls;
    while (points.length > 1) {
      points = pieces(points).map(([from, to]) => between(from, to, (step + 1) / CURVE_STEPS));
    }
    return at(points, 0);
  });
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** A line's point, or its nearest end. */
function at(line: Line, index: number): Point {
  return line[Math.max(0, Math.min(line.length - 1, index))] ?? [0, 0];
}

export function pieces(line: Line): [Point, Point][] {
  return line.slice(1).map((to, index) => [at(line, index), to]);
}

function between([x0, y0]: Point, [x1, y1]: Point, share: number): Point {
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

function distance([x0, y0]: Point, [x1, y1]: Point): number {
  return Math.hypot(x1 - x0, y1 - y0);
}

export function warp(lines: readonly Line[], move: (x: number, y: number) => Point): Line[] {
  return lines.map((line) => line.map(([x, y]) => move(x, y)));
}

/** Points along a line at even distances, as near to `gap` as fits, with both ends. */
export function resample(line: Line, gap: number): Line {
  const length = pieces(line).reduce((sum, [from, to]) => sum + distance(from, to), 0);
  const step = length / Math.max(1, Math.round(length / gap));
  const points = [at(line, 0)];
  let walked = 0;
  for (const [from, to] of pieces(line)) {
    const span = distance(from, to);
    while (span > 0 && points.length * step <= walked + span + 1e-6) {
      points.push(between(from, to, (points.length * step - walked) / span));
    }
    walked += span;
  }
  return points;
}

/** A brush's mark along a line. `width` is given how far along it is, from 0 to 1. */
export function brushMark(line: Line, width: (along: number) => number): string {
  const spine = resample(line, 4);
  const radius = (index: number) => width(index / (spine.length - 1)) / 2;
  // Each piece is wound the same way as the round joints, so that overlaps never cancel.
  const bodies = pieces(spine).map(([from, to], index): Line => {
    const span = distance(from, to) || 1;
    const side = ([x, y]: Point, by: number): Point => [
      x + ((to[1] - from[1]) / span) * by,
      y - ((to[0] - from[0]) / span) * by,
    ];
    const [near, far] = [radius(index), radius(index + 1)];
    return [side(from, near), side(to, far), side(to, -far), side(from, -near)];
  });
  return polygons(bodies) + spine.map((point, index) => disc(point, radius(index))).join("");
}

export function polar(radius: number, degrees: number): Point {
  const radians = (degrees * Math.PI) / 180;
  return [radius * Math.sin(radians), -radius * Math.cos(radians)];
}

/** A number from 0 to 1 that looks random and is the same on every machine. */
export function scatter(index: number): number {
  let bits = Math.imul(index + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

/** Fills each `{}` of a path with a number, rounded to keep the path short. */
export function path(parts: TemplateStringsArray, ...numbers: number[]): string {
  return String.raw(parts, ...numbers.map((number) => Math.round(number * 10) / 10));
}

export function strokes(lines: readonly Line[]): string {
  return lines.map((line) => `M${line.map(([x, y]) => path`${x} ${y}`).join(" ")}`).join("");
}

export function polygons(lines: readonly Line[]): string {
  return lines.map((line) => `${strokes([line])}Z`).join("");
}

export function disc([x, y]: Point, r: number): string {
  return path`M${x - r} ${y}a${r} ${r} 0 0 1 ${2 * r} 0a${r} ${r} 0 0 1 ${-2 * r} 0Z`;
}

export function square([x, y]: Point, side: number): string {
  return path`M${x} ${y}h${side}v${side}h${-side}Z`;
}

export function star([x, y]: Point, radius: number, points = 4, waist = 0.3): string {
  const outline = range(2 * points).map((i) =>
    polar(i % 2 ? radius * waist : radius, (180 * i) / points),
  );
  return polygons(warp([outline], (dx, dy) => [x + dx, y + dy]));
}

/** The squares of a picture whose rows are parted by spaces, with `#` for ink. */
export function bitmap(rows: string, [left, top]: Point, pitch: number, side: number): string {
  return rows
    .split(" ")
    .flatMap((row, y) =>
      Array.from(row, (mark, x) =>
        mark === "#" ? square([left + x * pitch, top + y * pitch], side) : "",
      ),
    )
    .join("");
}
