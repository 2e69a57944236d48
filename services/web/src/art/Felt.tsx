/** The table's surface. It uses no SVG filters, which phones repaint slowly. */

import { type HTMLAttributes, memo, type ReactNode } from "react";
import { type Design, lookOf, type Palette, useSvgId } from "./design";
import { disc, path, range, scatter, star } from "./geometry";
import { Pen } from "./Pen";

interface Background {
  readonly palette: Palette;
  /** A tile's size in pixels, and its drawing in the current colour. */
  readonly tile: readonly [width: number, height: number, draw: (id: string) => ReactNode];
  readonly over?: ReactNode;
  /** How strongly the ink lights the centre. */
  readonly light: number;
}

const weave = () => <path d="M0 0h2v2H0ZM2 2h2v2H2Z" fill="#000" opacity={0.06} />;

function grain(): string {
  return range(30)
    .map((i) => {
      const [y, bend] = [i * 6 + 3 * scatter(i), 12 * scatter(i + 40) - 6];
      return path`M0 ${y}C100 ${y + bend} 160 ${y + bend} 260 ${y}S420 ${y - bend} 520 ${y}`;
    })
    .join("");
}

const VEINS =
  "M0 90C60 100 90 160 170 170S260 250 330 262S430 330 470 420M470 0C490 50 520 83 560 90" +
  "M170 170C200 130 260 120 290 70S350 20 360 0M360 420C366 380 340 320 330 262" +
  "M0 300C50 290 80 330 140 336S200 380 230 372M560 300C520 308 500 250 440 220S420 170 390 160";

const BACKGROUNDS = {
  "green-felt": { palette: ["#14603f", "#2b8a5f"], tile: [4, 4, weave], light: 0.9 },
  "blue-baize": {
    palette: ["#17466e", "#5b93c2"],
    tile: [4, 4, weave],
    over: (
      <ellipse
        cx="50%"
        cy="50%"
        rx="42%"
        ry="38%"
        fill="none"
        stroke="currentColor"
        strokeWidth={2}
        strokeDasharray="8 6"
      />
    ),
    light: 0.3,
  },
  "red-velvet": {
    palette: ["#5e1424", "#8a2a3e"],
    tile: [
      64,
      88,
      () => (
        <>
          <Pen d="M0 0L64 88M64 0L0 88" w={9} stroke="#000" opacity={0.09} />
          <Pen d="M0 0L64 88M64 0L0 88" w={1.5} />
          <path d={disc([32, 44], 3.5)} />
        </>
      ),
    ],
    light: 0.6,
  },
  walnut: {
    palette: ["#4a2f1d", "#6e4a2f"],
    tile: [
      520,
      180,
      () => (
        <>
          <path d="M0 60H520V120H0Z" opacity={0.3} />
          <Pen d={grain()} w={1.3} opacity={0.8} />
          <Pen
            d="M0 1H520M0 60H520M0 120H520M90 0V60M390 60V120M230 120V180"
            w={2}
            stroke="#24150b"
          />
        </>
      ),
    ],
    light: 0.35,
  },
  "tea-house": {
    palette: ["#7a6233", "#a08650"],
    tile: [
      48,
      48,
      () => (
        <>
          <Pen d="M3 4H21M3 12H21M3 20H21M27 28H45M27 36H45M27 44H45" w={6} opacity={0.5} />
          <Pen
            d="M28 3V21M36 3V21M44 3V21M4 27V45M12 27V45M20 27V45"
            w={6}
            stroke="#000"
            opacity={0.13}
          />
        </>
      ),
    ],
    light: 0.1,
  },
  marble: {
    palette: ["#2c3036", "#7b828c"],
    tile: [
      560,
      420,
      () => (
        <>
          <Pen d={VEINS} w={26} opacity={0.06} />
          <Pen d={VEINS} w={7} opacity={0.13} />
          <Pen d={VEINS} w={1.2} opacity={0.7} strokeDasharray="150 12 60 5" />
        </>
      ),
    ],
    light: 0.2,
  },
  "night-sky": {
    palette: ["#0d1433", "#aab6f0"],
    tile: [
      380,
      340,
      () => (
        <path
          opacity={0.6}
          d={range(80)
            .map((i) => {
              const place = [6 + 368 * scatter(2 * i), 6 + 328 * scatter(2 * i + 1)] as const;
              return i % 11 ? disc(place, 0.6 + (i % 3) * 0.4) : star(place, 5);
            })
            .join("")}
        />
      ),
    ],
    light: 0.14,
  },
  lanterns: {
    palette: ["#2a1420", "#f09a4a"],
    tile: [
      460,
      400,
      (id) => (
        <>
          <radialGradient id={id}>
            <stop offset=".45" stopColor="currentColor" />
            <stop offset="1" stopColor="#e0452c" stopOpacity={0} />
          </radialGradient>
          {range(20).map((i) => (
            <circle
              key={i}
              cx={44 + 372 * scatter(3 * i)}
              cy={44 + 312 * scatter(3 * i + 1)}
              r={12 + 32 * scatter(3 * i + 2)}
              fill={`url(#${id})`}
              opacity={0.14 + (i % 4) * 0.07}
            />
          ))}
        </>
      ),
    ],
    light: 0.1,
  },
} satisfies Record<string, Background>;

const WHOLE = { width: "100%", height: "100%" };

const Surface = memo(function Surface({ background }: { background: Background }) {
  const {
    palette: [ground, ink],
    tile: [width, height, draw],
    over,
    light,
  } = background;
  const id = useSvgId();
  return (
    <svg className="art-felt-surface" color={ink} fill="currentColor" aria-hidden="true">
      <pattern id={`${id}t`} width={width} height={height} patternUnits="userSpaceOnUse">
        {draw(`${id}d`)}
      </pattern>
      <radialGradient id={`${id}l`} r=".72">
        <stop stopColor={ink} stopOpacity={light} />
        <stop offset=".68" stopColor={ground} stopOpacity={0} />
        <stop offset="1" stopOpacity={0.3} />
      </radialGradient>
      <rect {...WHOLE} fill={ground} />
      <rect {...WHOLE} fill={`url(#${id}l)`} />
      <rect {...WHOLE} fill={`url(#${id}t)`} />
      {over}
    </svg>
  );
});

interface FeltProps extends HTMLAttributes<HTMLDivElement> {
  design?: Design | undefined;
}

export function Felt({ design, className = "", children, ...rest }: FeltProps) {
  return (
    <div className={`art-felt ${className}`} {...rest}>
      <Surface
        background={lookOf<string, Background>(BACKGROUNDS, design?.backgroundId, "green-felt")}
      />
      {children}
    </div>
  );
}
