// A camera's place round what it looks at.
import { MathUtils, type PerspectiveCamera, Vector3 } from "three";

const RADIANS_PER_PIXEL = 0.006;
const GLIDE_MS = 160;

export type Vantage = Pick<Orbit, "meters" | "pitch">;

export class Orbit {
  /** The bearing from the target to the camera, in radians from +Z towards +X. */
  yaw = 0.35;
  /** Radians above the level. */
  pitch = 0.3;
  /** Where it is gliding to, until it is there or the player takes over. */
  bound?: Vantage;

  constructor(
    public meters: number,
    public nearestMeters: number,
    public furthestMeters: number,
  ) {}

  drag(pixelsRight: number, pixelsDown: number): void {
    if (pixelsDown !== 0) this.bound = undefined;
    this.yaw -= pixelsRight * RADIANS_PER_PIXEL;
    this.pitch = MathUtils.clamp(this.pitch + pixelsDown * RADIANS_PER_PIXEL, -0.15, 1.5);
  }

  zoom(factor: number): void {
    if (factor !== 1) this.bound = undefined;
    this.meters = MathUtils.clamp(this.meters * factor, this.nearestMeters, this.furthestMeters);
  }

  glide(elapsedMs: number): void {
    if (!this.bound) return;
    const share = 1 - Math.exp(-elapsedMs / GLIDE_MS);
    this.meters *= (this.bound.meters / this.meters) ** share;
    this.pitch += (this.bound.pitch - this.pitch) * share;
    if (Math.abs(this.bound.meters / this.meters - 1) + Math.abs(this.bound.pitch - this.pitch) < 0.005) this.bound = undefined;
  }

  /** Where the camera stands, seen from its target. */
  offset(): Vector3 {
    return new Vector3().setFromSphericalCoords(this.meters, Math.PI / 2 - this.pitch, this.yaw);
  }

  /** The level direction that is so far ahead and to the right on the screen. */
  heading(ahead: number, right: number): Vector3 {
    return new Vector3(right, 0, -ahead).normalize().applyAxisAngle(new Vector3(0, 1, 0), this.yaw);
  }

  aim(camera: PerspectiveCamera, target: Vector3, lowestY = -Infinity): void {
    camera.position.copy(target).add(this.offset());
    camera.position.y = Math.max(camera.position.y, lowestY);
    camera.lookAt(target);
    // Depth is finest near the near plane, so that keeps its distance.
    camera.near = this.meters / 16;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
