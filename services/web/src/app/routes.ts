import { useMemo, useSyncExternalStore } from "react";

/** The address after "#/", in parts: "#/rules/osphe" is the page "rules" with ["osphe"]. */
export interface Route {
  page: string;
  parts: string[];
}

function subscribe(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => {
    const [page = "", ...parts] = hash.replace(/^#/, "").split("/").filter(Boolean).map(decode);
    return { page, parts };
  }, [hash]);
}

export function href(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export function navigate(...parts: string[]): void {
  location.hash = href(...parts);
}

/** Goes somewhere, and leaves no way back to a page that only led there. */
export function redirect(...parts: string[]): void {
  location.replace(href(...parts));
}
