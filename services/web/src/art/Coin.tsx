import { PAPER } from "./design";
import { disc } from "./geometry";
import { GLYPHS } from "./glyphs";
import { Pen } from "./Pen";

const spine = (rank: number) => GLYPHS[rank]?.spine ?? "";

const COINS = {
  1: { colour: "#2563b8", figures: ["M10 18L32 0V100"] },
  5: { colour: "#c22035", figures: [spine(5)] },
  10: { colour: "#17794c", figures: [spine(10)] },
  25: { colour: "#23242e", figures: [spine(2), spine(5)] },
};

export type CoinValue = keyof typeof COINS;

/** A coin to bet with. It is a picture only: whatever holds it gives it its name. */
export function Coin({
  value,
  className = "",
}: {
  value: CoinValue;
  className?: string | undefined;
}) {
  const { colour, figures } = COINS[value];
  return (
    <svg className={`art-coin ${className}`} viewBox="-50 -50 100 100" aria-hidden="true">
      <circle r={49} fill={colour} stroke="#0006" strokeWidth={1.5} />
      <circle
        r={42.5}
        fill="none"
        stroke={PAPER}
        strokeWidth={11}
        pathLength={24}
        strokeDasharray="1.1 1.9"
      />
      <circle r={30} fill={PAPER} />
      <Pen d={disc([0, 0], 33.5)} w={1.5} stroke="#f0cf75" />
      {figures.map((figure, index) => (
        <Pen
          key={figure}
          d={figure}
          w={17}
          stroke={colour}
          transform={`scale(.28) translate(${String(80 * index - 40 * figures.length + 12)} -50)`}
        />
      ))}
    </svg>
  );
}
