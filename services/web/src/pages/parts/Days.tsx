import type { ReactNode } from "react";
import { useTimes } from "./times";

interface DaysProps<T> {
  /** Newest first. */
  items: T[];
  timeOf: (item: T) => bigint;
  children: (item: T) => ReactNode;
}

/** A list with a heading for each of the player's own days. */
export function Days<T>({ items, timeOf, children }: DaysProps<T>) {
  const times = useTimes();
  const days = new Map<string, T[]>();
  for (const item of items) {
    const day = times.day(timeOf(item));
    days.set(day, [...(days.get(day) ?? []), item]);
  }
  return [...days].map(([day, itemsOfDay]) => (
    <section key={day}>
      <h2 className="page-subhead">{day}</h2>
      <ol className="page-rows">{itemsOfDay.map(children)}</ol>
    </section>
  ));
}
