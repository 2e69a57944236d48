import { bigTwo } from "./big-two";
import type { Game } from "./game";
import { gongZhu } from "./gong-zhu";
import { osphe } from "./osphe";
import { paiGow } from "./pai-gow";
import { thirteen } from "./thirteen";

/** By the server's id. A game that it hosts and that is not here can't be played in this client. */
export const GAMES = new Map<string, Game>([
  ["big_two", bigTwo],
  ["gong_zhu", gongZhu],
  ["osphe", osphe],
  ["thirteen", thirteen],
  ["pai_gow", paiGow],
]);
