// Putting a design down, or a built thing down elsewhere: where its ghost stands, and what the server says of that spot.
import { computed, signal } from "@preact/signals";
import type { Vector3 } from "three";
import type { Earthwork } from "../draw/earthworks";
import type { Ghost } from "../draw/marks";
import type { Member } from "../model/library";
import type { Action, Result } from "../protocol/actions";
import { nameOf, type Place } from "../protocol/entities";
import type { View } from "../world/view";
import { type Fit, fitNear } from "./fitting";
import { DOUBLE_PRESS_MS } from "./presses";
import type { Session } from "./session";
import type { Undoing } from "./undoing";

const GRID_METERS = 0.5;
/** A thing that is no higher than this stands on the ground. */
export const RAISED_METERS = 0.02;
export const TURN_DEGREES = 15;
/** The server is asked about a spot once the ghost has rested there this long. */
export const REST_MS = 180;

export const snapped = (meters: number): number => Math.round(meters / GRID_METERS) * GRID_METERS;

export interface Placement {
  name: string;
  designId: string;
  members: Member[];
  /** The thing that is being moved, if this is no new one. */
  entityId?: string;
}

export interface Verdict {
  kind: "refusal" | "warning" | "note";
  text: string;
}

export class Placing {
  readonly at = signal<Place>({ X: 0, Z: 0 });
  readonly yaw = signal(0);
  readonly verdict = signal<Verdict>({ kind: "note", text: "" });
  readonly ghost = computed<Ghost>(() => ({
    members: this.what.members,
    at: this.at.value,
    yaw: this.yaw.value,
    refused: this.verdict.value.kind === "refusal",
  }));
  /**
   * Whether uneven ground is levelled first. It is unset until the server has offered that. It is a choice and no button,
   * since the ghost follows a mouse on its way to the bar.
   */
  readonly levels = signal<boolean | undefined>(undefined);
  readonly earthwork = signal<Earthwork | undefined>(undefined);
  /** Until the player points somewhere, the ghost keeps ahead of their body. */
  pointed = false;
  private fit?: Fit;
  private resting?: ReturnType<typeof setTimeout>;
  private readyAtMs = 0;

  constructor(
    readonly what: Placement,
    private readonly session: Session,
    private readonly view: View,
    private readonly undoing: Undoing,
  ) {}

  /** A point on the terrain leaves the height to the server, so that each piece of a composite stands on its own ground. */
  moveTo(point: Vector3): void {
    const [X = 0, Z = 0] = [point.x, point.z].map(snapped);
    const raised = point.y > this.view.ground.heightAt(point.x, point.z) + RAISED_METERS;
    const model = this.what.members[0]?.model;
    this.fit = model && fitNear(point, model, this.view);
    const at = this.fit?.at ?? { X, Y: raised ? Number(point.y.toFixed(3)) : undefined, Z };
    const before = this.at.peek();
    if (before.X === at.X && before.Y === at.Y && before.Z === at.Z) return;
    this.at.value = at;
    if (this.fit) this.yaw.value = this.fit.yaw;
    this.reviewSoon();
  }

  /** In a doorway, a door can only face in or out. */
  turn(degrees: number): void {
    this.yaw.value = (this.yaw.peek() + (this.fit ? 180 : degrees) + 360) % 360;
    this.reviewSoon();
  }

  /** Resolves with whether it was put down. A press that comes right after one that did so is ignored. */
  async confirm(): Promise<boolean> {
    if (performance.now() < this.readyAtMs) return false;
    this.readyAtMs = Infinity;
    const action = this.action(false);
    const done = (!this.levels.peek() || (await this.level())) && Boolean(await this.session.act(action));
    this.readyAtMs = done ? performance.now() + DOUBLE_PRESS_MS : 0;
    return done;
  }

  /** Asks the server what it would say of the ghost where it now stands. */
  async review(): Promise<void> {
    const { fit, session } = this;
    const [at, yaw] = [this.at.peek(), this.yaw.peek()];
    const result = await session.connection.ask(this.action(true));
    const levelling = levellingOf(result, at);
    if (levelling) this.levels.value ??= false;
    const trial = levelling && this.levels.peek() ? await session.connection.ask({ ...levelling, DryRun: true }) : undefined;
    if (at !== this.at.peek() || yaw !== this.yaw.peek()) return;
    this.verdict.value = trial ? levelledVerdictOf(trial, result) : verdictOf(result, fit);
    const heights = trial?.Shaped?.Heights;
    this.earthwork.value = levelling && trial && { at, radiusMeters: levelling.RadiusMeters, refused: !trial.Success, heights };
  }

  chooseLevelling(levels: boolean): void {
    this.levels.value = levels;
    void this.review();
  }

  /** Levels the ghost's site if that is uneven, and resolves with whether to go on and build. */
  private async level(): Promise<boolean> {
    const { session } = this;
    const [at, trial] = [this.at.peek(), this.action(true)];
    const result = await session.connection.ask(trial);
    const levelling = levellingOf(result, at);
    if (!levelling) return Boolean(result.Success || session.heed(trial, result));
    const levelled = await session.act(levelling);
    if (levelled?.Shaped?.Points) this.undoing.beginStroke()();
    return levelled !== undefined;
  }

  private reviewSoon(): void {
    this.earthwork.value = undefined;
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.review(), REST_MS);
  }

  private action(DryRun: boolean): Action {
    const { entityId, designId } = this.what;
    const where = { At: this.at.peek(), Yaw: this.yaw.peek(), DryRun };
    return entityId
      ? { action: "place_entity", Entity: entityId, ...where }
      : { action: "spawn_blueprint", BlueprintId: designId, ...where };
  }
}

/** What stands on something built needs no level ground. */
function levellingOf({ Levelling }: Result, at: Place) {
  return Levelling && at.Y === undefined ? ({ action: "shape_terrain", Mode: "Level", ...Levelling } as const) : undefined;
}

function levelledVerdictOf(trial: Result, building: Result): Verdict {
  if (!trial.Success) return verdictOf(trial);
  if (trial.Shaped?.Held)
    return { kind: "warning", text: "Not all of this site can be levelled. Try further from borders and buildings." };
  const Findings = building.Findings?.filter(({ Code }) => Code !== "uneven_ground" && Code !== "entrance");
  return Findings?.length ? verdictOf({ ...building, Findings }) : { kind: "note", text: "The ground will be levelled first." };
}

function verdictOf(result: Result, fit?: Fit): Verdict {
  if (!result.Success) return { kind: "refusal", text: result.Error ?? "" };
  // A door is meant to overlap the building that it is fitted to.
  if (fit) return { kind: "note", text: `It fits the doorway of ${nameOf(fit.building)}.` };
  const findings = result.Findings ?? [];
  const warning = findings.find(({ Severity }) => Severity !== "Note");
  return { kind: warning ? "warning" : "note", text: (warning ?? findings[0])?.Message ?? "" };
}
