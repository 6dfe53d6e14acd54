// Follows the orders that this tab has given, and says how each has ended.
import { signal } from "@preact/signals";
import type { GroupOrder, Result, Routine } from "../../protocol/actions";
import type { Place } from "../../protocol/entities";
import type { View } from "../../world/view";
import type { Notices } from "../notices";
import type { Session } from "../session";
import { March } from "./march";

/** Older orders go on unwatched. */
const MAX_FOLLOWED = 16;
const LOOK_EVERY_MS = 400;
/** A walker is given up for out of sight after so many looks. A view takes a moment to fill after a lost connection. */
const UNSEEN_LOOKS = 10;

interface Followed {
  unwatch: (() => void)[];
  /** How many looks in a row have found none of it under way in view. */
  idleLooks: number;
}

export class Marches {
  /** Where the groups that are under way were sent. */
  readonly targets = signal<readonly Place[]>([]);
  /** How the latest order stands, until `hush`. */
  readonly news = signal("");
  /** The latest order if it is a routine, for as long. */
  readonly routine = signal<Routine | undefined>(undefined);
  private readonly followed = new Map<March, Followed>();
  private latest?: March;

  constructor(
    private readonly session: Session,
    private readonly view: View,
    private readonly notices: Notices,
  ) {
    setInterval(() => this.look(), LOOK_EVERY_MS);
  }

  /** Takes up an order that the server has accepted, in place of any that its walkers had. */
  follow(order: GroupOrder, ids: readonly string[], { OrderId = "", Ticks = 0 }: Result): void {
    this.release(ids);
    if (order.action === "stop_group") return;
    const march = new March(OrderId, Ticks, ids, order.action === "move_group" ? order.Target : undefined);
    const unwatch = ids.map((id) => {
      const hear = () => {
        const thing = this.view.things.get(id);
        if (thing) march.hear(id, thing.entity.Components);
      };
      hear();
      return this.view.watch(id, hear);
    });
    this.followed.set(march, { unwatch, idleLooks: 0 });
    for (const old of [...this.followed.keys()].slice(0, -MAX_FOLLOWED)) this.end(old);
    this.latest = march;
    this.routine.value = order.action === "set_routine" ? order : undefined;
    this.showTargets();
    this.look();
  }

  hush(): void {
    this.latest = this.routine.value = undefined;
    this.news.value = "";
  }

  forget(): void {
    for (const march of this.followed.keys()) this.end(march);
    this.hush();
  }

  private release(ids: readonly string[]): void {
    for (const march of this.followed.keys()) {
      march.release(ids);
      if (march.size === 0) this.end(march);
    }
    this.hush();
  }

  private look(): void {
    for (const [march, followed] of this.followed) {
      const { going, unseen, text } = march.report((id) => this.view.things.has(id));
      followed.idleLooks = going === 0 && this.session.connection.live.peek() ? followed.idleLooks + 1 : 0;
      if (march === this.latest) this.news.value = text;
      if (followed.idleLooks <= (unseen > 0 ? UNSEEN_LOOKS : 0)) continue;
      if (march.target || unseen < march.size) this.notices.tell(text);
      this.end(march);
      if (march === this.latest && (unseen > 0 || !march.target)) this.hush();
    }
  }

  private end(march: March): void {
    for (const unwatch of this.followed.get(march)?.unwatch ?? []) unwatch();
    this.followed.delete(march);
    this.showTargets();
  }

  private showTargets(): void {
    this.targets.value = [...this.followed.keys()].flatMap(({ target }) => target ?? []);
  }
}
