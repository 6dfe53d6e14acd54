// Edits that make more of the parts that there are, or fewer.
import { Vector3 } from "three";
import { isStep } from "./kit";
import { checkCount, namer } from "./limits";
import { type Axis, boundsOf, familyOf, type Loose, unit } from "./loose";
import { carried, reflected, shiftBy } from "./transform";

/** Adds copies under new ids. A copy hangs from its parent's copy if there is one, and otherwise from the same parent. */
export function added(all: Loose[], copies: Loose[]): Loose[] {
  const name = namer(all);
  const ids = new Map(copies.map(({ part }) => [part.Id, name(part.Id)]));
  const renamed = copies.map(({ part, frame }) => ({
    part: { ...part, Id: ids.get(part.Id) ?? part.Id, Parent: ids.get(part.Parent ?? "") ?? part.Parent },
    frame,
  }));
  return [...all, ...renamed];
}

export interface Repeat {
  axis: Axis;
  side: 1 | -1;
  count: number;
  gapMeters: number;
}

/** Copies some parts in a row, each set against the last. Stairs reach into the storey above, so they do not add to its size. */
export function repeated(all: Loose[], ids: readonly string[], { axis, side, count, gapMeters }: Repeat): Loose[] {
  const family = familyOf(all, ids);
  checkCount(all.length + count * family.length);
  const measured = family.every(isStep) ? family : family.filter((loose) => !isStep(loose));
  const meters = boundsOf(measured).getSize(new Vector3()).getComponent(axis) + gapMeters;
  let grown = all;
  for (let nth = 1; nth <= count; nth++) {
    const shift = shiftBy(unit(axis).multiplyScalar(side * nth * meters));
    grown = added(
      grown,
      family.map((loose) => carried(loose, shift)),
    );
  }
  return grown;
}

/** The copy stands against the original, on the side where that is thinnest, so that it is seen and is near. */
export function duplicated(all: Loose[], ids: readonly string[]): Loose[] {
  const { x, z } = boundsOf(familyOf(all, ids)).getSize(new Vector3());
  return repeated(all, ids, { axis: x <= z ? 0 : 2, side: 1, count: 1, gapMeters: 0 });
}

const otherHand = (tag?: string) => tag?.replace(/_(left|right)$/, (hand) => (hand === "_left" ? "_right" : "_left"));

/** Adds a mirror image across the middle of the design. That of parts which are in the middle goes beside them. */
export function mirrorCopied(all: Loose[], ids: readonly string[], axis: 0 | 2): Loose[] {
  const family = familyOf(all, ids);
  const middleOf = (some: Loose[]) => boundsOf(some).getCenter(new Vector3()).getComponent(axis);
  const rest = all.filter((loose) => !family.includes(loose));
  const middle = middleOf(rest.length > 0 ? rest : family);
  const atMeters = Math.abs(middle - middleOf(family)) < 0.01 ? boundsOf(family).max.getComponent(axis) : middle;
  return added(
    all,
    family.map(({ part, frame }) => reflected({ part: { ...part, Tag: otherHand(part.Tag) }, frame }, axis, atMeters)),
  );
}

/** The children of a part that is removed stay where they are, and hang from the nearest parent that is left. */
export function removed(all: Loose[], ids: readonly string[]): Loose[] {
  return ids.reduce((left, id) => {
    const Parent = left.find(({ part }) => part.Id === id)?.part.Parent;
    return left
      .filter(({ part }) => part.Id !== id)
      .map((loose) => (loose.part.Parent === id ? { ...loose, part: { ...loose.part, Parent } } : loose));
  }, all);
}
