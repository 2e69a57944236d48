import { bigTwo } from "./big-two";
import { gongZhu } from "./gong-zhu";
import { osphe } from "./osphe";
import { paiGow } from "./pai-gow";
import { thirteen } from "./thirteen";

export const BOOKS = new Map([
  ["big_two", bigTwo],
  ["gong_zhu", gongZhu],
  ["osphe", osphe],
  ["thirteen", thirteen],
  ["pai_gow", paiGow],
]);
