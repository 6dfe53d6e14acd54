// One design on a turntable, for the studio and the gallery. It is drawn only when something changes.
import { Box3, Box3Helper, CircleGeometry, GridHelper, Group, Mesh, ShadowMaterial, Sphere } from "three";
import type { Library } from "../model/library";
import { Model, ownBounds } from "../model/model";
import { plainRig } from "../model/rig";
import type { Design } from "../protocol/designs";
import { firstPart } from "../world/picking";
import { listenForGestures } from "./gestures";
import { Orbit } from "./orbit";
import { Stage } from "./stage";

export class Preview {
  private readonly stage: Stage;
  private readonly orbit = new Orbit(3, 0.2, 3000);
  private readonly sphere = new Sphere();
  private readonly outline = new Box3Helper(new Box3(), 0xff7a1a);
  private readonly outlineFrame = new Group().add(this.outline);
  private readonly resizes = new ResizeObserver(() => this.redraw());
  private model?: Model;
  private frame = 0;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly library: Library,
    chosen?: (partId: string) => void,
  ) {
    this.stage = new Stage(canvas, () => this.redraw(), { antialias: true, alpha: true });
    const floor = new Mesh(
      new CircleGeometry(600).rotateX(-Math.PI / 2),
      new ShadowMaterial({ opacity: 0.22, depthWrite: false }),
    );
    floor.receiveShadow = true;
    const metres = new GridHelper(32, 32, 0x7d8a82, 0xb6c0b8);
    Object.assign(metres.material, { transparent: true, opacity: 0.5, depthWrite: false });
    Object.assign(this.outline.material, { transparent: true, depthTest: false });
    this.outlineFrame.matrixAutoUpdate = false;
    this.stage.scene.add(floor, metres, this.outlineFrame);
    this.orbit.yaw = 0.7;
    this.orbit.pitch = 0.45;
    listenForGestures(canvas, this.orbit, { moved: () => this.redraw(), tap: (event) => chosen?.(this.partAt(event)) });
    this.resizes.observe(canvas);
  }

  /** Shows a design with all that it includes, and outlines one of its parts. */
  async show(design: Design, outlinedIndex = -1): Promise<void> {
    const model = this.model?.design === design ? this.model : new Model(design);
    this.model = model;
    const members = await this.library.members(model);
    if (this.model !== model) return;
    const bounds = new Box3();
    for (const member of members) {
      this.stage.batches.of(plainRig(member.model).trunk, 0).place(member.frame);
      bounds.union(member.model.bounds.clone().applyMatrix4(member.frame));
    }
    this.stage.batches.flush(0);
    const before = this.sphere.radius;
    bounds.getBoundingSphere(this.sphere).radius = Math.max(this.sphere.radius, 0.1);
    this.orbit.zoom(this.sphere.radius / (before > 0 ? before : 1.2));
    const outlined = model.parts[outlinedIndex];
    this.outlineFrame.visible = outlined !== undefined;
    if (outlined) {
      this.outline.box = ownBounds(outlined.part).expandByScalar(0.004);
      this.outlineFrame.matrix.copy(outlined.frame);
    }
    this.redraw();
  }

  close(): void {
    cancelAnimationFrame(this.frame);
    this.model = undefined;
    this.resizes.disconnect();
    this.stage.renderer.dispose();
    this.stage.renderer.forceContextLoss();
  }

  private partAt({ clientX, clientY }: PointerEvent): string {
    return firstPart(this.stage.rayThrough(clientX, clientY), this.model?.parts ?? [])?.part.Id ?? "";
  }

  private redraw(): void {
    if (!this.model || this.sphere.isEmpty()) return;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      this.stage.fit(Math.min(devicePixelRatio, 2));
      this.orbit.aim(this.stage.camera, this.sphere.center);
      this.stage.shade(this.sphere.center, 2 * this.sphere.radius + 2);
      this.stage.draw();
    });
  }
}
