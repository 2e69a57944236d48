import { defaultStorage, readJson, Store } from "cardroom-sdk/browser";

const storage = defaultStorage();

/** A choice that this device remembers. */
function preference<T extends string | number | boolean>(name: string, initial: T): Store<T> {
  const key = `cardroom.${name}`;
  const kept = readJson<T>(storage, key);
  const store = new Store(typeof kept === typeof initial ? (kept as T) : initial);
  store.subscribe(() => storage.setItem(key, JSON.stringify(store.get())));
  return store;
}

export const quickStakeCents = preference<number>("quickStakeCents", 0);
/** Each game's chosen queue, as "big_two/taiwan", with spaces between. */
export const quickQueues = preference<string>("quickQueues", "");
export const backupPutOffAtMs = preference<number>("backupPutOffAtMs", 0);
export const peopleOnly = preference<boolean>("peopleOnly", false);
export const acceptParties = preference<boolean>("acceptParties", false);
export const turnAlerts = preference<boolean>("turnAlerts", true);
export const sortBySuit = preference<boolean>("sortBySuit", false);
export const sortTricksBySuit = preference<boolean>("sortTricksBySuit", true);
