import type { HandResult } from "@proto/hand_pb";
import type { Table } from "@proto/table_pb";
import type { CSSProperties } from "react";
import type { Scene } from "./scene";

export type Side = "bottom" | "right" | "top" | "left";

const DIRECTIONS = { bottom: [0, 1], right: [1, 0], top: [0, -1], left: [-1, 0] };

/** The viewer sits at the bottom, and play goes anticlockwise: right, top, left. */
export function sideOf(chair: number, viewerChair: number, chairCount: number): Side {
  const steps = (chair - viewerChair + chairCount) % chairCount;
  if (steps === 0) return "bottom";
  if (chairCount === 2) return "top";
  if (steps === 1) return "right";
  return steps === chairCount - 1 ? "left" : "top";
}

/** Sets --dx and --dy to point from the middle of the table to a seat. */
export function towards({ state, chairs }: Scene, seat: number): CSSProperties {
  const side = sideOf(chairs[seat] ?? 0, state.you?.chair ?? 0, state.table.chairs.length);
  const [dx, dy] = DIRECTIONS[side];
  return { "--dx": dx, "--dy": dy } as CSSProperties;
}

export function seatIn({ seats }: HandResult, playerId: string): number | undefined {
  const seat = seats.findIndex(({ player }) => player?.playerId === playerId);
  return seat < 0 ? undefined : seat;
}

/** A chair is empty, or has a bot that nobody is waiting for. */
export function hasRoom(table: Table): boolean {
  if (table.tournamentId) return false;
  return table.chairs.some(({ player, nextPlayer }) => !nextPlayer && (!player || player.bot));
}

/** The player sits at the table, or waits for a bot's chair. */
export function hasChair(table: Table, playerId: string): boolean {
  return table.chairs.some(({ player, nextPlayer }) =>
    [player?.playerId, nextPlayer?.playerId].includes(playerId),
  );
}
