// The design that is being worked on in the studio, and the way back through its changes.
import { computed, type Signal, signal } from "@preact/signals";
import { newPart } from "../edit/kit";
import { reviewDesign } from "../net/http";
import type { Design } from "../protocol/designs";
import type { Dialog } from "./dialog";
import { Personal } from "./personal";
import type { Session } from "./session";

export { freeName } from "../edit/limits";

const MAX_UNDO = 100;
/** Changes that come quicker than this, as in typing, are undone together. */
const PAUSE_MS = 700;

const newDesign = (): Design => ({ Name: "My design", EntityType: "building", Parts: [newPart("part_1")] });

/** The saved design that a draft started from, as it was then. */
export interface Origin {
  Id: string;
  Name: string;
  Version: string;
  own: boolean;
}

export interface Draft {
  /** It stays the same through every edit, and differs once another design is opened. */
  key: number;
  design: Design;
  /** What has been typed as JSON and not yet read. While there is any, it is newer than `design`. */
  json?: string;
  origin?: Origin;
  unsaved?: boolean;
}

const draftOf = (design: Design, rest?: Partial<Draft>): Draft => ({ key: Math.random(), design, ...rest });

export class Bench {
  private readonly kept: Personal<Draft>;
  readonly design = computed(() => this.draft.design);
  readonly earlier = signal<readonly Draft[]>([]);
  /** What has been undone, the latest last. Any new change empties it. */
  readonly later = signal<readonly Draft[]>([]);
  /** How often the design has been swapped for another, as against edited. */
  readonly leaps = signal(0);
  private changedAtMs = -Infinity;

  constructor(
    private readonly session: Session,
    private readonly dialog: Dialog,
  ) {
    const adopt = (design: Design) => draftOf(design, { unsaved: JSON.stringify(design) !== JSON.stringify(newDesign()) });
    this.kept = new Personal("draft", session, () => draftOf(newDesign()), adopt);
    // Undo must not reach another player's work, or drop another tab's.
    this.kept.loads.subscribe(() => {
      this.earlier.value = [];
      this.later.value = [];
      this.leapt();
    });
  }

  get draft(): Draft {
    return this.kept.value;
  }

  change(changes: Partial<Design>): void {
    this.edit({ design: { ...this.draft.design, ...changes }, unsaved: true });
  }

  /** Makes a change that is undone by itself, however soon it follows or is followed by another. */
  step(changes: Partial<Design>): void {
    this.changedAtMs = -Infinity;
    this.change(changes);
    this.changedAtMs = -Infinity;
  }

  /** Keeps what is typed as JSON. With nothing, it drops that. */
  type(json?: string): void {
    this.edit({ json });
  }

  /** Makes the typed JSON the design. If the server cannot read it, this throws and the text stays. */
  async readJson(): Promise<void> {
    const { json } = this.draft;
    if (json === undefined) return;
    const { Id, ...read } = (await reviewDesign(json, this.session.credentials)).design;
    if (this.draft.json !== json) return this.readJson();
    this.replace({ ...this.draft, design: /[^0-]/.test(Id ?? "") ? { Id, ...read } : read, json: undefined, unsaved: true });
  }

  async startNew(): Promise<void> {
    await this.leaveFor("a new design", draftOf(newDesign()));
  }

  async open(design: Design, Version: string): Promise<void> {
    const { Id = "", Name, Author } = design;
    const own = Author === this.session.player.peek()?.Owner;
    await this.leaveFor(`“${Name}”`, draftOf(design, { origin: { Id, Name, Version, own } }));
  }

  /** Reports whether the player went on. The file's text is then the typed JSON. */
  openFile(name: string, json: string): Promise<boolean> {
    return this.leaveFor(`“${name}”`, draftOf(newDesign(), { json }));
  }

  /** Notes what the world now holds of a draft, which may have been edited or left since: `origin`, or nothing. */
  settle(sent: Draft, origin?: Origin): void {
    const settled = (draft: Draft): Draft => {
      if (draft.key !== sent.key) return draft;
      const Name = origin && draft.design.Name === sent.design.Name ? origin.Name : draft.design.Name;
      const unsaved = !origin || draft.design !== sent.design;
      return { ...draft, design: { ...draft.design, Id: origin?.Id, Name }, origin, unsaved };
    };
    this.earlier.value = this.earlier.peek().map(settled);
    this.later.value = this.later.peek().map(settled);
    this.kept.value = settled(this.draft);
    this.changedAtMs = -Infinity;
  }

  undo(): void {
    this.travel(this.earlier, this.later);
  }

  redo(): void {
    this.travel(this.later, this.earlier);
  }

  private travel(from: Signal<readonly Draft[]>, to: Signal<readonly Draft[]>): void {
    const next = from.peek().at(-1);
    if (!next) return;
    to.value = [...to.peek(), this.draft];
    from.value = from.peek().slice(0, -1);
    this.kept.value = next;
    this.leapt();
  }

  private async leaveFor(what: string, next: Draft): Promise<boolean> {
    const { design, json, unsaved } = this.draft;
    if (unsaved || json !== undefined) {
      const text = `“${design.Name}” has changes that are not saved. Discard them, and open ${what}?`;
      const reply = await this.dialog.ask({ text, danger: "Discard changes" });
      if (!reply) return false;
    }
    this.replace(next);
    return true;
  }

  private edit(changes: Partial<Draft>): void {
    if (performance.now() - this.changedAtMs > PAUSE_MS) this.keep();
    this.changedAtMs = performance.now();
    this.kept.value = { ...this.draft, ...changes };
  }

  private replace(draft: Draft): void {
    this.keep();
    this.kept.value = draft;
    this.leapt();
  }

  private leapt(): void {
    this.changedAtMs = -Infinity;
    this.leaps.value = this.leaps.peek() + 1;
  }

  private keep(): void {
    this.earlier.value = [...this.earlier.peek().slice(1 - MAX_UNDO), this.draft];
    this.later.value = [];
  }
}
