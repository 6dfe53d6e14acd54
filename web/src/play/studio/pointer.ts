// What clicks, drags and touches in the studio's view mean.
import { batch, signal } from "@preact/signals";
import { Box2, Vector3 } from "three";
import type { Drag } from "../../draw/gestures";
import { Preview } from "../../draw/preview";
import { groupOf, isStep } from "../../edit/kit";
import { footing, laid, onLevel, type Piece } from "../../edit/laying";
import { among, type Block, blockOf, blockRound, boundsOf, type Loose, Refused } from "../../edit/loose";
import { type Cutter, type Opening, openingAt, slabOf } from "../../edit/openings";
import { figure, type Grip, moving, type Pull, sizeText, sizing, sliding, turning } from "../../edit/pulls";
import { sideAt } from "../../edit/signs";
import type { Library } from "../../model/library";
import { Model } from "../../model/model";
import { firstPart } from "../../world/picking";
import { isRepeatedPress } from "../presses";
import { type Handle, handleAt, handlesOf } from "./handles";
import type { Modeller } from "./modeller";

const MOUSE_PIXELS = 10;
const FINGER_PIXELS = 22;
const SNAP_PIXELS = 8;
/** However close the camera is, snapping closes any gap that the review would call a crack. */
const LEAST_PULL_METERS = 0.05;

/** What is drawn over the picture for the moment. */
export interface Hints {
  ghosts?: Block[];
  figures?: string;
  box?: Box2;
  /** The handle that is held, or is under the pointer. */
  handle?: Handle;
}

const idsOf = (some: Loose[]) => some.map(({ part }) => part.Id);

export class Pointer {
  readonly preview: Preview;
  readonly hints = signal<Hints>({});
  /** How often the picture has been drawn, and so may have moved. */
  readonly draws = signal(0);
  private model?: Model;
  private dragging?: Drag;

  constructor(
    canvas: HTMLCanvasElement,
    library: Library,
    private readonly modeller: Modeller,
    /** Is told when the player has picked something. */
    private readonly picked: () => void,
  ) {
    this.preview = new Preview(canvas, library, {
      tap: (event) => event.button === 0 && (isRepeatedPress() ? this.pickSlab(event) : this.tap(event)),
      hold: (event) => this.pickSlab(event),
      hover: (event) => this.hover(event),
      drag: (from) => this.begin(from),
      twoFingersTurn: () => true,
      drawn: () => {
        this.draws.value = this.draws.peek() + 1;
      },
    });
    canvas.addEventListener("pointerleave", () => this.hint({}));
  }

  get handles(): Handle[] {
    const { tool, trial, parts, picked } = this.modeller;
    return handlesOf(tool.value, among(trial.value ?? parts.value, picked.value), this.preview);
  }

  /** Breaks off a drag, and reports whether there was one. */
  cancel(): boolean {
    const { dragging } = this;
    dragging?.end();
    return dragging !== undefined;
  }

  hint(hints: Hints): void {
    this.hints.value = hints;
  }

  private get piece(): Piece | undefined {
    const tool = this.modeller.tool.peek();
    if (tool === "shape") return this.modeller.shape.peek();
    return tool === "wall" || tool === "floor" || tool === "stairs" ? tool : undefined;
  }

  private get cutter(): Cutter | undefined {
    const tool = this.modeller.tool.peek();
    return tool === "doorway" || tool === "window" ? tool : undefined;
  }

  private adds(event: PointerEvent): boolean {
    return event.shiftKey || event.ctrlKey || event.metaKey || this.modeller.several.peek();
  }

  private partAt(event: PointerEvent, counts = (_: Loose) => true): { loose: Loose; point: Vector3 } | undefined {
    const design = this.modeller.shown.peek();
    if (this.model?.design !== design) this.model = new Model(design);
    const ray = this.preview.rayThrough(event);
    const hit = firstPart(ray, this.model.parts.filter(counts));
    const loose = this.modeller.parts.peek().find(({ part }) => part.Id === hit?.placed.part.Id);
    return hit && loose && { loose, point: ray.at(hit.meters, new Vector3()) };
  }

  private handleAt(event: PointerEvent): Handle | undefined {
    return handleAt(this.handles, this.preview.pixelOf(event), event.pointerType === "mouse" ? MOUSE_PIXELS : FINGER_PIXELS);
  }

  private cutAt(event: PointerEvent): { loose: Loose; point: Vector3 } {
    // The top of a flight is level with the floor that is to be cut for it.
    const hit = this.partAt(event, (loose) => !isStep(loose));
    if (!hit) throw new Refused("There is nothing there to cut. Point at a wall or a floor.");
    return hit;
  }

  private openingAt(event: PointerEvent, cutter: Cutter): Opening {
    const hit = this.cutAt(event);
    return openingAt(this.modeller.parts.peek(), hit.loose, hit.point, cutter, this.modeller.snapping.peek().gridMeters);
  }

  private laidAt(piece: Piece, from: PointerEvent, to?: PointerEvent): Loose[] {
    const all = this.modeller.visible.peek();
    const foot = footing(all, piece, this.preview.rayThrough(from));
    return foot ? laid(all, piece, foot, to && onLevel(this.preview.rayThrough(to), foot.y), this.modeller.snapping.peek()) : [];
  }

  private hintLaid(pieces: Loose[]): void {
    const figures = pieces.length > 0 ? sizeText(blockRound(pieces).box.getSize(new Vector3())) : undefined;
    this.hint({ ghosts: pieces.map(blockOf), figures });
  }

  private hintOpening(event: PointerEvent, cutter: Cutter): void {
    try {
      const { box, target, kind, across, up } = this.openingAt(event, cutter);
      const [width, height] = [across, up].map((axis) => figure(box.getSize(new Vector3()).getComponent(axis)));
      this.hint({ ghosts: [{ box, frame: target.frame }], figures: `A ${kind}, ${width} × ${height} m` });
    } catch (thrown) {
      if (!(thrown instanceof Refused)) throw thrown;
      this.hint({ figures: thrown.message });
    }
  }

  private hover(event: PointerEvent): void {
    const { piece, cutter } = this;
    if (piece) this.hintLaid(this.laidAt(piece, event));
    else if (cutter) this.hintOpening(event, cutter);
    else this.hint({ handle: this.handleAt(event) });
  }

  private tap(event: PointerEvent): void {
    const { piece, cutter, modeller } = this;
    this.hint({});
    if (piece) this.lay(piece, this.laidAt(piece, event));
    else if (cutter)
      modeller.attempt(() => {
        const { loose, point } = this.cutAt(event);
        modeller.cut(loose, point, cutter);
      });
    else if (modeller.tool.peek() === "sign")
      modeller.attempt(() => {
        const hit = this.partAt(event);
        if (!hit) throw new Refused("There is nothing there to hang a sign on. Click the side of a wall or a post.");
        if (modeller.waiting.peek() === 0) modeller.addSign(sideAt(hit.loose, hit.point));
      });
    else {
      const hit = this.partAt(event);
      const ids = hit ? idsOf(groupOf(modeller.parts.peek(), hit.loose)) : [];
      if (this.adds(event)) modeller.toggle(ids);
      else if (hit || !this.handleAt(event)) modeller.pick(ids);
      if (hit) this.picked();
    }
  }

  private pickSlab(event: PointerEvent): void {
    const { modeller } = this;
    const hit = !this.piece && !this.cutter && this.partAt(event);
    if (!hit) return;
    const slab = (isStep(hit.loose) ? groupOf : slabOf)(modeller.visible.peek(), hit.loose);
    modeller.pick([...(this.adds(event) ? modeller.picked.peek() : []), ...idsOf(slab)]);
    this.picked();
  }

  /** Walls come several at a time, so that tool stays in hand. */
  private lay(piece: Piece, pieces: Loose[]): void {
    if (piece === "stairs" && pieces[0]) {
      this.modeller.addStairs(pieces[0]);
      return;
    }
    const done = pieces.length > 0 && this.modeller.add(pieces);
    if (done && piece !== "wall") this.modeller.tool.value = "move";
  }

  /** Once a drag is broken off, the rest of it does nothing. */
  private begin(from: PointerEvent): Drag | undefined {
    const taken = this.dragFrom(from);
    if (!taken) return undefined;
    const drag: Drag = {
      move: (to) => this.dragging === drag && taken.move(to),
      end: (to) => {
        if (this.dragging !== drag) return;
        this.dragging = undefined;
        batch(() => {
          taken.end(to);
          this.modeller.trial.value = undefined;
          this.hint({});
        });
      },
    };
    this.dragging = drag;
    return drag;
  }

  private dragFrom(from: PointerEvent): Drag | undefined {
    const { piece, modeller } = this;
    if (from.button === 1 || (from.button === 2 && from.shiftKey)) return this.panning(from);
    if (from.button !== 0 || this.cutter || modeller.tool.peek() === "sign") return undefined;
    if (piece)
      return {
        move: (to) => this.hintLaid(this.laidAt(piece, from, to)),
        end: (to) => to && this.lay(piece, this.laidAt(piece, from, to)),
      };
    const handle = this.handleAt(from);
    if (handle) {
      const { kind, axis, side, along, origin } = handle;
      const grip = this.grip(from, origin);
      if (kind === "size") return this.pulling(sizing(grip, axis, side, along), handle);
      return this.pulling((kind === "move" ? moving : turning)(grip, axis), handle);
    }
    const hit = this.partAt(from);
    const held = hit && modeller.picked.peek().includes(hit.loose.part.Id);
    if (!held && this.adds(from)) return this.boxing(from);
    if (!hit) return undefined;
    if (!held) modeller.pick(idsOf(groupOf(modeller.parts.peek(), hit.loose)));
    return this.pulling(sliding(this.grip(from, hit.point)));
  }

  private grip(from: PointerEvent, origin: Vector3): Grip {
    const { parts, picked, snapping } = this.modeller;
    const pullMeters = Math.max(LEAST_PULL_METERS, SNAP_PIXELS * this.preview.metersPerPixel(origin));
    return {
      all: parts.peek(),
      ids: picked.peek(),
      ray: this.preview.rayThrough(from),
      origin,
      snapping: snapping.peek(),
      pullMeters,
    };
  }

  private pulling(pull: Pull, handle?: Handle): Drag {
    const { modeller } = this;
    const before = modeller.parts.peek();
    return {
      move: (to) => {
        const pulled = pull(this.preview.rayThrough(to));
        if (!pulled) return;
        modeller.trial.value = pulled.all;
        this.hint({ figures: pulled.figures, handle });
      },
      end: (to) => {
        const trial = modeller.trial.peek();
        // Another tab may have changed the draft meanwhile.
        if (to && trial && modeller.parts.peek() === before) modeller.edit(() => trial);
      },
    };
  }

  /** A box takes the parts whose middles are in it, whether or not others hide them. */
  private boxing(from: PointerEvent): Drag {
    const { modeller, preview } = this;
    const boxTo = (to: PointerEvent) => new Box2().setFromPoints([preview.pixelOf(from), preview.pixelOf(to)]);
    return {
      move: (to) => this.hint({ box: boxTo(to) }),
      end: (to) => {
        if (!to) return;
        const [all, box] = [modeller.visible.peek(), boxTo(to)];
        const inside = all.filter((loose) => {
          const pixel = preview.project(boundsOf([loose]).getCenter(new Vector3()));
          return pixel && box.containsPoint(pixel);
        });
        modeller.pick([...modeller.picked.peek(), ...idsOf(inside.flatMap((loose) => groupOf(all, loose)))]);
        this.picked();
      },
    };
  }

  private panning(from: PointerEvent): Drag {
    let last = from;
    return {
      move: (to) => {
        this.preview.pan(to.clientX - last.clientX, to.clientY - last.clientY);
        last = to;
      },
      end: () => undefined,
    };
  }
}
