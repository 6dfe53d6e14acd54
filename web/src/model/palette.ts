// How each named material looks.
import { Color } from "three";
import type { Material, Part } from "../protocol/designs";
import type { Colour } from "../protocol/entities";

export const rgb = (R: number, G: number, B: number, A = 1): Colour => ({ R, G, B, A });

/** The server's own figures, so that a thing is the colour of its picture in the gallery. */
export const MATERIAL_COLOURS: Record<Material, Colour> = {
  Wood: rgb(0.45, 0.25, 0.1),
  DarkWood: rgb(0.15, 0.07, 0.03),
  Stone: rgb(0.36, 0.35, 0.33),
  Brick: rgb(0.45, 0.13, 0.08),
  Concrete: rgb(0.5, 0.5, 0.48),
  Plaster: rgb(0.88, 0.8, 0.64),
  Metal: rgb(0.55, 0.6, 0.65),
  DarkMetal: rgb(0.05, 0.06, 0.08),
  Gold: rgb(0.9, 0.58, 0.1),
  Glass: rgb(0.4, 0.68, 0.85, 0.45),
  Cloth: rgb(0.12, 0.25, 0.52),
  Leather: rgb(0.22, 0.1, 0.04),
  Skin: rgb(0.8, 0.48, 0.32),
  Plastic: rgb(0.85, 0.85, 0.85),
  Thatch: rgb(0.66, 0.46, 0.14),
  RoofTile: rgb(0.52, 0.14, 0.07),
  Asphalt: rgb(0.08, 0.08, 0.09),
  Gravel: rgb(0.4, 0.36, 0.3),
  Dirt: rgb(0.22, 0.13, 0.06),
  Sand: rgb(0.78, 0.66, 0.38),
  Snow: rgb(0.92, 0.94, 0.97),
  Grass: rgb(0.2, 0.42, 0.09),
  ForestGrass: rgb(0.09, 0.26, 0.06),
  Leaves: rgb(0.1, 0.34, 0.08),
  Water: rgb(0.06, 0.28, 0.55, 0.7),
  Light: rgb(1, 0.82, 0.38),
};

/** How strongly each material catches the sun. The rest are matt. */
export const SHINE: Partial<Record<Material, number>> = { Metal: 0.6, DarkMetal: 0.4, Gold: 1, Glass: 1, Water: 1, Plastic: 0.3 };

/** The height in metres of the courses in which a material is laid. */
export const COURSE_METERS: Partial<Record<Material, number>> = { Brick: 0.13, RoofTile: 0.24, Thatch: 0.3, Stone: 0.42 };

// A newer server may name a material that this client has not heard of.
export const colourOf = (part: Part): Colour => part.Colour ?? MATERIAL_COLOURS[part.Material] ?? MATERIAL_COLOURS.Wood;

/** A colour as CSS spells it. */
export const onScreen = ({ R, G, B }: Colour): string => `#${new Color(R, G, B).getHexString()}`;

export function fromScreen(hex: string, alpha: number): Colour {
  const [R = 0, G = 0, B = 0] = new Color(hex).toArray().map((channel) => Number(channel.toFixed(4)));
  return rgb(R, G, B, alpha);
}

/** A fraction from 0 to 1 that is always the same for one text. */
export function fractionOf(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x9e3779b1);
  return (hash >>> 0) / 2 ** 32;
}

/** By biome number: ocean, beach, grassland, forest, desert, wetland, mountain and snow. */
export const BIOME_COLOURS = [
  rgb(0.5, 0.44, 0.26),
  rgb(0.74, 0.63, 0.38),
  rgb(0.21, 0.39, 0.085),
  rgb(0.1, 0.25, 0.06),
  rgb(0.76, 0.54, 0.26),
  rgb(0.15, 0.27, 0.11),
  rgb(0.3, 0.28, 0.25),
  rgb(0.86, 0.89, 0.94),
];

export const biomeColour = (biome = 0): Colour => BIOME_COLOURS[biome] ?? MATERIAL_COLOURS.Grass;
