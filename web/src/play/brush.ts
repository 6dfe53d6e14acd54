// The tool that shapes the ground and plants on it: where it is, what the server says it would do there, and its strokes.
import { computed, signal } from "@preact/signals";
import { Matrix4, type Vector3 } from "three";
import type { Earthwork } from "../draw/earthworks";
import type { Ghost } from "../draw/marks";
import type { Action, Result } from "../protocol/actions";
import type { Place } from "../protocol/entities";
import { SHAPING_MODES, type Shaped, SPECIES_LOOKS, type Species } from "../protocol/ground";
import type { View } from "../world/view";
import { REST_MS, snapped, type Verdict } from "./placing";
import { DOUBLE_PRESS_MS } from "./presses";
import type { Session } from "./session";
import type { Undoing } from "./undoing";

export const BRUSH_MODES = [...SHAPING_MODES, "Plant"] as const;
export type BrushMode = (typeof BRUSH_MODES)[number];

const FIRST_RADIUS_METERS = 5;
const PLANT_RADIUS_METERS = 1;
/** How far apart a stroke's circles are, as a share of their radius. */
const SPACING = 0.6;
/** A stroke that is further ahead of the server than this loses what follows. */
const MAX_WAITING = 64;
const NOTHING_TO_SAY: Verdict = { kind: "note", text: "" };

const DONE = { Level: "Levelled", Raise: "Raised", Lower: "Lowered", Smooth: "Smoothed", Restore: "Restored" };
const WHY_HELD = "Ground stays put under buildings, at the edge of your land, and at its greatest height or depth.";

/** Says what a shaping leaves undone, if anything. */
export function shortfallOf({ Points = 0, Held = 0 }: Shaped = {}): Verdict {
  if (Held > 0) return { kind: "warning", text: `${Points > 0 ? "Some" : "All"} of it is held back. ${WHY_HELD}` };
  return Points > 0
    ? NOTHING_TO_SAY
    : { kind: "note", text: "There is nothing to change here. Try another spot, or a larger size." };
}

/** One click or drag. Its circles are sent one at a time. */
interface Stroke {
  /** What each circle asks, but for its place. */
  actionAt(place: Place): Action;
  mode: BrushMode;
  waiting: Place[];
  last: Place;
  dragging: boolean;
  /** Wakes the sender, which waits for the pointer. */
  wake?(): void;
}

export class Brush {
  readonly mode = signal<BrushMode>("Level");
  readonly radiusMeters = signal(FIRST_RADIUS_METERS);
  readonly species = signal<Species>("Oak");
  readonly at = signal<Place>({ X: 0, Z: 0 });
  readonly verdict = signal(NOTHING_TO_SAY);
  private readonly heights = signal<Shaped["Heights"]>(undefined);

  readonly earthwork = computed<Earthwork>(() => ({
    at: this.at.value,
    radiusMeters: this.mode.value === "Plant" ? PLANT_RADIUS_METERS : this.radiusMeters.value,
    refused: this.verdict.value.kind === "refusal",
    heights: this.heights.value,
  }));
  /** What would be planted, as it will be when it has grown. */
  readonly ghost = computed<Ghost | undefined>(() => {
    const model = this.mode.value === "Plant" && this.view.library.natural(SPECIES_LOOKS[this.species.value]);
    const { at, refused } = this.earthwork.value;
    return model ? { members: [{ model, frame: new Matrix4() }], at, yaw: 0, refused } : undefined;
  });

  private stroke?: Stroke;
  private resting?: ReturnType<typeof setTimeout>;
  /** Counts the changes that make an answer out of date. */
  private version = 0;
  private readyAtMs = 0;

  constructor(
    private readonly session: Session,
    private readonly view: View,
    private readonly undoing: Undoing,
  ) {}

  /** Changes a setting of the tool, which ends a stroke. */
  choose<T>(setting: { value: T }, value: T): void {
    setting.value = value;
    this.halt();
    this.reviewSoon();
  }

  moveTo({ x, z }: Vector3): void {
    const [at, before] = [{ X: snapped(x), Z: snapped(z) }, this.at.peek()];
    if (at.X === before.X && at.Z === before.Z) return;
    this.at.value = at;
    this.reviewSoon();
    if (this.stroke?.dragging) this.extend(this.stroke, at);
  }

  /** For a button. A finger's second tap is ignored. */
  press(): void {
    if (performance.now() < this.readyAtMs) return;
    this.readyAtMs = performance.now() + DOUBLE_PRESS_MS;
    this.apply();
  }

  /** Acts where the tool is. With `dragging` it goes on along the tool's way, until `release`. */
  apply(dragging = false): void {
    if (this.stroke) return;
    const last = this.at.peek();
    this.stroke = { actionAt: this.actionsFrom(last), mode: this.mode.peek(), waiting: [last], last, dragging };
    this.reviewSoon();
    void this.send(this.stroke);
  }

  release(): void {
    if (!this.stroke) return;
    this.stroke.dragging = false;
    this.stroke.wake?.();
  }

  /** Drops what a stroke has yet to send, and returns whether one was under way. */
  halt(): boolean {
    if (this.stroke) this.stroke.waiting = [];
    this.release();
    return this.stroke !== undefined;
  }

  putDown(): void {
    this.halt();
    clearTimeout(this.resting);
  }

  /** Asks the server what it would do where the tool now is. */
  async review(): Promise<void> {
    if (this.stroke) return;
    const [version, at] = [this.version, this.at.peek()];
    const result = await this.session.connection.ask({ ...this.actionsFrom(at)(at), DryRun: true } as Action);
    if (version !== this.version) return;
    this.heights.value = result.Shaped?.Heights;
    if (!result.Success) this.verdict.value = { kind: "refusal", text: result.Error ?? "" };
    else this.verdict.value = result.Shaped ? shortfallOf(result.Shaped) : NOTHING_TO_SAY;
  }

  private reviewSoon(): void {
    this.version++;
    this.heights.value = undefined;
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.review(), REST_MS);
  }

  /** A stroke that levels keeps to the height where it began. */
  private actionsFrom(start: Place): (place: Place) => Action {
    const [Mode, RadiusMeters, Species] = [this.mode.peek(), this.radiusMeters.peek(), this.species.peek()];
    if (Mode === "Plant") return (At) => ({ action: "plant", At, Species });
    const ground = this.view.ground.heightAt(start.X, start.Z);
    const Height = Mode === "Level" && !Number.isNaN(ground) ? Number(ground.toFixed(3)) : undefined;
    return (At) => ({ action: "shape_terrain", At, RadiusMeters, Mode, Height });
  }

  private extend(stroke: Stroke, to: Place): void {
    const step = SPACING * this.radiusMeters.peek();
    while (stroke.waiting.length < MAX_WAITING) {
      const { X, Z } = stroke.last;
      const share = step / Math.hypot(to.X - X, to.Z - Z);
      if (share > 1) break;
      stroke.last = { X: X + (to.X - X) * share, Z: Z + (to.Z - Z) * share };
      stroke.waiting.push(stroke.last);
    }
    stroke.wake?.();
  }

  private async send(stroke: Stroke): Promise<void> {
    const [total, count] = [{ Points: 0, Held: 0 }, this.undoing.beginStroke()];
    let last: [Action, Result] | undefined;
    let refused: typeof last;
    while (stroke.dragging || stroke.waiting.length > 0) {
      const place = stroke.waiting.shift();
      if (!place) {
        await new Promise<void>((resolve) => Object.assign(stroke, { wake: resolve }));
        continue;
      }
      const action = stroke.actionAt(place);
      const result = await this.session.connection.askPatiently(action);
      last = [action, result];
      total.Points += result.Shaped?.Points ?? 0;
      total.Held += result.Shaped?.Held ?? 0;
      if (result.Shaped?.Points) count();
      if (!result.Success) refused = last;
      // A stroke may stray off the player's land and come back. After any other refusal the rest would fare no better.
      if (!result.Success && result.Code !== "forbidden") this.halt();
    }
    this.stroke = undefined;
    if (refused) this.session.heed(...refused);
    this.tell(stroke.mode, total, last?.[1], refused !== undefined);
    this.version++;
  }

  private tell(mode: BrushMode, total: Required<Omit<Shaped, "Heights">>, last: Result | undefined, refused: boolean): void {
    const shortfall = shortfallOf(total).text;
    if (mode === "Plant") {
      if (last?.Entity) this.undoing.announce(`Planted: ${last.Entity.Name}.`);
    } else if (total.Points > 0) this.undoing.announce(`${DONE[mode]} the ground. ${shortfall}`.trim());
    else if (!refused) this.undoing.notices.tell(shortfall);
  }
}
