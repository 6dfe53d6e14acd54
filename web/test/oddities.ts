// Designs that try an exporter, in the MCP spelling.

/** No turn or mirror of it looks the same. */
const QUARTERS = {
  name: "quarters",
  svg: `<svg viewBox="0 0 2 2"><rect width="1" height="1" fill="red"/><rect x="1" width="1" height="1" fill="blue"/><rect y="1" width="1" height="1" fill="#0a0"/></svg>`,
};

const SOLIDS = ["cube", "beveled_cube", "sphere", "cylinder", "cone", "capsule", "wedge", "pyramid", "torus", "plane"];
const BEND = [
  [-1, 0, -1],
  [0, 0.3, 0.8],
  [1.4, 0, 0],
];
const ribbon = (path: number[][], more: object = {}) => ({ shape: "ribbon", path, scale: [0.8, 0.4, 1], ...more });
const patterned = (name: string, part: object) => ({
  name,
  parts: [{ ...part, material: "plaster", colour: "#fff", surface: QUARTERS.name }],
  materials: [QUARTERS],
});

export const ODDITIES = [
  ...SOLIDS.map((shape) => patterned(`Patterned ${shape}`, { shape, scale: [1.6, shape === "capsule" ? 2.6 : 0.9, 1.2] })),
  patterned("Patterned ribbon", ribbon(BEND)),
  {
    name: "Slivers",
    parts: [
      { scale: [1, 0.2, 1] },
      ...SOLIDS.flatMap((shape, i) => [
        { shape, scale: [1e-9, 1e-9, 1e-9] },
        { shape, scale: [1, 1e-7, 0.5], position: [0, 0.2 + i / 10, 0], rotation: [20, 36 * i, 0] },
      ]),
    ],
  },
  {
    name: "Hairpin and mast",
    parts: [
      ribbon([...BEND, [0, 0.3, 0.8]], { position: [0, -2, 0] }),
      ribbon([
        [0, 0, 0],
        [0, 2, 0],
      ]),
    ],
  },
  {
    name: 'Arm "of" <many> joints/é',
    parts: [0, 1, 2, 3].map((i) => ({
      id: `joint${i}`,
      parent: i < 3 ? `joint${i + 1}` : undefined,
      material: ["gold", "light", "glass", "cloth"][i],
      position: [0.3, 0.8, -0.2],
      rotation: [-25, 7240, 35],
      scale: [0.4 + i / 4, 0.9, 0.5],
    })),
  },
];

/** Its script moves, hides and recolours parts that have children. */
export const PUPPET = {
  name: "Puppet",
  parts: [
    { id: "base", position: [0, 0.25, 0], scale: [2, 0.5, 2] },
    { id: "arm", parent: "base", position: [0, 1, 0], scale: [0.4, 1.6, 0.4] },
    { id: "hand", parent: "arm", shape: "sphere", position: [0, 1, 0], scale: [0.7, 0.7, 0.7] },
    { id: "box", position: [0.7, 0.9, 0.7], scale: [0.8, 0.8, 0.8] },
    { id: "lid", parent: "box", position: [0, 0.6, 0], scale: [1, 0.4, 1] },
  ],
  capability: { computer: true, run: "/main.lua" },
  scripts: [
    {
      path: "/main.lua",
      source: `world.setPart("arm", { colour = "#04f", offset = { x = -0.4, y = 0, z = 0 }, rotation = { x = 0, y = 0, z = 30 } })
world.setPart("box", { hidden = true })`,
    },
  ],
};
