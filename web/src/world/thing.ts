// An entity in the view, with what the client works out about it.
import { Vector3 } from "three";
import type { Model } from "../model/model";
import { BERRIES } from "../model/naturals";
import { fractionOf } from "../model/palette";
import { plainRig, Rig } from "../model/rig";
import type { Entity, PartState } from "../protocol/entities";
import { gaugeOf } from "./gauges";
import type { Patch } from "./patch";
import { Walk } from "./walk";

const UNRIPE: PartState[] = [{ PartId: BERRIES, Hidden: true }];
const AS_DESIGNED: PartState[] = [];
/** The size of a tree that has just been planted, beside a grown one. */
const SAPLING = 0.2;

export class Thing {
  readonly walk: Walk;
  /** From 0 to 1, and its own for good. It sets one thing apart from others of its design. */
  readonly quirk: number;
  /** Absent until its design has been fetched. */
  rig: Rig | undefined = undefined;
  scale = 1;
  moves = false;
  falls = false;
  /** Whether its looks still change with time alone. */
  growing = false;

  constructor(
    public entity: Entity,
    public patch: Patch,
  ) {
    this.walk = new Walk(entity.Components);
    this.quirk = fractionOf(entity.Id);
  }

  /** Brings its looks up to date with its components. */
  dress(model: Model | undefined, ticks: number): void {
    const { Components: has, Natural: natural } = this.entity;
    const grown = gaugeOf("Growth", has, ticks)?.value ?? 1;
    const states = natural?.Kind === "Bush" && grown < 1 ? UNRIPE : (has.part_state?.Parts ?? AS_DESIGNED);
    this.moves = has.movement !== undefined;
    this.falls = has.physics !== undefined;
    this.growing = grown < 1;
    this.scale = (has.visual?.Scale || 1) * (natural?.Kind === "Tree" ? SAPLING + (1 - SAPLING) * grown : 1);
    const before = this.rig?.model === model ? this.rig : undefined;
    if (!model) this.rig = undefined;
    else if (states.length === 0) this.rig = plainRig(model);
    else if (before?.states !== states) this.rig = new Rig(model, states, before);
  }

  /** Takes a point of the world into the thing's own frame, in place. */
  toOwnFrame(point: Vector3): Vector3 {
    const { x, y, z, sin, cos } = this.walk;
    const [dx, dz] = [point.x - x, point.z - z];
    return point.set(dx * cos - dz * sin, point.y - y, dx * sin + dz * cos).divideScalar(this.scale);
  }

  /** The place on the ground of its bounds that is nearest to a point. */
  nearestTo(point: Vector3): Vector3 {
    const { x, y, z, sin, cos } = this.walk;
    const own = this.rig?.model.bounds.clampPoint(this.toOwnFrame(point.clone()), new Vector3()).multiplyScalar(this.scale);
    return own ? new Vector3(x + own.x * cos + own.z * sin, y, z - own.x * sin + own.z * cos) : new Vector3(x, y, z);
  }

  /** How far a point is from its bounds. */
  metersFrom({ x, y, z }: { x: number; y: number; z: number }): number {
    const point = this.toOwnFrame(new Vector3(x, y, z));
    return (this.rig?.model.bounds.distanceToPoint(point) ?? point.length()) * this.scale;
  }
}
