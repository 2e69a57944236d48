import { useDesign } from "../../app/room";
import { CardBack, CardFace } from "../../art";
import { faceOf } from "../../games/cards";

const EMBLEMS = new Map([
  ["big_two", "2s"],
  ["gong_zhu", "Qs"],
  ["osphe", "Ah"],
  ["thirteen", "Kd"],
  ["pai_gow", "7c"],
]);

export function GameIcon({ game }: { game: string }) {
  const design = useDesign();
  const emblem = EMBLEMS.get(game);
  return (
    <span className="page-game-icon">
      <CardBack design={design} />
      {emblem && <CardFace card={faceOf(emblem)} design={design} />}
    </span>
  );
}
