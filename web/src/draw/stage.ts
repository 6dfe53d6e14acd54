// A canvas, a camera and daylight. The world and every preview are drawn on one of these.
import {
  DirectionalLight,
  Frustum,
  HemisphereLight,
  NeutralToneMapping,
  PerspectiveCamera,
  Ray,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { Air } from "./air";
import { Batches } from "./batches";
import { Paints } from "./paints";

export const SUNWARD = new Vector3(0.5, 0.72, 0.48).normalize();
/** How far from its target the sun's camera stands, besides the reach of the shadows. */
const SUN_METERS = 120;

export class Stage {
  readonly renderer: WebGLRenderer;
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(50, 1, 0.3, 4000);
  readonly air = new Air();
  readonly paints: Paints;
  readonly batches: Batches;
  readonly sun = new DirectionalLight(0xfff0d6, 2.5);

  /** `changed` is called when something has loaded that should be drawn. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    changed: () => void,
    options: { antialias: boolean },
  ) {
    this.renderer = new WebGLRenderer({ canvas, ...options });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.paints = new Paints(this.air, changed);
    this.batches = new Batches(this.paints);
    this.sun.shadow.radius = 1.5;
    this.scene.add(this.sun, this.sun.target, new HemisphereLight(0xd3e4ff, 0xb0a488, 1.65), this.batches);
  }

  /** Casts shadows within some distance of a point, on a map with so many texels a side. With 0 there are none. */
  shade(point: Vector3, meters: number, texels: number): void {
    const { shadow, target, position } = this.sun;
    this.sun.castShadow = texels > 0;
    if (texels > 0) shadow.mapSize.setScalar(texels);
    const texelMeters = (2 * meters) / shadow.mapSize.x;
    // Moving by whole texels keeps the edges of shadows from crawling.
    const turn = shadow.camera.quaternion;
    target.position.copy(point).applyQuaternion(turn.clone().invert()).divideScalar(texelMeters).round();
    target.position.multiplyScalar(texelMeters).applyQuaternion(turn);
    position.copy(target.position).addScaledVector(SUNWARD, SUN_METERS + meters);
    Object.assign(shadow.camera, { left: -meters, right: meters, bottom: -meters, top: meters, far: 2 * (SUN_METERS + meters) });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 1.5 * texelMeters;
  }

  /** Matches the picture to the canvas's size on the page. */
  fit(pixelRatio: number): void {
    const { clientWidth, clientHeight } = this.canvas;
    const size = new Vector2(clientWidth, clientHeight).max(new Vector2(2, 2));
    if (size.equals(this.renderer.getSize(new Vector2())) && pixelRatio === this.renderer.getPixelRatio()) return;
    this.renderer.setDrawingBufferSize(size.x, size.y, pixelRatio);
    this.camera.aspect = size.x / size.y;
    // An upright phone would otherwise see through a slit.
    this.camera.fov = this.camera.aspect < 0.8 ? 66 : 50;
    this.camera.updateProjectionMatrix();
  }

  /** Moves the middle of the picture up by some pixels of the page. */
  lift(pixels: number): void {
    const { x, y } = this.renderer.getSize(new Vector2());
    this.camera.setViewOffset(x, y, 0, pixels, x, y);
  }

  frustum(): Frustum {
    return new Frustum().setFromProjectionMatrix(this.camera.projectionMatrix.clone().multiply(this.camera.matrixWorldInverse));
  }

  /** The ray from the camera through a point of the page. */
  rayThrough(clientX: number, clientY: number): Ray {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const through = new Vector3((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height, 0.5).unproject(
      this.camera,
    );
    return new Ray(this.camera.position.clone(), through.sub(this.camera.position).normalize());
  }

  draw(): void {
    this.renderer.render(this.scene, this.camera);
  }
}
