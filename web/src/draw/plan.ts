// What the player has in hand for their walkers, drawn in the scene: who is selected, and where they are to go.
import { CircleGeometry, ConeGeometry, Group, MathUtils, MeshBasicMaterial, RingGeometry, type Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Routine } from "../protocol/actions";
import type { Place } from "../protocol/entities";
import type { Ground } from "../world/ground";
import type { Thing } from "../world/thing";
import { groundPaint, LIFT_METERS } from "./marks";
import { Stamps } from "./stamps";

export const SELECTED_COLOUR = "#19e3ff";
export const WAY_COLOUR = "#ffffff";

/** As shares of the camera's distance, so that a way looks the same at any zoom. */
const DOT_SHARE = 0.004;
const DOT_GAP_SHARE = 0.022;
const PLACE_SHARE = 0.02;
const MAX_DOTS_A_LEG = 120;

export interface Plan {
  selected: ReadonlySet<Thing>;
  /** Where groups have been sent. */
  targets: readonly Place[];
  routine?: Routine;
}

export const NO_PLAN: Plan = { selected: new Set(), targets: [] };

/** The legs of a routine, back to its first place. One that is taken at random has none. */
export function legsOf({ Places, Random }: Routine = { Places: [] }): [Place, Place][] {
  const starts = Random ? [] : Places.length > 2 ? Places : Places.slice(0, -1);
  return starts.map((from, i) => [from, Places[i + 1] ?? Places[0] ?? from]);
}

/** Where a place is drawn. Ground that is out of view has no height, and is taken to be at sea level. */
export const heightOf = ({ X, Y, Z }: Place, ground: Ground): number => Y ?? Math.max(ground.heightAt(X, Z) || 0, 0);

/** For a walker 1 m in radius and height: a ring at its feet, and a point over its head that shows in a crowd. */
const badge = () =>
  mergeGeometries([
    new RingGeometry(0.72, 1, 12).rotateX(-Math.PI / 2),
    new ConeGeometry(0.3, 0.16, 4).rotateX(Math.PI).translate(0, 1.14, 0),
  ]);

export class PlanMarks extends Group {
  private readonly badges: Stamps;
  private readonly rings: Stamps;
  private readonly dots: Stamps;

  constructor(
    private readonly ground: Ground,
    origin: Vector3,
  ) {
    super();
    const overAll = new MeshBasicMaterial({ color: WAY_COLOUR, transparent: true, depthTest: false, toneMapped: false });
    this.badges = new Stamps(badge(), groundPaint(SELECTED_COLOUR), origin);
    this.rings = new Stamps(new RingGeometry(0.78, 1, 32).rotateX(-Math.PI / 2), overAll, origin);
    this.dots = new Stamps(new CircleGeometry(1, 8).rotateX(-Math.PI / 2), overAll, origin);
    this.add(this.badges, this.rings, this.dots);
  }

  show({ selected, targets, routine }: Plan, cameraMeters: number): void {
    for (const { walk, rig, scale } of selected) {
      if (!rig) continue;
      const { min, max } = rig.model.bounds;
      const radius = (Math.max(max.x - min.x, max.z - min.z) / 2) * scale + 0.2;
      this.badges.place(walk.x, walk.y + LIFT_METERS, walk.z, radius, max.y * scale);
    }
    for (const place of [...targets, ...(routine?.Places ?? [])])
      this.rings.place(place.X, heightOf(place, this.ground), place.Z, PLACE_SHARE * cameraMeters);
    for (const [from, to] of legsOf(routine)) this.dot(from, to, cameraMeters);
    for (const stamps of [this.badges, this.rings, this.dots]) stamps.flush();
  }

  private dot(from: Place, to: Place, cameraMeters: number): void {
    const gaps = Math.min(Math.ceil(Math.hypot(to.X - from.X, to.Z - from.Z) / (DOT_GAP_SHARE * cameraMeters)), MAX_DOTS_A_LEG);
    const raised = from.Y !== undefined || to.Y !== undefined;
    const [fromY, toY] = [heightOf(from, this.ground), heightOf(to, this.ground)];
    for (let i = 1; i < gaps; i++) {
      const [X, Z] = [MathUtils.lerp(from.X, to.X, i / gaps), MathUtils.lerp(from.Z, to.Z, i / gaps)];
      const y = raised ? MathUtils.lerp(fromY, toY, i / gaps) : heightOf({ X, Z }, this.ground);
      this.dots.place(X, y, Z, DOT_SHARE * cameraMeters);
    }
  }
}
