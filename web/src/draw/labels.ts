// Names, readouts and speech over the things nearest the camera. They are elements of the page, filled only with text.
import { Vector3 } from "three";
import { onScreen } from "../model/palette";
import { isBody, isPlayer, nameOf, type Readout } from "../protocol/entities";
import { figure, readingOf, shareOf } from "../world/gauges";
import type { Thing } from "../world/thing";
import type { View } from "../world/view";
import type { Moment } from "./crowd";
import type { Scenery } from "./scenery";

const MAX_LABELS = 32;
const NAME_METERS = 60;
const READOUT_METERS = 34;
const CHOOSE_EVERY_MS = 200;
const SPEECH_MS = 7000;

export function element(className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement("div"), { className });
  made.append(...children);
  return made;
}

/** Stands an element on a point of the world, which is used up, or hides it if that cannot be seen. */
export function standOver(label: HTMLElement, point: Vector3, scenery: Scenery): void {
  label.hidden = !scenery.project(point);
  label.style.translate = `calc(${100 * point.x}cqw - 50%) calc(${100 * point.y}cqh - 100%)`;
}

function readoutElement(readout: Readout, { entity }: Thing, ticks: number): HTMLElement {
  const reading = readingOf(readout, entity.Components, ticks);
  if (readout.Kind !== "Bar") {
    const value = readout.Kind === "Number" ? figure(reading.value) : readout.Text;
    const shown = element("readout", [readout.Label, value].filter(Boolean).join(": "));
    if (readout.Colour) shown.style.borderInlineStart = `3px solid ${onScreen(readout.Colour)}`;
    return shown;
  }
  const fill = element("fill");
  fill.style.width = `${100 * shareOf(reading)}%`;
  if (readout.Colour) fill.style.background = onScreen(readout.Colour);
  return element("readout", readout.Label ?? "", element("bar", fill));
}

export class Labels {
  private readonly layer = element("names");
  private readonly shown = new Map<Thing, HTMLElement>();
  /** By a body's owner, or by the id of any other thing. */
  private readonly speech = new Map<string, { text: string; untilMs: number }>();
  private chosenAtMs = -Infinity;

  constructor(
    parent: HTMLElement,
    private readonly view: View,
    private readonly scenery: Scenery,
  ) {
    parent.append(this.layer);
  }

  say(speaker: string, text: string): void {
    this.speech.set(speaker, { text, untilMs: performance.now() + SPEECH_MS });
    this.chosenAtMs = -Infinity;
  }

  update(moment: Moment, selected?: Thing): void {
    if (moment.nowMs - this.chosenAtMs > CHOOSE_EVERY_MS) this.choose(moment, selected);
    const point = new Vector3();
    for (const [{ walk, rig, scale }, label] of this.shown)
      standOver(label, point.set(walk.x, walk.y + (rig?.model.bounds.max.y ?? 0) * scale + 0.2, walk.z), this.scenery);
  }

  private choose({ nowMs, ticks }: Moment, selected?: Thing): void {
    this.chosenAtMs = nowMs;
    for (const [speaker, { untilMs }] of this.speech) if (untilMs < nowMs) this.speech.delete(speaker);
    const { eye, focus } = this.scenery;
    const near: { thing: Thing; meters: number }[] = [];
    for (const thing of this.view.around(focus.x, focus.z, NAME_METERS)) {
      // A name shows from any height, so that people can be found from above.
      if (thing === selected) near.push({ thing, meters: 0 });
      else if (isBody(thing.entity) || (this.speech.size > 0 && this.speech.has(thing.entity.Id)))
        near.push({ thing, meters: focus.distanceTo(thing.walk) });
      else if (thing.entity.Components.readouts && eye.distanceTo(thing.walk) < READOUT_METERS)
        near.push({ thing, meters: focus.distanceTo(thing.walk) });
    }
    const chosen = near.sort((a, b) => a.meters - b.meters).slice(0, MAX_LABELS);
    this.shown.clear();
    for (const { thing } of chosen.reverse()) this.shown.set(thing, this.label(thing, thing === selected, ticks));
    this.layer.replaceChildren(...this.shown.values());
  }

  private label(thing: Thing, selected: boolean, ticks: number): HTMLElement {
    const { entity } = thing;
    const said = this.speech.get(entity.Id) ?? (isBody(entity) && this.speech.get(entity.Owner ?? ""));
    return element(
      "label",
      said ? element("speech", said.text) : "",
      selected || isBody(entity) ? element(isPlayer(entity) ? "name" : "name made", nameOf(entity)) : "",
      ...(entity.Components.readouts?.Items ?? []).map((readout) => readoutElement(readout, thing, ticks)),
    );
  }
}
