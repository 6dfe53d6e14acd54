// What the player is pointing at: rings on the ground, and the ghost of a thing about to be put down.
import { Group, Matrix4, Mesh, MeshBasicMaterial, type MeshPhongMaterial, RingGeometry, Vector3 } from "three";
import type { Member } from "../model/library";
import { setFrame } from "../model/model";
import { plainRig } from "../model/rig";
import { vec } from "../protocol/designs";
import type { Place } from "../protocol/entities";
import type { Ground } from "../world/ground";
import type { Thing } from "../world/thing";
import { Batches } from "./batches";
import type { Paints } from "./paints";

export interface Ghost {
  members: Member[];
  at: Place;
  yaw: number;
  refused: boolean;
}

/** Lifts a ring clear of what it lies on. */
export const LIFT_METERS = 0.08;

const band = (radius: number) => new RingGeometry(radius, radius + 0.07 + radius / 60, 64).rotateX(-Math.PI / 2);

/** For a mark that lies on the ground, and must not flicker against it. */
export function groundPaint(colour: number | string): MeshBasicMaterial {
  const material = new MeshBasicMaterial({
    color: colour,
    transparent: true,
    opacity: 0.9,
    depthWrite: false,
    toneMapped: false,
  });
  return Object.assign(material, { polygonOffset: true, polygonOffsetFactor: -4, polygonOffsetUnits: -4 });
}

const ring = (colour: number) => new Mesh(band(0.35), groundPaint(colour));

export class Marks extends Group {
  private readonly selection = ring(0xffd24a);
  private readonly goal = ring(0xffffff);
  private readonly ghostPaint: MeshPhongMaterial;
  private readonly ghosts: Batches;

  constructor(
    paints: Paints,
    private readonly ground: Ground,
    private readonly stageOrigin: Vector3,
  ) {
    super();
    this.ghostPaint = paints.make({ transparent: true, opacity: 0.72 });
    this.ghosts = new Batches(paints, this.ghostPaint);
    this.add(this.selection, this.goal, this.ghosts);
  }

  showSelected(thing?: Thing): void {
    const bounds = thing?.rig?.model.bounds;
    this.selection.visible = bounds !== undefined;
    if (!bounds) return;
    const { x, z } = bounds.getSize(new Vector3());
    const radius = (Math.hypot(x, z) / 2) * thing.scale + 0.15;
    if (Math.abs(radius - this.selection.geometry.parameters.innerRadius) > 0.01) {
      this.selection.geometry.dispose();
      this.selection.geometry = band(radius);
    }
    this.selection.position.set(thing.walk.x, thing.walk.y + LIFT_METERS, thing.walk.z).sub(this.stageOrigin);
  }

  showGoal(point?: Vector3): void {
    this.goal.visible = point !== undefined;
    if (point) this.goal.position.copy(point).sub(this.stageOrigin).y += LIFT_METERS;
  }

  showGhost(ghost?: Ghost): void {
    if (ghost) this.placeGhost(ghost);
    this.ghosts.flush(0);
  }

  private placeGhost({ members, at, yaw, refused }: Ghost): void {
    this.ghostPaint.emissive.set(refused ? 0xc01808 : 0x16482c);
    this.ghostPaint.color.set(refused ? 0xff7060 : 0xffffff);
    const root = setFrame(new Matrix4(), vec(at.X, 0, at.Z), vec(0, yaw));
    for (const { model, frame } of members) {
      const placed = root.clone().multiply(frame);
      const point = new Vector3().setFromMatrixPosition(placed);
      point.y += at.Y ?? (this.ground.heightAt(point.x, point.z) || 0);
      this.ghosts.of(plainRig(model).trunk, 0).place(placed.setPosition(point.sub(this.stageOrigin)));
    }
  }
}
