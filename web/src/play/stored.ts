// What this browser remembers between visits.
import { type Signal, signal } from "@preact/signals";

/** All of a browser's tabs share what it keeps. What a tab keeps outlives only a reload. */
type Keeper = "browser" | "tab";

const storageOf = (keeper: Keeper): Storage => (keeper === "tab" ? sessionStorage : localStorage);

export function recall<T>(key: string, keeper: Keeper = "browser"): T | undefined {
  try {
    return JSON.parse(storageOf(keeper).getItem(`throng:${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined; // storage is switched off
  }
}

/** Reports whether the browser let it be kept. */
export function remember(key: string, value: unknown, keeper: Keeper = "browser"): boolean {
  try {
    if (value === undefined) storageOf(keeper).removeItem(`throng:${key}`);
    else storageOf(keeper).setItem(`throng:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function forget(key: string, keeper: Keeper = "browser"): void {
  remember(key, undefined, keeper);
}

/** A signal that starts as it was left. */
export function stored<T>(key: string, initial: T): Signal<T> {
  const value = signal(recall<T>(key) ?? initial);
  value.subscribe((latest) => remember(key, latest));
  return value;
}
