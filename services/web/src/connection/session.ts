import { create } from "@bufbuild/protobuf";
import { createClient, type Transport } from "@connectrpc/connect";
import { AccountService, type Session as Grant } from "@proto/account_pb";
import { ProfileSchema } from "@proto/profile_pb";
import { randomBytes, toHex } from "./random";
import { Refusal } from "./refusal";
import type { KeyValueStorage } from "./storage";
import { Store } from "./store";

const DEVICE_KEY = "cardroom.deviceKey";
const NEXT_DEVICE_KEY = "cardroom.nextDeviceKey";
const USED_SHARE_OF_LIFETIME = 0.9;
const STALE_TOKEN_REASONS = ["TOKEN_EXPIRED", "UNAUTHENTICATED"];
const FINAL_REASONS = ["SESSION_REVOKED", "BANNED"];

export interface RestoreKeys {
  deviceKey: string;
  previousDeviceKey: string;
}

/** A device key, and the short-lived access token that it is traded for. */
export class Session {
  readonly profile = new Store(create(ProfileSchema));
  /** Why this device can no longer sign in: it was signed out, or its player is banned. */
  readonly ended = new Store<Refusal | undefined>(undefined);
  readonly #accounts;
  readonly #storage: KeyValueStorage;
  #token = "";
  #renewAtMs = 0;
  #signingIn?: Promise<void>;

  constructor(transport: Transport, storage: KeyValueStorage) {
    this.#accounts = createClient(AccountService, transport);
    this.#storage = storage;
  }

  /** A token with time to run. On a device with no key, this makes a guest. */
  async token(): Promise<string> {
    const ended = this.ended.get();
    if (ended) throw ended;
    if (Date.now() >= this.#renewAtMs) {
      await (this.#signingIn ??= this.#signIn().finally(() => (this.#signingIn = undefined)));
    }
    return this.#token;
  }

  /** Takes note of a refusal that came to this token. True if a fresh token may do better. */
  refused(token: string, refusal: Refusal): boolean {
    const stale = STALE_TOKEN_REASONS.includes(refusal.reason);
    if (token !== this.#token) return stale;
    if (FINAL_REASONS.includes(refusal.reason)) this.ended.set(refusal);
    if (stale) this.#renewAtMs = 0;
    return stale;
  }

  /** Moves this device to the account that `call` signs a new key in to. */
  async restore<T extends { session?: Grant }>(call: (keys: RestoreKeys) => Promise<T>) {
    // Stored first and reused, so that a lost reply loses nothing.
    const deviceKey = this.#storage.getItem(NEXT_DEVICE_KEY) ?? this.#makeKey(NEXT_DEVICE_KEY);
    const previousDeviceKey = this.#storage.getItem(DEVICE_KEY) ?? "";
    try {
      const response = await call({ deviceKey, previousDeviceKey });
      this.#storage.setItem(DEVICE_KEY, deviceKey);
      this.#storage.removeItem(NEXT_DEVICE_KEY);
      this.#adopt(response.session);
      return response;
    } catch (error) {
      if (Refusal.from(error).reason === "DEVICE_KEY_IN_USE") {
        this.#storage.removeItem(NEXT_DEVICE_KEY);
      }
      throw error;
    }
  }

  /** Drops the key of a session that has ended. The next call makes a new guest. */
  forget(): void {
    this.#storage.removeItem(DEVICE_KEY);
    this.#token = "";
    this.#renewAtMs = 0;
    this.ended.set(undefined);
  }

  async #signIn(): Promise<void> {
    try {
      this.#adopt(await this.#grant());
    } catch (error) {
      const refusal = Refusal.from(error);
      this.refused(this.#token, refusal);
      throw refusal;
    }
  }

  async #grant(): Promise<Grant | undefined> {
    const stored = this.#storage.getItem(DEVICE_KEY);
    if (stored) {
      try {
        return (await this.#accounts.signIn({ deviceKey: stored })).session;
      } catch (error) {
        // A key is stored before its guest is made, so the server may never have heard of it.
        if (Refusal.from(error).reason !== "UNAUTHENTICATED") throw error;
      }
    }
    const deviceKey = stored ?? this.#makeKey(DEVICE_KEY);
    return (await this.#accounts.createGuest({ deviceKey })).session;
  }

  #makeKey(name: string): string {
    const key = toHex(randomBytes(32));
    this.#storage.setItem(name, key);
    return key;
  }

  #adopt(grant: Grant | undefined): void {
    if (!grant?.profile) throw new Refusal("INTERNAL", "The server sent no session.");
    this.#token = grant.accessToken;
    this.#renewAtMs = Date.now() + grant.expiresInSeconds * 1000 * USED_SHARE_OF_LIFETIME;
    this.profile.set(grant.profile);
    this.ended.set(undefined);
  }
}
