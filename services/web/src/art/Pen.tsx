import type { SVGProps } from "react";

interface PenProps extends SVGProps<SVGPathElement> {
  d: string;
  w: number;
}

/** A path drawn with a round pen `w` wide, in the current colour unless told otherwise. */
export function Pen({ w, ...rest }: PenProps) {
  return (
    <path
      fill="none"
      stroke="currentColor"
      strokeWidth={w}
      strokeLinecap="round"
      strokeLinejoin="round"
      {...rest}
    />
  );
}
