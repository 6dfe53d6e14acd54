// What this browser remembers between visits.
import { type Signal, signal } from "@preact/signals";

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`throng:${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined; // storage is switched off
  }
}

/** Reports whether the browser let it be kept. */
export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`throng:${key}`, JSON.stringify(value ?? null));
    return true;
  } catch {
    return false;
  }
}

/** A signal that starts as it was left. */
export function stored<T>(key: string, initial: T): Signal<T> {
  const value = signal(recall<T>(key) ?? initial);
  value.subscribe((latest) => remember(key, latest));
  return value;
}
