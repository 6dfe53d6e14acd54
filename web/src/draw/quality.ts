// How much the client asks of the device.

/** How often the world is drawn at most, and with how many pixels at most for each CSS pixel. */
export interface Effort {
  frameMs: number;
  pixelRatio: number;
}

export interface Quality {
  label: string;
  antialias: boolean;
  /** Along a side of the shadow map, or 0 for no shadows. */
  shadowTexels: number;
  /** Things are drawn more simply until a frame has about this many. */
  triangles: number;
  /** While the player is moving or looking about, and while they are not. */
  busy: Effort;
  idle: Effort;
}

const steady = (pixelRatio: number) => ({ busy: { frameMs: 0, pixelRatio }, idle: { frameMs: 0, pixelRatio } });

export const QUALITIES = {
  high: { label: "High", antialias: true, shadowTexels: 3072, triangles: 4e6, ...steady(2) },
  medium: { label: "Medium", antialias: true, shadowTexels: 2048, triangles: 1.2e6, ...steady(1.5) },
  low: { label: "Low", antialias: false, shadowTexels: 0, triangles: 6e5, ...steady(1) },
  least: {
    label: "For no GPU",
    antialias: false,
    shadowTexels: 768,
    triangles: 3e5,
    busy: { frameMs: 150, pixelRatio: 0.4 },
    idle: { frameMs: 1500, pixelRatio: 1 },
  },
} satisfies Record<string, Quality>;

export type QualityName = keyof typeof QUALITIES;

/** The quality that a device starts with. Drawn in software, a full frame takes a second, and the panels wait behind it. */
export function suitableQuality(): QualityName {
  const gl = document.createElement("canvas").getContext("webgl2");
  const renderer = gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  if (/swiftshader|llvmpipe|basic render/i.test(renderer)) return "least";
  return matchMedia("(pointer: coarse)").matches ? "medium" : "high";
}
