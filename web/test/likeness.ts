// Runs in a page: draws a thing as the client does and as three.js reads its glTF, in one light, and compares the pixels.
import { Box3, Group, Matrix4, type Object3D, Sphere, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Stage } from "../src/draw/stage";
import { Library, type Member } from "../src/model/library";
import { Rig } from "../src/model/rig";
import type { Design } from "../src/protocol/designs";
import type { PartState } from "../src/protocol/entities";

export interface Subject {
  /** The file, in base 64. */
  glb: string;
  /** One node of it, to be drawn alone at the origin. */
  node?: string;
  /** The design first, then all that it includes. Or a natural object's visual key. */
  original: Design[] | string;
  states?: PartState[];
}

export interface Likeness {
  /** The pixels that either drawing covers, and the share of those that only one does. */
  covered: number;
  apart: number;
  /** Where both do: the mean difference of a channel, out of 255, and the share of pixels that are plainly unlike. */
  difference: number;
  unlike: number;
  /** A data URL of both, side by side. */
  picture: string;
}

const SIDE = 144;
const PLAINLY = 40;
/** Between them they see all six sides. */
const EYES = [new Vector3(0.6, 0.5, 1), new Vector3(-1, -0.35, -0.7)];

// A file cannot say how sharply to sample a slanted texture, so its reader is set as the client is.
Texture.DEFAULT_ANISOTROPY = 4;

const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
let surfaceLoaded = () => {};
const stage = new Stage(canvas, () => surfaceLoaded(), { antialias: false });
stage.renderer.setClearColor(0, 0);
stage.shade(new Vector3(), 1, 0);

async function membersOf(original: Subject["original"]): Promise<Member[]> {
  const designs = typeof original === "string" ? [] : original;
  const library = new Library(async (id) => designs.find(({ Id }) => Id === id) ?? Promise.reject(id));
  if (typeof original === "string") return [{ model: library.natural(original), frame: new Matrix4() }];
  const model = await library.model(original[0]?.Id ?? "");
  return model ? library.members(model) : [];
}

/** Puts the members on the stage in place of what was there, and waits for their surfaces. */
async function place(members: Member[], states?: PartState[]): Promise<void> {
  stage.batches.flush(0);
  let loading = new Set(members.flatMap(({ model }) => model.design.Materials?.map(({ Svg }) => Svg) ?? [])).size;
  const loaded = new Promise<void>((resolve) => {
    surfaceLoaded = () => --loading === 0 && resolve();
    if (loading === 0) resolve();
  });
  for (const { model, frame } of members) {
    const rig = new Rig(model, states);
    stage.batches.of(rig.trunk, 0).place(frame);
    for (const bone of rig.bones) stage.batches.of(bone.piece, 0).place(frame.clone().multiply(bone.shift));
  }
  stage.batches.flush(0);
  await loaded;
}

async function load({ glb, node }: Subject): Promise<Object3D> {
  const { scene } = await new GLTFLoader().parseAsync(Uint8Array.from(atob(glb), (letter) => letter.charCodeAt(0)).buffer, "");
  if (node === undefined) return scene;
  const found = scene.getObjectByName(node.replaceAll(" ", "_"));
  if (!found) throw new Error(`The file has no node ${node}.`);
  new Matrix4().decompose(found.position, found.quaternion, found.scale);
  return new Group().add(found);
}

function shoot(pen: CanvasRenderingContext2D, { center, radius }: Sphere, column: number): Uint8ClampedArray {
  Object.assign(stage.camera, { near: radius, far: 4 * radius }).updateProjectionMatrix();
  EYES.forEach((eye, row) => {
    stage.camera.position.copy(eye).setLength(2.3 * radius);
    stage.camera.position.add(center);
    stage.camera.lookAt(center);
    stage.draw();
    pen.drawImage(canvas, column * SIDE, row * SIDE);
  });
  return pen.getImageData(column * SIDE, 0, SIDE, EYES.length * SIDE).data;
}

function measure(ours: Uint8ClampedArray, theirs: Uint8ClampedArray): Omit<Likeness, "picture"> {
  let [covered, both, sum, unlike] = [0, 0, 0, 0];
  for (let at = 0; at < ours.length; at += 4) {
    if (ours[at + 3] || theirs[at + 3]) covered++;
    if (!ours[at + 3] || !theirs[at + 3]) continue;
    const gaps = [0, 1, 2, 3].map((channel) => Math.abs((ours[at + channel] ?? 0) - (theirs[at + channel] ?? 0)));
    both++;
    sum += gaps.reduce((a, b) => a + b) / 3;
    if (Math.max(...gaps) > PLAINLY) unlike++;
  }
  return { covered, apart: 1 - both / covered, difference: sum / both, unlike: unlike / both };
}

export async function compare(subject: Subject): Promise<Likeness> {
  const sheet = Object.assign(document.createElement("canvas"), { width: 2 * SIDE, height: EYES.length * SIDE });
  const pen = sheet.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("There is no canvas to draw on.");
  const [members, exported] = await Promise.all([membersOf(subject.original), load(subject)]);
  const bounds = members.reduce((box, { model, frame }) => box.union(model.bounds.clone().applyMatrix4(frame)), new Box3());
  const sphere = bounds.getBoundingSphere(new Sphere());
  await place(members, subject.states);
  const ours = shoot(pen, sphere, 0);
  await place([]);
  stage.scene.add(exported);
  const theirs = shoot(pen, sphere, 1);
  exported.removeFromParent();
  return { ...measure(ours, theirs), picture: sheet.toDataURL() };
}
