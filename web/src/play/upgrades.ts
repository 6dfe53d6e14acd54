// Bringing all of the player's copies of a design to its latest revision, one after another.
import { signal } from "@preact/signals";
import type { Action, Result } from "../protocol/actions";
import { MAX_COPIES_LISTED } from "../protocol/making";
import { plainly } from "../protocol/plainly";
import type { Notices } from "./notices";
import type { Session } from "./session";
import type { Undoing } from "./undoing";

const TOPIC = "list_copies";
/** A longer wait than the server asks for leaves the player some of their allowance to walk with. */
const LEAST_WAIT_MS = 1000;
const MAX_TRIES = 60;
const MAX_REASONS = 3;

/** The revision that things are to have. If it was renamed as it was saved, `formerId` has the old name. */
export interface Revision {
  Id: string;
  Name: string;
  formerId?: string;
}

/** A renamed design is no revision of the former one, so the server must be told which is meant. */
export const targetOf = (revision?: Revision): string | undefined => revision?.formerId && revision.Id;

export interface Tally {
  name: string;
  tried: number;
  total: number;
}

const things = (count: number) => `${count.toLocaleString("en")} ${count === 1 ? "thing" : "things"}`;

const mustWait = ({ Code, RetryAfterSeconds }: Result) =>
  Code === "rate_limited" || Code === "unavailable" || Boolean(RetryAfterSeconds);

/** What would be lost is agreed to thing by thing, never for all at once. */
function reasonOf({ LostFiles, Overflow, Error: why = "That was refused." }: Result): string {
  if (LostFiles) return "Changed files would be lost. Try it by itself to see which.";
  return Overflow ? "What it holds would not all fit, in it or in your bag. Empty it first." : plainly(why);
}

function reasonsOf(refusals: Result[]): string[] {
  const counts = new Map<string, number>();
  for (const reason of refusals.map(reasonOf)) counts.set(reason, 1 + (counts.get(reason) ?? 0));
  const lines = [...counts].sort((a, b) => b[1] - a[1]).map(([reason, count]) => `${things(count)}: ${reason}`);
  return lines.length > MAX_REASONS ? [...lines.slice(0, MAX_REASONS), "The rest had other reasons."] : lines;
}

export class Upgrades {
  /** Present while upgrades are under way. */
  readonly tally = signal<Tally | undefined>(undefined);
  private stopped = false;
  private partings = 0;

  constructor(
    private readonly session: Session,
    private readonly notices: Notices,
    private readonly undoing: Undoing,
    private readonly upgradeOne: (entityId: string, revision: Revision) => unknown,
  ) {
    session.onParting(() => {
      this.partings++;
      this.stop();
    });
  }

  /** Offers to upgrade the player's things that are built from an earlier revision, if there are any. */
  async offer(revision: Revision): Promise<void> {
    const { partings } = this;
    const count = (await this.list(revision, () => partings !== this.partings))?.length;
    this.notices.withdraw(TOPIC);
    if (!count) return;
    const many = `${count >= MAX_COPIES_LISTED ? "At least " : ""}${things(count)}`;
    this.notices.tell(`${many} of yours ${count === 1 ? "is" : "are"} built from an earlier ${revision.Name}.`, {
      label: count === 1 ? "Upgrade it" : "Upgrade them all",
      topic: TOPIC,
      run: () => this.run(revision),
    });
  }

  stop(): void {
    this.stopped = true;
  }

  private async run(revision: Revision): Promise<void> {
    if (this.tally.peek()) return this.notices.refuse("Other upgrades are under way. Wait for them, and then save again.");
    const { partings } = this;
    const answers = new Map<string, Result>();
    this.stopped = false;
    this.tally.value = { name: revision.Name, tried: 0, total: 0 };
    const left = await this.upgradeAll(revision, answers);
    this.tally.value = undefined;
    if (partings === this.partings) this.report(revision, answers, left);
  }

  /** Notes the answer for each thing. It resolves with those that are still outdated, or with nothing if it is cut short. */
  private async upgradeAll(revision: Revision, answers: Map<string, Result>): Promise<string[] | undefined> {
    const stopped = () => this.stopped;
    const BlueprintId = targetOf(revision);
    for (;;) {
      const listed = await this.list(revision, stopped);
      const untried = listed?.filter((id) => !answers.has(id));
      if (!untried?.length) return listed;
      const total = answers.size + untried.length;
      for (const Entity of untried) {
        this.tally.value = { name: revision.Name, tried: answers.size, total };
        const result = await this.insist({ action: "upgrade_entity", Entity, BlueprintId }, stopped);
        if (!result) return undefined;
        answers.set(Entity, result);
        if (result.Success) this.undoing.withdrawOffers();
      }
    }
  }

  private report(revision: Revision, answers: Map<string, Result>, left?: string[]): void {
    // An upgrade whose answer was lost is refused when it is sent again, but its thing is no longer listed.
    const refused = [...answers].filter(([id, { Success }]) => !Success && (!left || left.includes(id)));
    const vanished = [...answers].filter(([id, { Code }]) => Code === "not_found" && left && !left.includes(id));
    const done = `Upgraded ${things(answers.size - refused.length - vanished.length)} to the new ${revision.Name}.`;
    const first = refused[0]?.[0];
    if (!left)
      this.notices.tell(`${done} The rest were not reached.`, { label: "Go on", topic: TOPIC, run: () => this.run(revision) });
    else if (!first) this.notices.tell(done);
    else
      this.notices.tell([`${done} Left as they were:`, ...reasonsOf(refused.map(([, result]) => result))].join("\n"), {
        label: "Try the first by itself",
        run: () => this.upgradeOne(first, revision),
      });
  }

  private async list({ Id, formerId }: Revision, stopped: () => boolean): Promise<string[] | undefined> {
    const ids = new Set<string>();
    for (const BlueprintId of formerId ? [Id, formerId] : [Id]) {
      const result = await this.insist({ action: "list_copies", BlueprintId, Except: Id }, stopped);
      // A former design that nothing is built from any more may have been deleted.
      if (!result || (!result.Success && BlueprintId === Id)) return undefined;
      for (const copy of result.Copies ?? []) ids.add(copy.Id);
    }
    return [...ids];
  }

  /** Sends an action that does no harm twice, until the world has had time for it. */
  private async insist(action: Action, stopped: () => boolean): Promise<Result | undefined> {
    for (let tries = 0; tries < MAX_TRIES && !stopped(); tries++) {
      const result = await this.session.connection.ask(action);
      if (!mustWait(result)) return result;
      await new Promise((resolve) => setTimeout(resolve, Math.max(LEAST_WAIT_MS, 1000 * (result.RetryAfterSeconds ?? 0))));
    }
    return undefined;
  }
}
