import { ANIMALS, type Animal, NOBODY, ROBOT } from "./animals";
import { useUpload } from "./uploads";

/** The API's `Profile`. */
export interface Pictured {
  readonly playerId: string;
  readonly displayName: string;
  readonly bot: boolean;
  readonly pictureId: string;
}

interface AvatarProps {
  profile?: Pictured | undefined;
  /** In pixels. Without it, the picture is as wide as its parent. */
  size?: number | undefined;
  className?: string | undefined;
}

const GROUNDS = ["#b5473c", "#a8621b", "#4f7d2c", "#1d7d74", "#2f6bb3", "#6b52b5", "#a6417f"];

function animal({ ground, drawing }: Animal) {
  return (
    <>
      <circle r={50} fill={ground} />
      {drawing}
    </>
  );
}

function initial({ playerId, displayName }: Pictured) {
  const sum = Array.from(playerId).reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return (
    <>
      <circle r={50} fill={GROUNDS[sum % GROUNDS.length]} />
      <text y={17} textAnchor="middle" fontSize={48} fontWeight={600} fill="#fff">
        {Array.from(displayName)[0]?.toUpperCase()}
      </text>
    </>
  );
}

function drawing(profile: Pictured | undefined) {
  if (!profile) return animal(NOBODY);
  const builtIn = ANIMALS[profile.pictureId];
  if (builtIn) return animal(builtIn);
  if (profile.bot) return animal(ROBOT);
  return profile.displayName ? initial(profile) : animal(NOBODY);
}

/** A player's round picture. It always stands beside their name, so it has none of its own. */
export function Avatar({ profile, size, className = "" }: AvatarProps) {
  const upload = useUpload(profile?.pictureId);
  return (
    <svg
      className={`art-avatar ${className}`}
      style={{ width: size }}
      viewBox="-50 -50 100 100"
      aria-hidden="true"
    >
      {upload ? <image href={upload} x={-50} y={-50} width={100} height={100} /> : drawing(profile)}
    </svg>
  );
}
