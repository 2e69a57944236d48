import type { Transport } from "@connectrpc/connect";
import { AccountService } from "../gen/cardroom/v1/account_pb.js";
import { BrandService } from "../gen/cardroom/v1/brand_pb.js";
import { LeaderboardService } from "../gen/cardroom/v1/leaderboard_pb.js";
import { TournamentService } from "../gen/cardroom/v1/tournament_pb.js";
import { Refusal } from "../base/refusal.js";
import { CALL_PATIENCE_MS, retrying } from "../base/retries.js";
import type { Session } from "./session.js";

// A visitor makes these with no token, so that neither the rankings nor a restore makes a guest.
const OPEN_CALLS: unknown[] = [
  AccountService.method.getMailStatus,
  AccountService.method.getPicture,
  AccountService.method.getSignInOptions,
  AccountService.method.listBuiltInPictures,
  AccountService.method.listRegions,
  AccountService.method.requestRestoreCode,
  AccountService.method.startProviderAttempt,
  BrandService.method.getBrand,
  LeaderboardService.method.getPlayerPage,
  LeaderboardService.method.listAmong,
  LeaderboardService.method.listBoards,
  LeaderboardService.method.listPeriods,
  LeaderboardService.method.listTop,
  TournamentService.method.listTournamentResults,
];

/** Adds the token, renews it, repeats what may be repeated, and throws only `Refusal`. */
export function signedTransport(plain: Transport, session: Session): Transport {
  return {
    stream: (...args) => plain.stream(...args),
    unary(method, signal, timeoutMs, headers, input, context) {
      if (OPEN_CALLS.includes(method) && session.isVisitor()) {
        const read = () => plain.unary(method, signal, timeoutMs, headers, input, context);
        return retrying(read, CALL_PATIENCE_MS);
      }
      let callerId = session.profile.get().playerId;
      const attempt = async (mayRenew: boolean): ReturnType<typeof send> => {
        const token = await session.token();
        const { playerId } = session.profile.get();
        if (playerId !== (callerId ||= playerId)) {
          throw new Refusal("SESSION_REVOKED", "This device has moved to another account.");
        }
        try {
          return await send(token);
        } catch (error) {
          const refusal = Refusal.from(error);
          if (session.refused(token, refusal) && mayRenew) return attempt(false);
          throw refusal;
        }
      };
      const send = (token: string) => {
        const signed = new Headers(headers);
        signed.set("authorization", `Bearer ${token}`);
        return plain.unary(method, signal, timeoutMs, signed, input, context);
      };
      return retrying(() => attempt(true), CALL_PATIENCE_MS);
    },
  };
}
