// One order that this tab gave, and what the view shows of how each of its walkers has fared.
import type { BlockReason, Components, Place } from "../../protocol/entities";
import { whyBlocked } from "../blocked";

/** A walker that ends its order this near the target has arrived. A group needs more room the larger it is. */
const arrivalMeters = (walkers: number) => 8 + Math.sqrt(walkers);

type Fate = "sent" | "following" | "arrived" | "halted" | BlockReason;

export interface Report {
  /** How many in view, and how many out of it, have not been seen to end the order. */
  going: number;
  unseen: number;
  text: string;
}

export class March {
  private readonly fates = new Map<string, Fate>();
  private readonly arrivalMeters: number;

  /** `ticks` is when it was given. A routine has no `target`. */
  constructor(
    private readonly orderId: string,
    private readonly ticks: number,
    ids: readonly string[],
    readonly target?: Place,
  ) {
    for (const id of ids) this.fates.set(id, "sent");
    this.arrivalMeters = arrivalMeters(ids.length);
  }

  get size(): number {
    return this.fates.size;
  }

  /** Leaves out walkers that have been told something else. */
  release(ids: readonly string[]): void {
    for (const id of ids) this.fates.delete(id);
  }

  /** Takes in news of a walker. Its first fate stands, since a wanderer strolls off again. */
  hear(id: string, { movement = {}, transform }: Components): void {
    const fate = this.fates.get(id);
    const { Order, Since = 0, Target, Goal, Blocked } = movement;
    if (fate && Order === this.orderId) return void this.fates.set(id, "following");
    if (fate !== "sent" && fate !== "following") return;
    // The answer to an order can come before the news of those that follow it.
    if (fate === "sent" && (Since < this.ticks || (!Order && (Target || Goal)))) return;
    const [at, to] = [transform?.Position, this.target];
    const there = at && to && !Order && Math.hypot(at.X - to.X, at.Z - to.Z) <= this.arrivalMeters;
    this.fates.set(id, Blocked?.Reason ?? (there ? "arrived" : "halted"));
  }

  report(inView: (id: string) => boolean): Report {
    const counts = new Map<Exclude<Fate, "sent"> | "unseen", number>();
    for (const [id, fate] of this.fates) {
      const kind = fate !== "sent" && fate !== "following" ? fate : inView(id) ? "following" : "unseen";
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
    const { following: going = 0, unseen = 0, arrived = 0, halted = 0, ...blocked } = Object.fromEntries(counts);
    const some = (count: number, one: string, many: string, rest: string) =>
      count === 0 ? [] : [`${count === this.size && count > 1 ? "All " : ""}${count} ${count === 1 ? one : many} ${rest}`];
    const sentences = [
      ...some(going, "is", "are", this.target ? "on the way." : "on the routine."),
      ...some(arrived, "has", "have", "arrived."),
      ...Object.entries(blocked).flatMap(([reason, count]) =>
        some(count, "was", "were", `stopped: ${whyBlocked(reason as BlockReason).toLowerCase()}`),
      ),
      ...some(halted, "was", "were", "called off."),
      ...some(unseen, "is", "are", "out of sight."),
    ];
    return { going, unseen, text: sentences.join(" ") };
  }
}
