// How much the client asks of the device.

export interface Quality {
  label: string;
  antialias: boolean;
  shadows: boolean;
  /** The most pixels drawn for each CSS pixel. */
  pixelRatio: number;
  /** Things are drawn more simply until a frame has about this many. */
  triangles: number;
  /** The least time between frames while the player is doing something, and while they are not. */
  busyFrameMs: number;
  idleFrameMs: number;
}

export const QUALITIES = {
  high: { label: "High", antialias: true, shadows: true, pixelRatio: 2, triangles: 4e6, busyFrameMs: 0, idleFrameMs: 0 },
  low: { label: "Low", antialias: false, shadows: false, pixelRatio: 1, triangles: 1e6, busyFrameMs: 0, idleFrameMs: 30 },
  least: {
    label: "Least, for no GPU",
    antialias: false,
    shadows: false,
    pixelRatio: 0.5,
    triangles: 1e5,
    busyFrameMs: 150,
    idleFrameMs: 1000,
  },
} satisfies Record<string, Quality>;

export type QualityName = keyof typeof QUALITIES;
