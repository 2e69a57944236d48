/** Jack, queen and king. Each is half a figure, from the card's middle up, about x = 0. */

import type { ReactNode } from "react";
import { GOLD, PAPER } from "./design";
import { disc, polar, range, star } from "./geometry";
import { Pen } from "./Pen";

export interface Livery {
  readonly robe: string;
  readonly trim: string;
  readonly hair: string;
  readonly ground: string;
}

const LINE = "#252238";
const SKIN = "#fbdfc2";
const STEEL = "#dde4ec";
const LIPS = "#c22836";

/** By the API's `Suit`. */
export const LIVERIES: Readonly<Record<number, Livery>> = {
  1: { robe: "#1f5a4a", trim: "#2b3150", hair: "#6b4226", ground: "#e3eee2" },
  2: { robe: "#d9482b", trim: "#1f6f8b", hair: "#b9692a", ground: "#fdeed2" },
  3: { robe: "#c22035", trim: "#27407c", hair: "#e9c05e", ground: "#fce4df" },
  4: { robe: "#27407c", trim: "#20222f", hair: "#494a5e", ground: "#e1e8f5" },
};

const SHOULDERS = "M-72 0C-72 -30 -52 -46 -20 -52H20C52 -46 72 -30 72 0";

function face(mouth: ReactNode) {
  return (
    <>
      <path d="M-22 -112H22V-88C22 -72 11 -61 0 -61S-22 -72 -22 -88Z" fill={SKIN} />
      <Pen d="M-17 -99q6 -4 12 -1M17 -99q-6 -4 -12 -1M1 -92l3 11h-5" w={1.6} />
      <path
        d="M-16 -92q5 -5 11 0q-5 4 -11 0ZM16 -92q-5 -5 -11 0q5 4 11 0Z"
        fill={LINE}
        stroke="none"
      />
      <path
        d={disc([-14, -81], 4.5) + disc([14, -81], 4.5)}
        fill="#f2a08e"
        stroke="none"
        opacity={0.6}
      />
      {mouth}
    </>
  );
}

function hand(x: number, y: number) {
  return <rect x={x - 8} y={y - 8} width={17} height={16} rx={6} fill={SKIN} />;
}

function jack({ robe, trim, hair }: Livery) {
  return (
    <>
      <path d={SHOULDERS} fill={trim} />
      <Pen d="M-58 -26V-4M-46 -36V-4M58 -26V-4M46 -36V-4" w={4} stroke={GOLD} />
      <path d="M-34 0V-49L-20 -52H20L34 -49V0" fill={robe} />
      <path d="M-34 -49L-22 -52 34 -12V0H30Z" fill={GOLD} />
      <path
        d="M-25 -112C-36 -96 -30 -84 -37 -72C-34 -62 -22 -62 -16 -68H16C22 -62 34 -62 37 -72C30 -84 36 -96 25 -112Z"
        fill={hair}
      />
      <path d="M-13 -66L-27 -52 -12 -40 0 -52 12 -40 27 -52 13 -66Z" fill={PAPER} />
      {face(<Pen d="M-6 -73q6 4 12 -1" w={2} stroke={LIPS} />)}
      <path
        d="M4 -124C6 -148 28 -154 48 -148C38 -144 40 -136 30 -134C30 -126 20 -124 14 -118Z"
        fill={PAPER}
      />
      <path d="M-26 -110C-50 -118 -34 -140 -4 -138C22 -138 42 -124 26 -110Z" fill={robe} />
      <path d="M-27 -115Q0 -122 27 -115L25 -105Q0 -112 -25 -105Z" fill={GOLD} />
      <circle cx={13} cy={-115} r={5} fill={trim} />
      <path d="M68 -118h5V-10h-5Z" fill="#8a5a2b" />
      <path
        d="M70.5 -150L77 -128 73 -116C80 -114 86 -118 89 -124C96 -112 96 -102 89 -90C86 -98 80 -102 73 -100H68L57 -108 68 -116 64 -128Z"
        fill={STEEL}
      />
      {hand(70, -30)}
    </>
  );
}

function queen({ robe, trim, hair }: Livery) {
  const petals = range(6).map((i) => {
    const [x, y] = polar(11, i * 60);
    return <circle key={i} cx={72 + x} cy={y - 100} r={7.5} fill={robe} />;
  });
  return (
    <>
      <path
        d="M-24 -116C-44 -100 -32 -84 -44 -66C-50 -54 -42 -44 -34 -42H34C42 -44 50 -54 44 -66C32 -84 44 -100 24 -116Z"
        fill={hair}
      />
      <path d="M-72 0C-72 -28 -54 -44 -28 -49H28C54 -44 72 -28 72 0" fill={robe} />
      <path d="M-30 -46L-20 0H20L30 -46Z" fill={trim} />
      <path
        d="M-9 -66C-8 -54 -16 -51 -28 -49C-22 -24 22 -24 28 -49C16 -51 8 -54 9 -66Z"
        fill={SKIN}
      />
      <path d="M-28 -49C-22 -24 22 -24 28 -49L38 -47C30 -12 -30 -12 -38 -47Z" fill={GOLD} />
      <path
        d={range(7)
          .map((i) => disc([(i - 3) * 4.8, -43 - (i - 3) ** 2], 2.5))
          .join("")}
        fill={PAPER}
        strokeWidth={1}
      />
      <path d={star([-52, -18], 10) + star([46, -16], 10)} fill={GOLD} stroke="none" />
      {face(<path d="M-7 -73q4 -4 7 -2q3 -2 7 2q-7 8 -14 0Z" fill={LIPS} stroke="none" />)}
      <path d="M0 -112C-6 -104 -16 -104 -24 -92V-116H24V-92C16 -104 6 -104 0 -112Z" fill={hair} />
      <path
        d="M-25 -112L-33 -134Q-20 -122 -16 -138Q-7 -124 0 -144Q7 -124 16 -138Q20 -122 33 -134L25 -112Q0 -119 -25 -112Z"
        fill={GOLD}
      />
      <path d={disc([0, -146], 4) + disc([-33, -136], 3.2) + disc([33, -136], 3.2)} fill={PAPER} />
      <circle cy={-124} r={3.6} fill={robe} />
      <Pen d="M72 -90C76 -68 66 -50 68 -16" w={3.5} stroke="#2e7048" />
      <path d="M72 -58C76 -72 84 -76 92 -76C90 -64 82 -58 72 -58Z" fill="#4c9a62" />
      {petals}
      <circle cx={72} cy={-100} r={7} fill={GOLD} />
      {hand(67, -30)}
    </>
  );
}

function king({ robe, trim, hair }: Livery) {
  return (
    <>
      <path d={SHOULDERS} fill={robe} />
      <path d="M-24 -50H24V0H-24Z" fill={trim} />
      <path
        d="M-20 -56L-46 -46C-44 -28 -38 -12 -36 0H-18ZM20 -56L46 -46C44 -28 38 -12 36 0H18Z"
        fill={PAPER}
      />
      <Pen d="M-35 -41v5M-27 -28v5M-29 -13v5M35 -41v5M27 -28v5M29 -13v5" w={3.4} />
      <Pen d="M-53 -35C-52 -22 -47 -12 -46 -3" w={4} stroke={GOLD} />
      <path
        d="M-25 -112C-36 -98 -30 -86 -36 -74C-40 -62 -26 -56 -18 -62H18C26 -56 40 -62 36 -74C30 -86 36 -98 25 -112Z"
        fill={hair}
      />
      {face(
        <>
          <path
            d="M-22 -86C-26 -58 -12 -46 0 -34C12 -46 26 -58 22 -86C18 -74 10 -76 0 -76S-18 -74 -22 -86Z"
            fill={hair}
          />
          <path d="M-6 -72H6Q0 -63 -6 -72Z" fill="#f0a090" strokeWidth={1} />
          <path
            d="M0 -79C-8 -82 -12 -72 -21 -75C-16 -66 -5 -70 0 -74C5 -70 16 -66 21 -75C12 -72 8 -82 0 -79Z"
            fill={hair}
          />
          <Pen d="M0 -60v15M-9 -62q0 7 3 12M9 -62q0 7 -3 12" w={1.1} />
        </>,
      )}
      <path d="M-26 -118C-28 -146 28 -146 26 -118Z" fill={robe} />
      <path d="M-27 -114L-36 -142 -16 -126 0 -148 16 -126 36 -142 27 -114Z" fill={GOLD} />
      <path d="M-28 -117H28V-106H-28Z" fill={GOLD} />
      <path
        d={[-17, 0, 17].map((x) => star([x, -111.5], 4.5, 4, 0.7)).join("") + disc([0, -129], 4)}
        fill={robe}
        stroke="none"
      />
      <path d="M70 -148L78 -134V-48H62V-134Z" fill={STEEL} />
      <Pen d="M70 -132V-52" w={1} />
      <path d="M52 -50H88V-42H74V-16H66V-42H52Z" fill={GOLD} />
      {hand(70, -30)}
    </>
  );
}

/** By the API's `Rank`. */
const FIGURES: Readonly<Record<number, (livery: Livery) => ReactNode>> = {
  11: jack,
  12: queen,
  13: king,
};

/** The whole two-headed picture about the origin, with room for a sign at its centre. */
export function Court({ rank, livery, id }: { rank: number; livery: Livery; id: string }) {
  return (
    <>
      <path
        d="M-46 -157H95q8 0 8 8V18q0 8 -8 8H62q-8 0 -8 8V149q0 8 -8 8H-95q-8 0 -8 -8V-18q0 -8 8 -8H-62q8 0 8 -8V-149q0 -8 8 -8Z"
        fill={livery.ground}
        stroke={GOLD}
        strokeWidth={2}
      />
      <g id={id} color={LINE} stroke={LINE} strokeWidth={1.8} strokeLinejoin="round">
        {FIGURES[rank]?.(livery)}
      </g>
      <use href={`#${id}`} transform="rotate(180)" />
      <g stroke={LINE} strokeWidth={1.8}>
        <rect x={-75} y={-5} width={150} height={10} rx={5} fill={GOLD} />
        <circle r={23} fill={PAPER} />
      </g>
    </>
  );
}
