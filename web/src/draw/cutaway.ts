// Keeps the player's body in sight indoors and behind things, by a hole that the shader cuts in whatever is between.
import { Ray, Vector3, type Vector4 } from "three";
import { pickThing } from "../world/picking";
import type { Thing } from "../world/thing";
import type { View } from "../world/view";
import { SPARED_BELOW_METERS, SPARED_METERS } from "./shaders";

const RADIUS_METERS = 3.4;
const EASE_MS = 120;

export class Cutaway {
  private readonly eye = new Vector3();
  private readonly middle = new Vector3();
  private radiusMeters = 0;

  constructor(private readonly uniform: Vector4) {}

  /** `middle` is the middle of the body, if there is one to keep in sight. */
  update(view: View, eye: Vector3, middle: Vector3 | undefined, origin: Vector3, elapsedMs: number): void {
    this.eye.copy(eye);
    this.middle.copy(middle ?? eye);
    const meters = this.middle.distanceTo(eye);
    const sight = new Ray(eye, this.middle.clone().sub(eye).normalize());
    const standing = middle && meters < 60 ? [...view.around(middle.x, middle.z, meters)].filter(({ moves }) => !moves) : [];
    const wanted = pickThing(sight, standing, meters - SPARED_METERS, () => true) ? RADIUS_METERS : 0;
    this.radiusMeters += (wanted - this.radiusMeters) * (1 - Math.exp(-elapsedMs / EASE_MS));
    this.uniform.set(
      this.middle.x - origin.x,
      this.middle.y,
      this.middle.z - origin.z,
      this.radiusMeters < 0.05 ? 0 : this.radiusMeters,
    );
  }

  /** Whether a point of a thing is in the hole, and so cannot be clicked. */
  hides(point: Vector3, thing: Thing): boolean {
    if (thing.moves) return false;
    const [sight, here] = [this.middle.clone().sub(this.eye), point.clone().sub(this.eye)];
    const along = here.dot(sight) / sight.lengthSq();
    const before = (1 - along) * sight.length() > SPARED_METERS && point.y > this.middle.y - SPARED_BELOW_METERS;
    return before && here.divideScalar(along).distanceTo(sight) < this.uniform.w;
  }
}
