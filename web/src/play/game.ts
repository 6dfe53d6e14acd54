// The client's state, joined up: the session feeds the view, and the panels and the controls act through this.
import { computed, signal } from "@preact/signals";
import { Vector3 } from "three";
import { QUALITIES, type Quality, type QualityName, suitableQuality } from "../draw/quality";
import { Library } from "../model/library";
import { fetchDesign } from "../net/http";
import type { Action, Result } from "../protocol/actions";
import { isBody, REACH_METERS } from "../protocol/entities";
import type { Hit } from "../world/picking";
import type { Thing } from "../world/thing";
import { View } from "../world/view";
import { Agents } from "./agents";
import { Arrangement } from "./arrangement";
import { Bench } from "./bench";
import { Brush, type BrushMode } from "./brush";
import { Command } from "./command/command";
import { Dialog } from "./dialog";
import { Notices } from "./notices";
import { Personal } from "./personal";
import { Placing } from "./placing";
import { PlayerGroups } from "./player-groups";
import { Realms } from "./realms";
import { upgrade } from "./remaking";
import { fetchLatest } from "./revisions";
import { Saving } from "./saving";
import { Session } from "./session";
import { SettingEdits } from "./settings";
import { Steering } from "./steering";
import { recall, stored } from "./stored";
import { Survey } from "./survey";
import { Talk } from "./talk";
import { Undoing } from "./undoing";
import { Upgrades } from "./upgrades";

export type Panel =
  | { name: "nearby" | "bag" | "build" | "land" | "groups" | "studio" | "agents" | "account" | "help" | "realms" | "arrangement" }
  | { name: "inspector" | "machine"; entityId: string };

/** Whether a panel takes the clicks on the world for choosing something. */
export const picksInWorld = (panel?: Panel): boolean => panel?.name === "land" || panel?.name === "arrangement";

/** Text that has been typed into a file, and the version of the file that it started from. */
export interface FileEdit {
  text: string;
  version: string;
}

/** An earlier release kept only the text, so saving it over a file asks first. */
const withNoVersions = (texts: Record<string, string>) =>
  Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, { text, version: "" }]));

export class Game {
  readonly notices = new Notices();
  readonly session = new Session(this.notices);
  readonly view = new View(new Library(fetchDesign));
  readonly talk = new Talk(this.session, this.notices);
  readonly agents = new Agents(this.session);
  readonly playerGroups = new PlayerGroups(this.session, this.notices, () => this.open({ name: "groups" }));
  readonly realms = new Realms(this.session, this.notices);
  readonly survey = new Survey(this.session, this.view.claims, this.view.ground, this.playerGroups);
  readonly steering = new Steering(this.session, this.view, this.notices);
  readonly command = new Command(this.session, this.view, this.notices, this.playerGroups);

  readonly panel = signal<Panel | undefined>(undefined);
  readonly placing = signal<Placing | undefined>(undefined);
  readonly brush = signal<Brush | undefined>(undefined);
  /** While it is set, the next click on the world goes to a form that asked for a place or a thing. */
  readonly pointing = signal<((hit: Hit) => void) | undefined>(undefined);
  readonly dialog = new Dialog();
  readonly bench = new Bench(this.session, this.dialog);
  readonly undoing = new Undoing(this.session, this.notices);
  readonly upgrades: Upgrades = new Upgrades(this.session, this.notices, this.undoing, (id, revision) =>
    upgrade(this, id, revision),
  );
  readonly saving = new Saving(this.bench, this.session, this.dialog, this.notices, this.upgrades);
  readonly arrangement = new Arrangement(this.view, this.notices);
  readonly settingEdits = new SettingEdits(this.session, this.dialog);
  /** What has been typed into machines' files and not saved, by thing and path. */
  readonly edits = new Personal<Record<string, FileEdit | undefined>>("unsaved", this.session, () => ({}), withNoVersions);
  readonly qualityName = stored<QualityName>("quality", recall("quality") ?? suitableQuality());
  /** How many pixels of the world's foot each sheet or question lies over. */
  readonly covers = new Map<object, number>();

  constructor() {
    const { view } = this;
    const { connection } = this.session;
    connection.on("world_bootstrap", (message) => view.begin(message, performance.now()));
    // What one player had open is not left for a watcher, or for the next.
    computed(() => this.session.player.value?.Owner).subscribe(() => {
      this.open(undefined);
      this.dialog.close();
      this.placing.value = undefined;
    });
    connection.on("chunk_snapshot", (message) => view.load(message));
    connection.on("chunk_unload", ({ Chunk }) => view.unload(Chunk));
    connection.on("terrain_update", (message) => view.reshape(message));
    connection.on("world_update", (message) => view.update(message, performance.now()));
    connection.on("moves", ({ Moves }) => view.move(Moves));
    connection.on("simulation_state", ({ Ticks = 0, Speed = 0 }) => view.clock.set(Ticks, Speed, performance.now()));
    connection.on("design_update", ({ Id }) => view.library.forget(Id));
    connection.on("claim_update", ({ Claim, Released = "" }) => (Claim ? view.claims.put(Claim) : view.claims.release(Released)));
  }

  get quality(): Quality {
    return QUALITIES[this.qualityName.value] ?? QUALITIES.high;
  }

  get selected(): Thing | undefined {
    const panel = this.panel.value;
    return panel && "entityId" in panel ? this.view.things.get(panel.entityId) : undefined;
  }

  open(panel?: Panel): void {
    this.panel.value = panel;
    this.pointing.value = undefined;
    this.brush.peek()?.putDown();
    this.brush.value = undefined;
    if (panel) this.placing.value = undefined;
    if (panel?.name === "studio") this.undoing.withdrawOffers(); // they would lie over its tools
    if (picksInWorld(panel)) this.command.close();
    if (panel?.name !== "land") this.survey.chosen.value = [];
  }

  /** Commanding, placing and choosing land each take the clicks on the world, so one ends the others. */
  startCommanding(): void {
    this.open(undefined);
    this.placing.value = undefined;
    this.command.active.value = true;
  }

  takeBrush(mode: BrushMode): void {
    const brush = new Brush(this.session, this.view, this.undoing);
    brush.mode.value = mode;
    brush.moveTo(this.steering.focus);
    this.open(undefined);
    this.brush.value = brush;
  }

  inspect(entityId: string): void {
    this.open({ name: "inspector", entityId });
  }

  /** Begins to pick things for one design, with one of them. */
  startArranging(first: Thing): void {
    this.arrangement.picked.clear();
    this.arrangement.toggle(first);
    this.open({ name: "arrangement" });
  }

  /** Opens a design's latest revision. */
  async openInStudio(BlueprintId: string): Promise<void> {
    const { Blueprint, Version = "" } = (await fetchLatest(this.session, BlueprintId)) ?? {};
    if (!Blueprint) return;
    this.open({ name: "studio" });
    await this.bench.open(Blueprint, Version);
  }

  /** Takes up a design's ghost. With `moved`, it is that thing which is put down. */
  async startPlacing(designId: string, moved?: Thing): Promise<void> {
    const { library } = this.view;
    const model = await library.model(designId);
    if (!model) return this.notices.refuse("That design could not be fetched.");
    const what = { name: model.design.Name, designId, members: await library.members(model), entityId: moved?.entity.Id };
    const placing = new Placing(what, this.session, this.view, this.undoing);
    placing.yaw.value = moved?.entity.Components.transform?.Yaw ?? 0;
    placing.moveTo(this.steering.focus);
    this.open(undefined);
    this.command.close();
    this.placing.value = placing;
  }

  async confirmPlacing(): Promise<void> {
    const placing = this.placing.peek();
    if (!(await placing?.confirm()) || !placing) return;
    const { entityId, name } = placing.what;
    if (entityId) this.inspect(entityId);
    this.undoing.announce(`${entityId ? "Moved" : "Built"}: ${name}.`);
  }

  /** The things within some distance of the place that is watched, nearest first. */
  nearby(meters: number): { thing: Thing; meters: number }[] {
    const { focus, body } = this.steering;
    const middle = new Vector3(0, 0.9, 0).add(focus);
    const around = [...this.view.around(focus.x, focus.z, meters + this.view.ground.chunkMeters / 2)];
    const measured = around.filter((thing) => thing !== body).map((thing) => ({ thing, meters: thing.metersFrom(middle) }));
    return measured.filter((near) => near.meters <= meters).sort((a, b) => a.meters - b.meters);
  }

  /** The thing that the use key would use. */
  usable(): Thing | undefined {
    if (!this.steering.body || this.placing.peek() || this.brush.peek()) return undefined;
    const canBeUsed = ({ entity }: Thing) => entity.Components.interactable && !isBody(entity);
    return this.nearby(REACH_METERS / 2).find(({ thing }) => canBeUsed(thing))?.thing;
  }

  use(thing = this.usable()): void {
    if (thing) void this.actOn(thing.entity.Id, { action: "use_entity", Entity: thing.entity.Id });
  }

  /** Acts on a thing. If that is out of reach, the body first walks up to it. */
  async actOn(entityId: string, action: Action): Promise<Result | undefined> {
    const result = await this.askNear(entityId, action);
    return result && this.session.heed(action, result);
  }

  /** The first half of `actOn`, for a caller who looks at a refusal itself. There is no result if the walk fails. */
  async askNear(entityId: string, action: Action): Promise<Result | undefined> {
    const { session, steering } = this;
    const thing = this.view.things.get(entityId);
    if (!thing) return session.connection.ask(action);
    // A tree can be felled from afar, but its wood is then lost.
    if (!thing.entity.Natural || thing.metersFrom(steering.focus) < REACH_METERS / 2) {
      const result = await session.connection.ask(action);
      if (result.Code !== "out_of_reach") return result;
    }
    return (await steering.approach(thing)) ? session.connection.ask(action) : undefined;
  }
}
