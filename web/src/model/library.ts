// The models of the designs that have been met, each fetched once.
import { Matrix4 } from "three";
import { type Design, vec } from "../protocol/designs";
import { Model, setFrame } from "./model";
import { naturalModel } from "./naturals";

/** The server's bounds on a composite. A design that is still being edited has not been held to them. */
const MAX_INCLUDE_DEPTH = 4;
const MAX_MEMBERS = 256;

/** One of the things that building a design makes, in that design's frame. */
export interface Member {
  model: Model;
  frame: Matrix4;
}

export class Library {
  private readonly designs = new Map<string, Promise<Model | undefined>>();
  private readonly naturals = new Map<string, Model>();

  constructor(private readonly fetchDesign: (id: string) => Promise<Design>) {}

  natural(key: string): Model {
    const model = this.naturals.get(key) ?? naturalModel(key);
    this.naturals.set(key, model);
    return model;
  }

  /** Resolves with nothing if the design cannot be had now. It is then fetched afresh when it is next asked for. */
  model(id: string): Promise<Model | undefined> {
    const model =
      this.designs.get(id) ??
      this.fetchDesign(id).then(
        (design) => new Model(design),
        () => void this.forget(id),
      );
    this.designs.set(id, model);
    return model;
  }

  forget(id: string): void {
    this.designs.delete(id);
  }

  forgetAll(): void {
    this.designs.clear();
  }

  /** Returns a model and all that it includes. */
  async members(root: Model): Promise<Member[]> {
    const members: Member[] = [];
    let layer: Member[] = [{ model: root, frame: new Matrix4() }];
    for (let depth = 0; layer.length > 0 && depth <= MAX_INCLUDE_DEPTH; depth++) {
      members.push(...layer);
      const includes = layer.flatMap(({ model, frame }) => (model.design.Includes ?? []).map((include) => ({ include, frame })));
      const found = includes.slice(0, MAX_MEMBERS - members.length).map(async ({ include, frame }) => {
        const model = await this.model(include.BlueprintId);
        return model
          ? [{ model, frame: setFrame(new Matrix4(), include.Offset, vec(0, include.Rotation.Y)).premultiply(frame) }]
          : [];
      });
      layer = (await Promise.all(found)).flat();
    }
    return members;
  }
}
