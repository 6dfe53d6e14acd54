// One design on a turntable, for the studio and the gallery. It is drawn only when something changes.
import {
  Box3,
  Box3Helper,
  Color,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  Sphere,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { Library } from "../model/library";
import { Model, ownBounds } from "../model/model";
import { plainRig } from "../model/rig";
import type { Design } from "../protocol/designs";
import { firstPart } from "../world/picking";
import { listenForGestures } from "./gestures";
import { Orbit } from "./orbit";
import { FLOOR_COLOUR } from "./shaders";
import { Stage } from "./stage";

const SHADOW_TEXELS = 1024;
const PITCH = 0.45;
const OUTLINE = 0x1769ff;
/** How many of its own radii from a design the floor has faded into the haze. */
const FLOOR_RADII = 5;

export class Preview {
  private readonly stage: Stage;
  private readonly orbit = new Orbit(1, 0.2, 3000);
  private readonly sphere = new Sphere();
  private readonly outline = new Box3Helper(new Box3(), OUTLINE);
  private readonly floor: Mesh;
  private readonly outlineFrame = new Group().add(this.outline);
  private readonly resizes = new ResizeObserver(() => this.redraw());
  private readonly size = new Vector3();
  /** The distance at which the design last filled the picture. The viewer's own zoom is kept as a share of it. */
  private fittedMeters = 1;
  private model?: Model;
  private frame = 0;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly library: Library,
    chosen?: (partId: string) => void,
  ) {
    this.stage = new Stage(canvas, () => this.redraw(), { antialias: true });
    const { air, scene } = this.stage;
    const placed = { fog_vertex: "vPlace = (modelMatrix * vec4(transformed, 1)).xyz;" };
    const lawn = air.splice(new MeshLambertMaterial({ color: 0xa9c290 }), "floor", placed, { color_fragment: FLOOR_COLOUR });
    this.floor = new Mesh(new PlaneGeometry(2, 2, 8, 8).rotateX(-Math.PI / 2), lawn);
    this.floor.receiveShadow = true;
    scene.background = new Color().setRGB(...air.uniforms.hazeColour.value.toArray(), SRGBColorSpace);
    Object.assign(this.outline.material, { transparent: true, depthTest: false });
    this.outlineFrame.matrixAutoUpdate = false;
    scene.add(this.floor, this.outlineFrame);
    this.orbit.yaw = -0.55;
    this.orbit.pitch = PITCH;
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
    bounds.getSize(this.size);
    bounds.getBoundingSphere(this.sphere).radius = Math.max(this.sphere.radius, 0.1);
    const { center, radius } = this.sphere;
    this.floor.position.set(center.x, -0.002 * radius, center.z);
    this.floor.scale.setScalar(FLOOR_RADII * radius);
    this.stage.air.uniforms.focus.value.copy(center);
    this.stage.air.uniforms.hazeMeters.value.set(1.5 * radius, FLOOR_RADII * radius);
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

  /** Draws back until the design fits, whichever way it is turned. */
  private fill(): void {
    const { fov, aspect } = this.stage.camera;
    const [slope, sin, cos] = [Math.tan(MathUtils.degToRad(fov / 2)), Math.sin(PITCH), Math.cos(PITCH)];
    const [radius, half] = [Math.hypot(this.size.x, this.size.z) / 2, this.size.y / 2];
    const [across, up] = [radius * Math.hypot(1, 1 / (slope * aspect)), (half * cos + radius * sin) / slope + (radius * cos) / 2];
    const meters = Math.max(1.1 * across, 1.1 * up, this.orbit.nearestMeters);
    this.orbit.zoom(meters / this.fittedMeters);
    this.fittedMeters = meters;
  }

  private redraw(): void {
    if (!this.model || this.sphere.isEmpty()) return;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      this.stage.fit(Math.min(devicePixelRatio, 2));
      this.fill();
      this.orbit.aim(this.stage.camera, this.sphere.center);
      this.stage.shade(this.sphere.center, 2 * this.sphere.radius, SHADOW_TEXELS);
      this.stage.draw();
    });
  }
}
