/** The core, which runs anywhere. `./browser` and `./node` add their platform's defaults to it. */

import "./base/text-encoding.js";

export {
  Client,
  type ClientOptions,
  type PracticeOptions,
  type QuickPlayOptions,
} from "./client.js";
export type { SeenDeal } from "./deals/seen.js";
export type { Socket } from "./play/play-socket.js";
export { newKey, toHex, type RandomBytes } from "./base/random.js";
export { Refusal } from "./base/refusal.js";
export { keyedCalls, withRequestKey } from "./base/request-keys.js";
export {
  isProviderRedirect,
  proofFromRedirect,
  proofFromToken,
  type Attempt,
  type IdentityProof,
} from "./account/identities.js";
export type { PreviousGuest, RestoreProof } from "./account/restores.js";
export { memoryStorage, readJson, type KeyValueStorage } from "./base/storage.js";
export { preloadedStorage, type AsyncStorage } from "./base/preloaded-storage.js";
export type { KeyBackup } from "./account/key-backup.js";
export type { FinishedHand } from "./play/finished-hands.js";
export { DealNotVerified } from "./play/play-hand.js";
export type { PartyState } from "./play/party.js";
export type { Place, QueueTerms, Standing } from "./play/queue.js";
export { Store } from "./base/store.js";
export { asksForAHand, type Action, type StreamStatus } from "./play/stream.js";
export {
  hasStake,
  isAbsent,
  isSittingOut,
  owesReady,
  ownStatus,
  usesDemoChips,
  type TableState,
} from "./play/table-state.js";
export type { MoveInit, TableWatch } from "./play/table-watch.js";
export { applyUpdate } from "./play/table-state.js";
export { isStillIn } from "./tournaments/entries.js";
export type { ChooseMove, PlayTournamentOptions } from "./tournaments/play.js";
export { hasEnded, levelLeftMs, type TournamentWatch } from "./tournaments/watch.js";
export { checkDeal, CHECKS, type DealReport, type Verdict } from "./deals/check.js";
export { cardId, faceOf, isCode, type Face } from "./deals/codes.js";
export type { DealFacts } from "./deals/facts.js";
export { readRecord } from "./deals/record.js";
