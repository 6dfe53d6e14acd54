// Fitting a door into the doorway that it is held near.
import { MathUtils, Vector3 } from "three";
import { doorwaysOf } from "../model/doorways";
import type { Model } from "../model/model";
import type { Entity, Place } from "../protocol/entities";
import type { View } from "../world/view";

const DOOR = "door";
const SNAP_METERS = 2;
const UP = new Vector3(0, 1, 0);

export interface Fit {
  at: Place;
  yaw: number;
  building: Entity;
}

/** Where a design would stand in the nearest doorway, if it is a door and one is near. */
export function fitNear(point: Vector3, design: Model, view: View): Fit | undefined {
  if (design.design.EntityType !== DOOR) return undefined;
  const sill = doorwaysOf(design)[0]?.foot.y ?? 0;
  let [nearest, least]: [Fit | undefined, number] = [undefined, SNAP_METERS];
  for (const { entity, rig, moves, walk } of view.around(point.x, point.z, view.ground.chunkMeters)) {
    if (!rig || moves || entity.Natural || entity.Type === DOOR) continue;
    const turned = entity.Components.transform?.Yaw ?? 0;
    for (const { foot, yaw } of doorwaysOf(rig.model)) {
      const meters = foot.applyAxisAngle(UP, MathUtils.degToRad(turned)).add(walk).distanceTo(point);
      if (meters >= least) continue;
      least = meters;
      const at = { X: foot.x, Y: foot.y - sill, Z: foot.z };
      nearest = { at, yaw: MathUtils.euclideanModulo(turned + yaw, 360), building: entity };
    }
  }
  return nearest;
}
