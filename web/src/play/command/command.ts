// Commanding the player's own walkers: choosing some, and sending them to a place or on a routine.
import { batch, computed, signal } from "@preact/signals";
import type { Vector3 } from "three";
import type { GroupOrder, Order, Result, Routine } from "../../protocol/actions";
import { GROUP_PREFIX } from "../../protocol/player-groups";
import type { Thing } from "../../world/thing";
import type { View } from "../../world/view";
import type { Notices } from "../notices";
import type { PlayerGroups } from "../player-groups";
import type { Session } from "../session";
import { fetchOrderLimits, UNKNOWN_LIMITS } from "./limits";
import { Marches } from "./marches";
import { isWalkerOf, Selection } from "./selection";

const WAIT_SECONDS = 2;
/** After a refusal that the view did not foresee, it is given this long to catch up. */
const CATCH_UP_MS = 400;
const MAX_TRIES = 4;

/** A rectangle of the page, in pixels. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A routine that is being laid out. It has one wait for all its places. */
export interface Draft extends Routine {
  waitSeconds?: number;
}

const hasPower = ({ entity }: Thing) => !entity.Components.energy_consumer || entity.Components.energy_consumer.Powered;

export class Command {
  /** While it is, a drag draws a box, and a click sends those that are selected. */
  readonly active = signal(false);
  /** Whether a box or a click adds to the selection, as it does with Shift. */
  readonly adding = signal(false);
  readonly box = signal<Box | undefined>(undefined);
  readonly draft = signal<Draft | undefined>(undefined);
  /** The order of the thing that is being inspected. */
  readonly inspected = signal<Order | undefined>(undefined);
  readonly limits = signal(UNKNOWN_LIMITS);
  readonly selection: Selection;
  readonly marches: Marches;

  private orders = 0;
  private starting = false;

  constructor(
    private readonly session: Session,
    private readonly view: View,
    private readonly notices: Notices,
    groups: PlayerGroups,
  ) {
    const commander = (owner?: string) =>
      owner?.startsWith(GROUP_PREFIX) && groups.manages(owner) ? owner : session.player.peek()?.Owner;
    this.selection = new Selection(view, (thing) => isWalkerOf(thing, commander(thing.entity.Owner)));
    this.marches = new Marches(session, view, notices);
    computed(() => session.player.value?.Owner).subscribe(() => {
      this.orders++;
      this.close();
      this.marches.forget();
    });
    // A server that has been restarted may have other limits.
    computed(() => this.active.value && session.connection.live.value).subscribe((needed) => needed && void this.learnLimits());
  }

  close(): void {
    batch(() => {
      this.clear();
      this.active.value = false;
      this.box.value = undefined;
    });
  }

  clear(): void {
    this.selection.clear();
    this.marches.hush();
    this.adding.value = false;
    this.draft.value = undefined;
  }

  /** Undoes one step: the routine, then the selection, then commanding itself. */
  backOut(): void {
    if (this.draft.peek()) this.draft.value = undefined;
    else if (this.selection.size.peek() > 0) this.clear();
    else this.close();
  }

  /** Selects the player's own walkers among some things. With none, the selection stays as it is. */
  select(things: Iterable<Thing>, adding: boolean, whenNone: string): void {
    const own = [...things].filter(this.selection.accepts);
    if (own.length === 0) return void this.notices.tell(whenNone);
    batch(() => {
      if (!adding) this.selection.clear();
      this.selection.add(own);
      this.marches.hush();
      this.keepToLimit();
    });
  }

  toggle(walker: Thing): void {
    if (this.selection.things.has(walker)) this.selection.drop(walker);
    else this.selection.add([walker]);
    this.marches.hush();
    this.keepToLimit();
  }

  /** What a click on a place means while walkers are selected. */
  point(point: Vector3): void {
    const [draft, place, { places }] = [this.draft.peek(), this.view.ground.placeAt(point), this.limits.peek()];
    if (!draft) void this.give({ action: "move_group", Target: place });
    else if (draft.Places.length < places) this.redraft({ Places: [...draft.Places, place] });
    else this.notices.refuse(`A routine can have ${places} places. Start it, or take one back.`);
  }

  /** Whether a click on a place is meant for the walkers, and not for the player's body. */
  get wantsPlace(): boolean {
    return this.draft.value !== undefined || this.selection.size.value > 0;
  }

  async stop(): Promise<void> {
    const count = (await this.give({ action: "stop_group" }))?.Sent;
    if (count) this.marches.news.value = count === 1 ? "It has stopped." : `All ${count} have stopped.`;
  }

  beginRoutine(): void {
    this.draft.value = { Places: [], waitSeconds: WAIT_SECONDS };
  }

  redraft(change: Partial<Draft>): void {
    const draft = this.draft.peek();
    this.draft.value = draft && { ...draft, ...change };
  }

  /** A routine that is refused stays, to be put right. */
  async startRoutine(): Promise<void> {
    const draft = this.draft.peek();
    if (!draft || this.starting) return;
    const Places = draft.Places.map((place) => ({ ...place, WaitSeconds: draft.waitSeconds }));
    this.starting = true;
    const started = await this.give({ action: "set_routine", Places, Random: draft.Random });
    this.starting = false;
    if (started && this.draft.peek() === draft) this.draft.value = undefined;
  }

  private async learnLimits(): Promise<void> {
    this.limits.value = await fetchOrderLimits().catch(() => this.limits.peek());
    this.keepToLimit();
  }

  private keepToLimit(): void {
    const { walkers } = this.limits.peek();
    const over = [...this.selection.things].slice(walkers);
    for (const thing of over) this.selection.drop(thing);
    if (over.length > 0)
      this.notices.tell(`One order can take ${walkers} walkers. Send these, and then select the other ${over.length}.`);
  }

  /** An order is all or nothing, so one that fails for a walker that has just been lost is given again without it. */
  private async give(order: GroupOrder): Promise<Result | undefined> {
    const { session, selection, notices } = this;
    const serial = ++this.orders;
    const able = () => [...selection.things].filter((thing) => order.action === "stop_group" || hasPower(thing));
    this.keepToLimit();
    let things = able();
    const unpowered = selection.things.size - things.length;
    if (unpowered > 0) notices.tell(`${unpowered} cannot move without power. Give them power, and send them again.`);
    for (let tries = 1; things.length > 0; tries++) {
      const action = { ...order, Entities: things.map(({ entity }) => entity.Id) };
      const result = await session.connection.ask(action);
      if (result.Success) this.marches.follow(order, action.Entities, result);
      if (tries === MAX_TRIES || !["not_found", "forbidden", "conflict"].includes(result.Code ?? ""))
        return session.heed(action, result);
      await new Promise((resume) => setTimeout(resume, CATCH_UP_MS));
      if (serial !== this.orders) return undefined;
      const still = new Set(able());
      const left = things.filter((thing) => still.has(thing) && !result.Error?.includes(thing.entity.Id));
      if (left.length === things.length || left.length === 0) return session.heed(action, result);
      things = left;
    }
    return undefined;
  }
}
