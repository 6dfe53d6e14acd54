// What is picked in the studio, the tool in hand, and the edits that they make to the design on the bench.
import { batch, computed, signal } from "@preact/signals";
import type { Matrix4, Vector3 } from "three";
import { added, duplicated, mirrorCopied, type Repeat, removed, repeated } from "../../edit/copies";
import { roof, stairs, storeyOf } from "../../edit/kit";
import { checkEdit } from "../../edit/limits";
import { blockOf, fasten, type Loose, loosen, Refused } from "../../edit/loose";
import { type Cutter, cut, openingAt, remnantsOf } from "../../edit/openings";
import type { Expand } from "../../edit/shorthand";
import { carrying, sign } from "../../edit/signs";
import type { Snapping } from "../../edit/snap";
import { mirrored } from "../../edit/transform";
import { call, Refusal, sentenceOf } from "../../net/http";
import type { Design, Shape } from "../../protocol/designs";
import type { Bench } from "../bench";
import type { Notices } from "../notices";

export type Tool =
  "move" | "turn" | "size" | "wall" | "floor" | "stairs" | "shape" | "doorway" | "window" | "sign" | "mirror" | "repeat";

const PATIENCE_MS = 10_000;
/** How far outside a part a point may be, and still be on it. */
const ON_PART_METERS = 0.002;

/** The server's own words about an entry are for those who write one, so only a missing letter is passed on. */
const expand: Expand = (entry) =>
  call<Awaited<ReturnType<Expand>>>("/designs/expand", { body: entry, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    (thrown) => {
      if (!(thrown instanceof Refusal && thrown.status === 400)) throw new Refused(sentenceOf(thrown));
      const letter = thrown.message.match(/no letter for '(.+?)':/)?.[1];
      if (letter) throw new Refused(`A sign cannot show “${letter}”. Use Latin, Greek or Cyrillic letters.`);
      throw new Refused(
        entry.Text
          ? "That does not fit on one sign. Shorten it."
          : "That cannot be made at this size. Size the part, and try again.",
      );
    },
  );

export class Modeller {
  readonly tool = signal<Tool>("move");
  readonly shape = signal<Shape>("Cube");
  readonly words = signal("");
  /** How many edits are waiting for the server's parts. */
  readonly waiting = signal(0);
  private queue = Promise.resolve();
  /** Whether a click adds to what is picked and a drag draws a box, as they do with Shift. */
  readonly several = signal(false);
  readonly snapping = signal<Snapping>({ gridMeters: 0.25, degrees: 15, faces: true });
  readonly repeat = signal<Repeat>({ axis: 1, side: 1, count: 1, gapMeters: 0 });
  /** The parts as a drag has them. The draft is not touched until it ends. */
  readonly trial = signal<Loose[] | undefined>(undefined);
  readonly parts = computed(() => loosen(this.bench.design.value.Parts));
  /** The highest storey that is shown, so that a building can be seen into. With 0, all are. */
  readonly storeys = signal(0);
  private readonly hidden = computed(() => {
    const storeys = this.storeys.value;
    return new Set(this.parts.value.filter((loose) => storeys > 0 && storeyOf(loose) > storeys).map(({ part }) => part.Id));
  });
  readonly visible = computed(() => this.parts.value.filter(({ part }) => !this.hidden.value.has(part.Id)));
  /** The design as it is to be drawn. A part's parent may be hidden, so none has one. */
  readonly shown = computed(() => {
    const parts = (this.trial.value ?? this.parts.value).filter(({ part }) => !this.hidden.value.has(part.Id));
    const Parts = fasten(parts.map(({ part, frame }) => ({ part: { ...part, Parent: undefined }, frame })));
    return { ...this.bench.design.value, Parts };
  });
  /** It may name parts that are gone, which are picked again if Undo brings them back. */
  private readonly wanted = signal<readonly string[]>([]);
  readonly picked = computed(() => this.parts.value.map(({ part }) => part.Id).filter((id) => this.wanted.value.includes(id)));

  constructor(
    readonly bench: Bench,
    private readonly notices: Notices,
    private readonly reachMeters: () => number,
  ) {}

  /** Starts on another design, with all of it shown and its first part picked. */
  begin(): void {
    this.storeys.value = 0;
    this.tool.value = "move";
    this.pick(this.bench.draft.design.Parts.slice(0, 1).map(({ Id }) => Id));
  }

  pick(ids: readonly string[]): void {
    this.wanted.value = ids;
  }

  pickAll(): void {
    this.pick(this.visible.peek().map(({ part }) => part.Id));
    this.putDown();
  }

  pickSeveral(): void {
    this.several.value = !this.several.peek();
    this.putDown();
  }

  /** Adds some parts to those that are picked, or drops them if they all are. */
  toggle(ids: readonly string[]): void {
    const picked = this.picked.peek();
    this.pick(ids.every((id) => picked.includes(id)) ? picked.filter((id) => !ids.includes(id)) : [...picked, ...ids]);
  }

  /** Makes an edit as one step of Undo, or says why not. Reports whether it was allowed. */
  edit(change: (all: Loose[], picked: readonly string[]) => Loose[], beside?: Partial<Design>): boolean {
    const { design, json } = this.bench.draft;
    return this.attempt(() => {
      if (json !== undefined) throw new Refused("The JSON has been changed. Open the Parts tab to take that in first.");
      const Parts = fasten(change(this.parts.peek(), this.picked.peek()));
      checkEdit(design.Parts, Parts, this.reachMeters());
      if (JSON.stringify(Parts) !== JSON.stringify(design.Parts)) this.bench.step({ ...beside, Parts });
    });
  }

  /** Tells the player if something is refused. Reports whether it was allowed. */
  attempt(deed: () => void): boolean {
    try {
      deed();
      return true;
    } catch (thrown) {
      if (!(thrown instanceof Refused)) throw thrown;
      this.notices.refuse(thrown.message);
      return false;
    }
  }

  add(pieces: Loose[], beside?: Partial<Design>): boolean {
    return this.grow((all) => added(all, pieces), beside);
  }

  addStairs(stairway: Loose): void {
    this.tool.value = "move";
    this.inTurn(
      () => stairs(expand, stairway),
      (steps) => this.add(steps),
    );
  }

  addRoof(): void {
    this.tool.value = "move";
    this.inTurn(
      () => roof(expand, this.parts.peek()),
      (pieces) => this.add(pieces),
    );
  }

  addSign(side: Matrix4): void {
    const words = this.words.peek();
    this.inTurn(
      () => sign(expand, side, words),
      ({ pieces, drawings }) => {
        const done = this.add(pieces, { Materials: carrying(this.bench.draft.design, drawings) });
        if (done && this.tool.peek() === "sign") this.tool.value = "move";
      },
    );
  }

  /** Cuts at a point on a part. If a cut that was waiting has divided that, it is whichever piece is now there. */
  cut(clicked: Loose, point: Vector3, cutter: Cutter): void {
    const { gridMeters } = this.snapping.peek();
    const isThere = (loose: Loose) =>
      blockOf(loose).box.distanceToPoint(point.clone().applyMatrix4(loose.frame.clone().invert())) <= ON_PART_METERS;
    const known = new Set(this.parts.peek().map(({ part }) => part.Id));
    known.delete(clicked.part.Id);
    this.inTurn(
      async () => {
        const all = this.parts.peek();
        const target = all.find((loose) => !known.has(loose.part.Id) && isThere(loose));
        return target && { all, target, remnants: await remnantsOf(expand, openingAt(all, target, point, cutter, gridMeters)) };
      },
      (made) => {
        if (made && made.all !== this.parts.peek()) throw new Refused("The design changed meanwhile. Click there again.");
        if (made) this.edit((all) => cut(all, made.target, made.remnants));
      },
    );
  }

  duplicate(): void {
    const done = this.grow(duplicated);
    if (done) this.tool.value = "move";
  }

  mirror(axis: 0 | 2, asCopy: boolean): void {
    if (asCopy) this.grow((all, picked) => mirrorCopied(all, picked, axis));
    else this.edit((all, picked) => mirrored(all, picked, axis));
  }

  makeRepeats(): void {
    const done = this.grow((all, picked) => repeated(all, picked, this.repeat.peek()));
    if (done) this.tool.value = "move";
  }

  remove(): void {
    this.edit(removed);
  }

  /** Makes an edit that needs the server, after any that are waiting. It is dropped if another design has been opened. */
  private inTurn<T>(ask: () => Promise<T>, use: (answer: T) => unknown): void {
    const { key } = this.bench.draft;
    this.waiting.value++;
    this.queue = this.queue
      .then(async () => {
        const answer = await ask();
        if (this.bench.draft.key === key) use(answer);
      })
      .catch((thrown) => {
        if (thrown instanceof Refused) this.notices.refuse(thrown.message);
        else reportError(thrown);
      })
      .finally(() => this.waiting.value--);
  }

  /** Leaves a tool with which a click does not pick. */
  private putDown(): void {
    if (!["turn", "size", "mirror", "repeat"].includes(this.tool.peek())) this.tool.value = "move";
  }

  /** Makes an edit that adds parts at the end, and picks and shows those. */
  private grow(change: (all: Loose[], picked: readonly string[]) => Loose[], beside?: Partial<Design>): boolean {
    const count = this.parts.peek().length;
    return batch(() => {
      const done = this.edit(change, beside);
      const made = this.bench.draft.design.Parts.slice(count);
      if (made.length > 0) this.pick(made.map(({ Id }) => Id));
      if (made.some(({ Id }) => this.hidden.peek().has(Id))) this.storeys.value = 0;
      return done;
    });
  }
}
