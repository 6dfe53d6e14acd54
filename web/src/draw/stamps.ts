// Many copies of one flat-coloured shape, listed afresh each frame and drawn in one call.
import { type BufferGeometry, Group, InstancedMesh, type Material, type Vector3 } from "three";
import { instanced, upload } from "./batches";

export class Stamps extends Group {
  private readonly mesh: InstancedMesh;
  private copies = 0;

  constructor(
    shape: BufferGeometry,
    paint: Material,
    private readonly origin: Vector3,
  ) {
    super();
    this.mesh = new InstancedMesh(shape, paint, 0);
    this.mesh.instanceMatrix = instanced(16, 16);
    this.mesh.frustumCulled = false;
    this.add(this.mesh);
  }

  /** Puts a copy at a place of the world, scaled by `wide` on the level and by `tall` upwards. */
  place(x: number, y: number, z: number, wide: number, tall = wide): void {
    if (this.copies === this.mesh.instanceMatrix.count) this.grow();
    const cells = this.mesh.instanceMatrix.array;
    const at = 16 * this.copies++;
    cells[at] = cells[at + 10] = wide;
    cells[at + 5] = tall;
    cells[at + 12] = x - this.origin.x;
    cells[at + 13] = y;
    cells[at + 14] = z - this.origin.z;
    cells[at + 15] = 1;
  }

  /** Hands what has been placed to the GPU, and starts a new list. */
  flush(): void {
    this.visible = this.copies > 0;
    if (this.visible) upload(this.mesh.instanceMatrix, this.copies);
    this.mesh.count = this.copies;
    this.copies = 0;
  }

  private grow(): void {
    const larger = instanced(4 * this.copies, 16);
    larger.set(this.mesh.instanceMatrix.array);
    this.mesh.dispose();
    this.mesh.instanceMatrix = larger;
  }
}
