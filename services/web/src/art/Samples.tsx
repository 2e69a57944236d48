/** One part of a card's face, large enough to choose by. */

import { type Design, lookOf, PAPER, useSvgId } from "./design";
import { path } from "./geometry";
import { GLYPHS } from "./glyphs";
import { NUMBER_STYLES, type NumberStyle } from "./numerals";
import { SIGNS, SUIT_STYLES, type SuitStyle } from "./suits";

// A suit, a rank and a place.
const QUARTERS = [
  [4, 14, -60, -62],
  [3, 13, 60, -62],
  [2, 10, -60, 62],
  [1, 7, 60, 62],
] as const;

export function FaceSample({ design, of }: { design: Design; of: "suits" | "ranks" }) {
  const id = useSvgId();
  const suitStyle = lookOf<string, SuitStyle>(SUIT_STYLES, design.suitStyleId, "classic");
  const numberStyle = lookOf<string, NumberStyle>(NUMBER_STYLES, design.numberStyleId, "classic");
  return (
    <svg className="art-sample" viewBox="-135 -135 270 270" fill="currentColor" aria-hidden="true">
      <rect x={-135} y={-135} width={270} height={270} rx={22} fill={PAPER} />
      {QUARTERS.map(([suit, rank, x, y]) => {
        const [sign, glyph] = [SIGNS[suit], GLYPHS[rank]];
        if (!sign || !glyph) return null;
        const ink = suitStyle.fourColour ? sign.fourColourInk : sign.ink;
        return (
          <g key={suit} color={ink} fill="currentColor" transform={path`translate(${x} ${y})`}>
            {of === "suits" ? (
              suitStyle.draw(sign, `${id}${String(suit)}`)
            ) : (
              <g transform="scale(.74) translate(-28 -50)">{numberStyle(glyph)}</g>
            )}
          </g>
        );
      })}
    </svg>
  );
}
