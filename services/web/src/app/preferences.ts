import { defaultStorage, Store } from "../connection";

const storage = defaultStorage();

/** A choice that this device remembers. */
function preference<T extends string | number | boolean>(name: string, initial: T): Store<T> {
  const key = `cardroom.${name}`;
  const store = new Store(initial);
  try {
    const kept: unknown = JSON.parse(storage.getItem(key) ?? "null");
    if (typeof kept === typeof initial) store.set(kept as T);
  } catch {
    // The initial value stands in for a damaged one.
  }
  store.subscribe(() => storage.setItem(key, JSON.stringify(store.get())));
  return store;
}

export const quickStakeCents = preference<number>("quickStakeCents", 0);
export const peopleOnly = preference<boolean>("peopleOnly", false);
export const sortBySuit = preference<boolean>("sortBySuit", false);
export const sortTricksBySuit = preference<boolean>("sortTricksBySuit", true);
