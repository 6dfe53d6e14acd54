// The world on a stage: the camera's place in it, and one frame's drawing.
import { MathUtils, Vector3 } from "three";
import type { Chunk } from "../protocol/entities";
import { type Hit, pickGround, pickThing } from "../world/picking";
import type { Thing } from "../world/thing";
import type { View } from "../world/view";
import { Crowd, type Moment } from "./crowd";
import { Cutaway } from "./cutaway";
import { Earthworks } from "./earthworks";
import { Landscape } from "./landscape";
import { Marks } from "./marks";
import { Orbit, type Vantage } from "./orbit";
import { NO_PLAN, PlanMarks } from "./plan";
import type { Quality } from "./quality";
import { type Plot, Relief } from "./relief";
import { Stage } from "./stage";

/**
 * The GPU's floats are too coarse for a place 100 km out, so all is drawn from an origin near the camera. It moves in
 * steps over which the shaders' noise repeats.
 */
const ORIGIN_STEP_METERS = 1024;
const EYE_METERS = 1.5;
const SURVEY_PITCH = 1.15;
/** The shares of the distance in sight at which the haze begins. */
const CLEAR = { playing: 0.62, surveying: 0.85 };

export class Scenery {
  /** The place that is watched, on the ground. */
  readonly focus = new Vector3();
  readonly orbit = new Orbit(15, 2.5, 400);
  readonly marks: Marks;
  readonly earthworks: Earthworks;
  /** How far the place that is watched is moved up the page, to be clear of a panel. */
  liftPixels = 0;
  plan = NO_PLAN;

  private readonly stage: Stage;
  private readonly origin = new Vector3();
  private readonly landscape: Landscape;
  private readonly crowd: Crowd;
  private readonly cutaway: Cutaway;
  private readonly planMarks: PlanMarks;
  private relief: Relief;
  /** Where the camera was before it rose to survey. */
  private beforeSurvey?: Vantage;
  private plotOn: (chunk: Chunk) => Plot | undefined = () => undefined;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly view: View,
    quality: Quality,
  ) {
    // The world is drawn again before long whatever happens, so it need not be told that a surface has loaded.
    this.stage = new Stage(canvas, () => {}, { antialias: quality.antialias });
    const { air, batches, camera, paints, scene } = this.stage;
    this.relief = new Relief(view, air);
    this.landscape = new Landscape(air);
    this.crowd = new Crowd(view, batches, camera, this.origin);
    this.cutaway = new Cutaway(air.uniforms.cutaway.value);
    this.marks = new Marks(paints, view.ground, this.origin);
    this.planMarks = new PlanMarks(view.ground, this.origin);
    this.earthworks = new Earthworks(view.ground, this.origin);
    scene.add(this.landscape, this.marks, this.planMarks, this.earthworks);
  }

  /** How far the view is sure to reach. */
  get sightMeters(): number {
    return this.view.radiusChunks * this.view.ground.chunkMeters;
  }

  get eye(): Vector3 {
    return this.stage.camera.position.clone().add(this.origin);
  }

  /** Whether a thing is near enough to show through the haze. */
  isInSight({ walk }: Thing): boolean {
    return Math.hypot(walk.x - this.focus.x, walk.z - this.focus.z) <= this.sightMeters;
  }

  /** Starts again, for a view that may be of another size. */
  reset(): void {
    this.relief.discard();
    this.relief = new Relief(this.view, this.stage.air);
    this.orbit.furthestMeters = 2.5 * this.sightMeters;
  }

  /** Marks chunks with borders. While `surveying` they are filled too, the grid shows, and the camera rises to take it in. */
  markPlots(plotOn: (chunk: Chunk) => Plot | undefined, surveying: boolean): void {
    this.plotOn = plotOn;
    this.relief.mark(plotOn);
    this.stage.air.uniforms.surveying.value = Number(surveying);
    if (surveying === (this.beforeSurvey !== undefined)) return;
    const { orbit, stage } = this;
    const { meters, pitch } = orbit.bound ?? orbit;
    const halfWidth = Math.tan(MathUtils.degToRad(stage.camera.fov / 2)) * Math.min(stage.camera.aspect, 1);
    orbit.bound = this.beforeSurvey ?? {
      meters: Math.min((0.8 * this.sightMeters) / halfWidth, orbit.furthestMeters),
      pitch: SURVEY_PITCH,
    };
    this.beforeSurvey = surveying ? { meters, pitch } : undefined;
  }

  draw(moment: Moment, quality: Quality, pixelRatio: number, body?: Thing): void {
    const { stage, view, origin, orbit, sightMeters } = this;
    origin.copy(this.focus).setY(0).divideScalar(ORIGIN_STEP_METERS).round().multiplyScalar(ORIGIN_STEP_METERS);
    const focus = this.focus.clone().sub(origin);
    const above = orbit.offset().add(this.focus);
    stage.fit(Math.min(devicePixelRatio, pixelRatio));
    stage.lift(this.liftPixels);
    orbit.aim(
      stage.camera,
      focus.clone().setY(focus.y + EYE_METERS),
      Math.max(view.ground.heightAt(above.x, above.z) || 0, 0) + 0.8,
    );
    // Shadows reach further as the camera draws back, in steps, since each change of their scale is a flicker.
    const shadowMeters = Math.min(40 * 1.5 ** Math.max(0, Math.ceil(Math.log2(orbit.meters / 16))), sightMeters);
    stage.shade(
      orbit
        .heading(1, 0)
        .multiplyScalar(0.5 * Math.min(shadowMeters, sightMeters - shadowMeters))
        .add(focus),
      shadowMeters,
      quality.shadowTexels,
    );

    const { uniforms } = stage.air;
    uniforms.focus.value.copy(focus);
    uniforms.hazeMeters.value.set((this.beforeSurvey ? CLEAR.surveying : CLEAR.playing) * sightMeters, sightMeters);
    uniforms.seconds.value = moment.nowMs / 1000;
    if (this.relief.update(origin)) this.relief.mark(this.plotOn);
    const frustum = stage.frustum();
    this.landscape.update(view.ground, origin, frustum);
    this.crowd.list(moment, frustum, focus, sightMeters);
    this.planMarks.show(this.plan, orbit.meters);
    this.cutaway.update(view, this.eye, body && this.focus.clone().setY(this.focus.y + 1), origin, moment.elapsedMs);
    stage.draw();
    this.keepToBudget(quality.triangles);
  }

  /** Finds what is at a point of the page. Only things that `counts` passes are looked at. */
  pick(clientX: number, clientY: number, counts: (thing: Thing) => boolean = () => true): Hit | undefined {
    const ray = this.stage.rayThrough(clientX, clientY);
    ray.origin.add(this.origin);
    const furthest = this.orbit.meters + 1.5 * this.sightMeters;
    const ground = pickGround(ray, this.view.ground, furthest);
    const things = [...this.view.things.values()].filter(counts);
    return pickThing(ray, things, ground?.meters ?? furthest, (point, thing) => !this.cutaway.hides(point, thing)) ?? ground;
  }

  /** Takes a point of the world to the canvas, in place: X and Y from 0 to 1. Returns whether it can be seen. */
  project(point: Vector3): boolean {
    point.sub(this.origin).project(this.stage.camera);
    const seen = Math.max(Math.abs(point.x), Math.abs(point.y), Math.abs(point.z)) < 1;
    point.set((point.x + 1) / 2, (1 - point.y) / 2, 0);
    return seen;
  }

  private keepToBudget(triangles: number): void {
    const load = this.stage.renderer.info.render.triangles / triangles;
    if (load > 1 || load < 0.7)
      this.crowd.detail = MathUtils.clamp(this.crowd.detail * (load > 1 ? Math.max(0.5, load ** -0.4) : 1.01), 0.15, 1);
  }
}
