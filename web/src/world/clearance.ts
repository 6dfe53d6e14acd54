// How far a walker can surely go, by what the view holds. It errs on the short side: the server has the last word.
import { Ray, Vector3 } from "three";
import { WALKER_RADIUS_METERS } from "../model/treads";
import { pickThing } from "./picking";
import type { Thing } from "./thing";
import type { View } from "./view";
import { STEP_METERS } from "./walk";

const FEEL_METERS = 0.25;
const WADING_METERS = 1;
/** Solids are looked for at these heights over the feet. */
const HEIGHTS_METERS = [STEP_METERS + 0.1, 1.5];
/** A walker that has been stopped is not expected to get anywhere within about 80 degrees of that way. */
const BLOCKED_COSINE = 0.2;

export function clearMeters(view: View, { walk, entity }: Thing, towards: Vector3, mostMeters: number): number {
  const feet = new Vector3().copy(walk);
  const way = towards.clone().sub(feet).setY(0).normalize();
  const { yaw } = walk.latest;
  if (entity.Components.movement?.Blocked && way.x * Math.sin(yaw) + way.z * Math.cos(yaw) > BLOCKED_COSINE) return 0;
  const end = feet.clone();
  let meters = 0;
  for (; meters < mostMeters; meters += FEEL_METERS) {
    const { x, y, z } = end.clone().addScaledVector(way, FEEL_METERS);
    const floor = view.ground.surfaceAt(x, z, y + STEP_METERS);
    if (!(Math.abs(floor - y) <= (view.ground.underfoot ? STEP_METERS : FEEL_METERS) && floor >= -WADING_METERS)) break;
    end.set(x, floor, z);
  }
  if (meters === 0) return 0;
  const standing = [...view.around(feet.x, feet.z, meters + view.ground.chunkMeters)].filter(({ moves }) => !moves);
  const along = end.sub(feet).normalize();
  for (const height of HEIGHTS_METERS) {
    for (const side of [-WALKER_RADIUS_METERS, 0, WALKER_RADIUS_METERS]) {
      const ray = new Ray(new Vector3(way.z * side, height, -way.x * side).add(feet), along);
      const hit = pickThing(ray, standing, meters + WALKER_RADIUS_METERS, () => true);
      if (hit) meters = Math.max(hit.meters - WALKER_RADIUS_METERS, 0);
    }
  }
  return meters;
}
