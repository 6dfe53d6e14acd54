// Work that this browser keeps for one player. It outlives the page, all their tabs share it, and nobody else is shown it.
import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Session } from "./session";
import { recall, remember } from "./stored";

export class Personal<T> {
  /** How often the value has been read afresh: for another player, or because another tab changed it. */
  readonly loads = signal(0);
  private readonly held: Signal<T>;
  private key?: string;

  /** An earlier release kept one value under `name` for everybody. `adopt` converts it for the first player to come. */
  constructor(
    name: string,
    session: Session,
    private readonly initial: () => T,
    adopt?: (old: never) => T,
  ) {
    this.held = signal(initial());
    computed(() => session.player.value?.Owner).subscribe((owner) => {
      this.key = owner && `${name}:${owner}`;
      const old = recall<never>(name);
      if (this.key && old && adopt && !recall(this.key)) {
        const moved = remember(this.key, adopt(old));
        if (moved) remember(name, undefined);
      }
      this.load();
    });
    addEventListener("storage", ({ key }) => this.key && key?.endsWith(this.key) && this.load());
  }

  get value(): T {
    return this.held.value;
  }

  set value(value: T) {
    this.held.value = value;
    if (this.key) remember(this.key, value);
  }

  private load(): void {
    batch(() => {
      this.held.value = (this.key ? recall<T>(this.key) : undefined) ?? this.initial();
      this.loads.value = this.loads.peek() + 1;
    });
  }
}
