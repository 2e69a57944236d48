/** A card's two sides. They are pictures only: whatever holds one gives it its name. */

import { memo, type ReactNode } from "react";
import { Court, LIVERIES } from "./courts";
import { COLOURS, type Design, lookOf, PAPER, useSvgId } from "./design";
import { type Point, path } from "./geometry";
import { GLYPHS } from "./glyphs";
import { NUMBER_STYLES, type NumberStyle } from "./numerals";
import { PATTERNS, type Pattern } from "./patterns";
import { Pen } from "./Pen";
import { SIGNS, SUIT_STYLES, type SuitStyle } from "./suits";

/** The API's `Card`. */
export interface PlayingCard {
  readonly rank: number;
  readonly suit: number;
}

interface SideProps {
  design?: Design | undefined;
  className?: string | undefined;
}

const ACE = 14;

const columns = (...rows: number[]) =>
  rows.flatMap((y): Point[] => [
    [-33, y],
    [33, y],
  ]);
const middle = (...rows: number[]) => rows.map((y): Point => [0, y]);

const PIPS: Readonly<Record<number, readonly Point[]>> = {
  2: middle(-100, 100),
  3: middle(-104, 0, 104),
  4: columns(-104, 104),
  5: [...columns(-104, 104), ...middle(0)],
  6: columns(-104, 0, 104),
  7: [...columns(-108, 0, 108), ...middle(-54)],
  8: [...columns(-108, 0, 108), ...middle(-54, 54)],
  9: [...columns(-120, -42, 42, 120), ...middle(0)],
  10: [...columns(-124, -38, 38, 124), ...middle(-81, 81)],
};

function Blank({
  className = "",
  children,
}: {
  className?: string | undefined;
  children: ReactNode;
}) {
  return (
    <svg className={`art-card ${className}`} viewBox="-125 -175 250 350" aria-hidden="true">
      <rect
        x={-124}
        y={-174}
        width={248}
        height={348}
        rx={18}
        fill={PAPER}
        stroke="#b9b3a6"
        strokeWidth={2}
      />
      {children}
    </svg>
  );
}

function Pips({ rank, href }: { rank: number; href: string }) {
  const size = rank <= 3 ? 0.74 : rank <= 6 ? 0.52 : 0.46;
  return PIPS[rank]?.map(([x, y]) => (
    <use
      key={path`${x} ${y}`}
      href={href}
      transform={`${path`translate(${x} ${y})`} scale(${String(y > 0 ? -size : size)})`}
    />
  ));
}

interface FaceProps extends PlayingCard {
  suitStyle: SuitStyle;
  numberStyle: NumberStyle;
}

// A table's every update brings new card objects, so this compares their plain values.
const Face = memo(function Face({ rank, suit, suitStyle, numberStyle }: FaceProps) {
  const id = useSvgId();
  const [sign, glyph, livery] = [SIGNS[suit], GLYPHS[rank], LIVERIES[suit]];
  if (!sign || !glyph || !livery) return null;
  const href = `#${id}s`;
  return (
    <g color={suitStyle.fourColour ? sign.fourColourInk : sign.ink} fill="currentColor">
      <defs>
        <g id={`${id}s`}>{suitStyle.draw(sign, `${id}d`)}</g>
      </defs>
      {rank in PIPS && <Pips rank={rank} href={href} />}
      {rank > 10 && rank < ACE && (
        <>
          <Court rank={rank} livery={livery} id={`${id}c`} />
          <use href={href} transform="scale(.31)" />
        </>
      )}
      {rank === ACE && (
        <>
          <Pen
            d="M0 -112L8 -100 0 -88 -8 -100ZM0 112L8 100 0 88 -8 100ZM-38 -100H-17M38 -100H17M-38 100H-17M38 100H17"
            w={2.5}
            opacity={0.5}
          />
          <use href={href} transform="scale(1.25)" />
        </>
      )}
      <g id={`${id}i`}>
        <g transform="translate(-89 -125) scale(.53) translate(-28 -50)">{numberStyle(glyph)}</g>
        <use href={href} transform="translate(-90 -59) scale(.46)" />
      </g>
      <use href={`#${id}i`} transform="rotate(180)" />
    </g>
  );
});

export function CardFace({ card, design, className }: SideProps & { card: PlayingCard }) {
  return (
    <Blank className={className}>
      <Face
        rank={card.rank}
        suit={card.suit}
        suitStyle={lookOf<string, SuitStyle>(SUIT_STYLES, design?.suitStyleId, "classic")}
        numberStyle={lookOf<string, NumberStyle>(NUMBER_STYLES, design?.numberStyleId, "classic")}
      />
    </Blank>
  );
}

const PANEL = { x: -111, y: -161, width: 222, height: 322, rx: 10 };
const FIELD = { x: -103, y: -153, width: 206, height: 306, rx: 5 };

const Back = memo(function Back(props: { pattern: Pattern; ground: string; ink: string }) {
  const {
    pattern: { tile, centre },
    ground,
    ink,
  } = props;
  const id = useSvgId();
  return (
    <g color={ink} fill="currentColor">
      <rect {...PANEL} fill={ground} />
      {tile && (
        <>
          <pattern id={`${id}t`} width={tile[0]} height={tile[1]} patternUnits="userSpaceOnUse">
            {tile[2](ground)}
          </pattern>
          <rect {...FIELD} fill={`url(#${id}t)`} />
        </>
      )}
      {centre && (
        <>
          <clipPath id={`${id}c`}>
            <rect {...FIELD} />
          </clipPath>
          <g clipPath={`url(#${id}c)`}>{centre(ground)}</g>
        </>
      )}
      <rect {...FIELD} fill="none" stroke={ink} strokeWidth={2.5} />
    </g>
  );
});

export function CardBack({ design, className }: SideProps) {
  const [ground, ink] = lookOf(COLOURS, design?.colourId, "crimson");
  const pattern = lookOf<string, Pattern>(PATTERNS, design?.patternId, "lattice");
  return (
    <Blank className={className}>
      <Back pattern={pattern} ground={ground} ink={ink} />
    </Blank>
  );
}
