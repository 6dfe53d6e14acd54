// A camera's place round what it looks at.
import { MathUtils, type PerspectiveCamera, Vector3 } from "three";

const RADIANS_PER_PIXEL = 0.006;

export class Orbit {
  /** The bearing from the target to the camera, in radians from +Z towards +X. */
  yaw = 0.35;
  /** Radians above the level. */
  pitch = 0.34;

  constructor(
    public meters: number,
    public nearestMeters: number,
    public furthestMeters: number,
  ) {}

  drag(pixelsRight: number, pixelsDown: number): void {
    this.yaw -= pixelsRight * RADIANS_PER_PIXEL;
    this.pitch = MathUtils.clamp(this.pitch + pixelsDown * RADIANS_PER_PIXEL, -0.15, 1.5);
  }

  zoom(factor: number): void {
    this.meters = MathUtils.clamp(this.meters * factor, this.nearestMeters, this.furthestMeters);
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
