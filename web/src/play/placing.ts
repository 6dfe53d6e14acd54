// Putting a design down, or a built thing down elsewhere: where its ghost stands, and what the server says of that spot.
import { computed, signal } from "@preact/signals";
import type { Vector3 } from "three";
import type { Ghost } from "../draw/marks";
import type { Member } from "../model/library";
import type { Place } from "../protocol/entities";
import type { Ground } from "../world/ground";
import type { Session } from "./session";

const GRID_METERS = 0.5;
export const TURN_DEGREES = 15;
/** The server is asked about a spot once the ghost has rested there this long. */
const REST_MS = 180;

export interface Placement {
  name: string;
  designId: string;
  members: Member[];
  /** The thing that is being moved, if this is no new one. */
  entityId?: string;
}

export class Placing {
  readonly at = signal<Place>({ X: 0, Z: 0 });
  readonly yaw = signal(0);
  readonly verdict = signal<{ refused: boolean; text: string }>({ refused: false, text: "" });
  readonly ghost = computed<Ghost>(() => ({
    members: this.what.members,
    at: this.at.value,
    yaw: this.yaw.value,
    refused: this.verdict.value.refused,
  }));
  /** Until the player points somewhere, the ghost keeps ahead of their body. */
  pointed = false;
  private resting?: ReturnType<typeof setTimeout>;

  constructor(
    readonly what: Placement,
    private readonly session: Session,
    private readonly ground: Ground,
  ) {}

  /** A point on the terrain leaves the height to the server, so that each piece of a composite stands on its own ground. */
  moveTo(point: Vector3): void {
    const [X = 0, Z = 0] = [point.x, point.z].map((meters) => Math.round(meters / GRID_METERS) * GRID_METERS);
    const raised = point.y > this.ground.heightAt(point.x, point.z) + 0.02;
    const Y = raised ? Number(point.y.toFixed(3)) : undefined;
    const before = this.at.peek();
    if (before.X === X && before.Y === Y && before.Z === Z) return;
    this.at.value = { X, Y, Z };
    this.askSoon();
  }

  turn(degrees: number): void {
    this.yaw.value = (this.yaw.peek() + degrees + 360) % 360;
    this.askSoon();
  }

  /** Resolves with whether it was put down. */
  async confirm(): Promise<boolean> {
    const { entityId, designId } = this.what;
    const where = { At: this.at.peek(), Yaw: this.yaw.peek() };
    const action = entityId
      ? { action: "place_entity" as const, Entity: entityId }
      : { action: "spawn_blueprint" as const, BlueprintId: designId };
    return Boolean(await this.session.act({ ...action, ...where }));
  }

  private askSoon(): void {
    clearTimeout(this.resting);
    if (this.what.entityId) return; // only building has a dry run
    this.resting = setTimeout(async () => {
      const asked = this.resting;
      const where = { At: this.at.peek(), Yaw: this.yaw.peek() };
      const result = await this.session.connection.ask({
        action: "spawn_blueprint",
        BlueprintId: this.what.designId,
        ...where,
        DryRun: true,
      });
      if (asked === this.resting)
        this.verdict.value = { refused: !result.Success, text: result.Error ?? result.Findings?.[0]?.Message ?? "" };
    }, REST_MS);
  }
}
