// A model cut into rigid pieces, at the parts that a script has changed. Things changed alike share their pieces, and so
// are drawn together.
import { Matrix4 } from "three";
import { vec } from "../protocol/designs";
import { type Colour, type PartMotion, type PartState, TICKS_PER_SECOND, type Vec3 } from "../protocol/entities";
import { type Model, type Placed, setFrame } from "./model";

/** Parts that move as one, in the model's frame. */
export interface Piece {
  model: Model;
  parts: Placed[];
  /** Replaces the colour of one of them. */
  painted?: { placed: Placed; colour: Colour };
}

/** A script that cycles through colours makes a new piece with each. */
const MAX_PIECES_KEPT = 256;
/** How long a part takes to get most of the way to a new offset or rotation. */
const EASE_MS = 110;

const piecesByModel = new WeakMap<Model, Map<string, Piece>>();

function shared(piece: Piece): Piece {
  const kept = piecesByModel.get(piece.model) ?? new Map<string, Piece>();
  piecesByModel.set(piece.model, kept);
  const key = JSON.stringify([piece.parts.map(({ part }) => part.Id), piece.painted?.placed.part.Id, piece.painted?.colour]);
  if (kept.size >= MAX_PIECES_KEPT) kept.clear();
  if (!kept.has(key)) kept.set(key, piece);
  return kept.get(key) ?? piece;
}

const scratch = new Matrix4();

/** A changed part, with all that hangs from it unchanged. */
export class Bone {
  /** Takes the piece from where it was designed to where it is now. */
  readonly shift = new Matrix4();
  private readonly offset: Vec3;
  private readonly rotation: Vec3;
  private readonly toOwnFrame: Matrix4;

  constructor(
    readonly piece: Piece,
    readonly placed: Placed,
    private readonly state: PartState,
    private readonly parent: Bone | undefined,
    from: { Offset?: Vec3; Rotation?: Vec3 },
  ) {
    this.offset = { ...(from.Offset ?? vec()) };
    this.rotation = { ...(from.Rotation ?? vec()) };
    this.toOwnFrame = placed.frame.clone().invert();
  }

  get drawn(): { Offset: Vec3; Rotation: Vec3 } {
    return { Offset: this.offset, Rotation: this.rotation };
  }

  /** Moves it on. Its parent must have been moved first. */
  advance(ticks: number, elapsedMs: number): void {
    const share = 1 - Math.exp(-elapsedMs / EASE_MS);
    const [at, degrees] = [{ ...this.placed.part.Position }, { ...this.placed.part.Rotation }];
    for (const axis of ["X", "Y", "Z"] as const) {
      this.offset[axis] += ((this.state.Offset?.[axis] ?? 0) - this.offset[axis]) * share;
      this.rotation[axis] += ((this.state.Rotation?.[axis] ?? 0) - this.rotation[axis]) * share;
      at[axis] += this.offset[axis];
      degrees[axis] += this.rotation[axis];
    }
    const motion = this.state.Motion;
    if (motion)
      (motion.Channel.startsWith("Offset") ? at : degrees)[motion.Channel.at(-1) as keyof Vec3] += motionAt(motion, ticks);
    this.shift.multiplyMatrices(setFrame(scratch, at, degrees), this.toOwnFrame);
    const above = this.placed.lineage[1];
    if (above) this.shift.premultiply(above.frame);
    if (this.parent) this.shift.premultiply(this.parent.shift);
  }
}

/** What a motion adds to its channel at some moment. */
export function motionAt(motion: PartMotion, ticks: number): number {
  if (!motion.PeriodSeconds) return 0;
  const periods = (ticks - (motion.Since ?? 0)) / TICKS_PER_SECOND / motion.PeriodSeconds;
  const amount = motion.Amount ?? 0;
  if (motion.Kind === "Swing") return amount * Math.sin(2 * Math.PI * periods);
  return motion.Channel.startsWith("Rotation") ? (amount * periods) % 360 : amount * (periods % 1);
}

export class Rig {
  /** All that is as it was designed. */
  readonly trunk: Piece;
  /** Parents come before their children. */
  readonly bones: Bone[] = [];

  /** Parts ease from where they are in `before`. With none they start where they belong. */
  constructor(
    readonly model: Model,
    readonly states: readonly PartState[] = [],
    before?: Rig,
  ) {
    const stateById = new Map(states.map((state) => [state.PartId, state]));
    const stateOf = ({ part }: Placed) => stateById.get(part.Id);
    const shown = model.parts.filter(({ lineage }) => !lineage.some((up) => stateOf(up)?.Hidden));
    const hangingFrom = (root?: Placed) => shown.filter(({ lineage }) => lineage.find(stateOf) === root);
    this.trunk = shared({ model, parts: hangingFrom(undefined) });
    for (const placed of shown.toSorted((a, b) => a.lineage.length - b.lineage.length)) {
      const state = stateOf(placed);
      if (!state) continue;
      const piece = shared({ model, parts: hangingFrom(placed), painted: state.Colour && { placed, colour: state.Colour } });
      const above = placed.lineage.slice(1).find(stateOf);
      const from = before ? (before.boneOf(placed)?.drawn ?? {}) : state;
      const bone = new Bone(piece, placed, state, this.boneOf(above), from);
      bone.advance(state.Motion?.Since ?? 0, 0);
      this.bones.push(bone);
    }
  }

  /** The bones as walkers meet them: where they are going, and with no motion. */
  settled(): Bone[] {
    return this.bones.length === 0
      ? []
      : new Rig(
          this.model,
          this.states.map((state) => ({ ...state, Motion: undefined })),
        ).bones;
  }

  private boneOf(placed?: Placed): Bone | undefined {
    return this.bones.find((bone) => bone.placed === placed);
  }
}

const plainRigs = new WeakMap<Model, Rig>();

/** The rig of a model that nothing has changed. */
export function plainRig(model: Model): Rig {
  const rig = plainRigs.get(model) ?? new Rig(model);
  plainRigs.set(model, rig);
  return rig;
}
