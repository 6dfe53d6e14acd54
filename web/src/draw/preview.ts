// One design on a turntable, for the studio and the gallery. It is drawn only when something changes.
import {
  Box3,
  Color,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  type Ray,
  Sphere,
  SRGBColorSpace,
  Vector2,
  Vector3,
} from "three";
import type { Library } from "../model/library";
import { Model } from "../model/model";
import { plainRig } from "../model/rig";
import type { Design } from "../protocol/designs";
import { type Gestures, listenForGestures } from "./gestures";
import { Orbit } from "./orbit";
import { FLOOR_COLOUR } from "./shaders";
import { Stage } from "./stage";

const SHADOW_TEXELS = 1024;
const PITCH = 0.45;
/** How far past what is framed, as a share of its diagonal, a design may grow and still be in the picture. */
const SPARE_SHARE = 0.05;
/** How many of its own radii from a design the floor has faded into the haze. */
const FLOOR_RADII = 5;

export class Preview {
  private readonly stage: Stage;
  private readonly orbit = new Orbit(1, 0.2, 3000);
  private readonly floor: Mesh;
  private readonly resizes = new ResizeObserver(() => this.redraw());
  private readonly pixels = new Vector2(2, 2);
  private bounds = new Box3();
  private framed?: Box3;
  /** The distance at which the design last filled the picture. The viewer's own zoom is kept as a share of it. */
  private fittedMeters = 1;
  private model?: Model;
  private frame = 0;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly library: Library,
    private readonly on: Omit<Gestures, "moved"> & { drawn?(): void } = {},
  ) {
    this.stage = new Stage(canvas, () => this.redraw(), { antialias: true });
    const { air, scene } = this.stage;
    const placed = { fog_vertex: "vPlace = (modelMatrix * vec4(transformed, 1)).xyz;" };
    const lawn = air.splice(new MeshLambertMaterial({ color: 0xa9c290 }), "floor", placed, { color_fragment: FLOOR_COLOUR });
    this.floor = new Mesh(new PlaneGeometry(2, 2, 8, 8).rotateX(-Math.PI / 2), lawn);
    this.floor.receiveShadow = true;
    scene.background = new Color().setRGB(...air.uniforms.hazeColour.value.toArray(), SRGBColorSpace);
    scene.add(this.floor);
    this.orbit.yaw = -0.55;
    this.orbit.pitch = PITCH;
    listenForGestures(canvas, this.orbit, { ...on, moved: () => this.redraw() });
    this.resizes.observe(canvas);
  }

  /** Shows a design with all that it includes. */
  async show(design: Design): Promise<void> {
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
    this.bounds = bounds;
    this.redraw();
  }

  /** Fills the picture with a box, and keeps to that however the design changes. With none, it takes the design as it is. */
  frameOn(box = this.bounds): void {
    this.framed = box.isEmpty() ? new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1)) : box.clone();
    this.orbit.meters = this.fittedMeters;
    this.redraw();
  }

  /** Draws back, if it has to, until a box is in the picture along with what was. */
  takeIn(box = this.bounds): void {
    const framed = this.framed ?? this.bounds;
    const roomy = framed.clone().expandByScalar(framed.getSize(new Vector3()).length() * SPARE_SHARE);
    if (!box.isEmpty() && !roomy.containsBox(box)) this.frameOn(framed.clone().union(box));
  }

  /** Slides the picture by some pixels. */
  pan(right: number, down: number): void {
    const box = this.framed ?? this.bounds;
    const by = new Vector3(-right, down, 0).multiplyScalar(this.metersPerPixel(box.getCenter(new Vector3())));
    this.framed = box.clone().translate(by.applyQuaternion(this.stage.camera.quaternion));
    this.redraw();
  }

  rayThrough({ clientX, clientY }: PointerEvent): Ray {
    return this.stage.rayThrough(clientX, clientY);
  }

  /** Where a pointer is, in pixels from the canvas's top left. */
  pixelOf({ clientX, clientY }: PointerEvent): Vector2 {
    const { left, top } = this.stage.canvas.getBoundingClientRect();
    return new Vector2(clientX - left, clientY - top);
  }

  /** Where a point is drawn, in pixels from the canvas's top left. One that is behind the camera is nowhere. */
  project(point: Vector3): Vector2 | undefined {
    const { x, y, z } = point.clone().project(this.stage.camera);
    return Math.abs(z) <= 1 ? new Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.pixels) : undefined;
  }

  metersPerPixel(at: Vector3): number {
    const { position, fov } = this.stage.camera;
    return (2 * position.distanceTo(at) * Math.tan(MathUtils.degToRad(fov / 2))) / this.pixels.y;
  }

  close(): void {
    cancelAnimationFrame(this.frame);
    this.model = undefined;
    this.resizes.disconnect();
    this.stage.renderer.dispose();
    this.stage.renderer.forceContextLoss();
  }

  /** Draws back until the design fits, whichever way it is turned. */
  private fill(size: Vector3): void {
    const { fov, aspect } = this.stage.camera;
    const [slope, sin, cos] = [Math.tan(MathUtils.degToRad(fov / 2)), Math.sin(PITCH), Math.cos(PITCH)];
    const [radius, half] = [Math.hypot(size.x, size.z) / 2, size.y / 2];
    const [across, up] = [radius * Math.hypot(1, 1 / (slope * aspect)), (half * cos + radius * sin) / slope + (radius * cos) / 2];
    const meters = Math.max(1.1 * across, 1.1 * up, this.orbit.nearestMeters);
    this.orbit.zoom(meters / this.fittedMeters);
    this.fittedMeters = meters;
  }

  /** Lays the floor and the haze round all that there is to see, and returns the sphere that holds it. */
  private surround(framed: Box3): Sphere {
    const sphere = framed.clone().union(this.bounds).getBoundingSphere(new Sphere());
    sphere.radius = Math.max(sphere.radius, 0.1);
    const { center, radius } = sphere;
    this.floor.position.set(center.x, -0.002 * radius, center.z);
    this.floor.scale.setScalar(FLOOR_RADII * radius);
    this.stage.air.uniforms.focus.value.copy(center);
    this.stage.air.uniforms.hazeMeters.value.set(1.5 * radius, FLOOR_RADII * radius);
    return sphere;
  }

  private redraw(): void {
    if (!this.model) return;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      const framed = this.framed ?? this.bounds;
      const { center, radius } = this.surround(framed);
      this.stage.fit(Math.min(devicePixelRatio, 2));
      this.stage.renderer.getSize(this.pixels);
      this.fill(framed.getSize(new Vector3()));
      this.orbit.aim(this.stage.camera, framed.getCenter(new Vector3()));
      this.stage.shade(center, 2 * radius, SHADOW_TEXELS);
      this.stage.draw();
      this.on.drawn?.();
    });
  }
}
