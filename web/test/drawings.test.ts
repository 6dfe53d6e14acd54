// A drawing looks the same once it is tidied, and the same in the server's pictures as in the browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Mesh, Raycaster, Vector3 } from "three";
import { asImage } from "../src/draw/surfaces";
import { shapeOf } from "../src/model/shapes";
import { type Part, vec } from "../src/protocol/designs";
import { outing, type Visitor } from "./visitor";

const EDITORS = ["inkscape", "illustrator", "figma", "sketch"];
const sample = (editor: string) => readFileSync(`../internal/design/svg/tidy/testdata/${editor}.svg`, "utf8");
const uri = (svg: string) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
const each = (count: number, item: (i: number) => string) => Array.from({ length: count }, (_, i) => item(i)).join("");

/** Too long and too many to pass as they are. */
const PEBBLES = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 250 250">${each(
  625,
  (i) => `<path transform="translate(${(i % 25) * 10 + 5} ${Math.floor(i / 25) * 10 + 5}) rotate(${i * 7.31})"
    style="fill:${["#432", "#876", "#b98"][i % 3]}" d="M-3.123456,-2.5 L3.654321,-1.75 L0.333333,3.9 Z"/>`,
)}</svg>`;

/** Each cell's red and green say where on the drawing it is. */
const CELLS = 16;
const CHART = `<svg viewBox="0 0 ${CELLS} ${CELLS}">${each(CELLS * CELLS, (i) => {
  const [x, y] = [i % CELLS, Math.floor(i / CELLS)];
  return `<path d="M${x} ${y}h1v1h-1z" fill="#${x.toString(16)}${(CELLS - 1 - y).toString(16)}0"/>`;
})}</svg>`;

/** The share of a server's picture that the design spans. */
const FRAMED = 0.84;

/** The share of pixels that plainly differ. */
function differing(a: number[], b: number[]): number {
  const pixels = new Set(a.flatMap((channel, i) => (Math.abs(channel - (b[i] ?? 0)) > 32 ? [i >> 2] : [])));
  return pixels.size / (a.length / 4);
}

/** How far apart two places are on a drawing, which repeats. */
const apart = (a: number, b: number) => Math.abs(a - b - Math.round(a - b));

outing("drawings", ["Transport.PreviewsPerMinute=1000"], ({ step, visit, server }) => {
  let ada: Visitor;
  let token: string;
  const post = async (path: string, body: string) => {
    const headers = { "X-World-Player": "ada", "X-World-Token": token };
    const response = await fetch(new URL(path, server.url), { method: "POST", body, headers });
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  };
  const tidy = async (svg: string): Promise<string> => (await post("/designs/tidy-svg", svg)).svg;
  /** A part that gives its own light is not shaded, so it shows its drawing's own colours. */
  const pictures = async (Svg: string, part: object, views: string): Promise<Record<string, string>> => {
    const lit = { Position: vec(0, 4, 0), Material: "Light", Colour: { R: 1, G: 1, B: 1, A: 1 }, Surface: "s", ...part };
    const design = { Name: "A", Parts: [lit], Materials: [{ Id: "s", Svg }] };
    return (await post(`/designs/preview?spelling=socket&views=${views}`, JSON.stringify(design))).views;
  };
  /** Draws the middle of an image over white, 256 pixels wide, and returns that averaged down to `side`. */
  const pixels = (source: string, side: number, share = 1) =>
    ada.page
      .evaluate(
        async ({ source, side, share }) => {
          const image = Object.assign(new Image(), { src: source });
          await image.decode();
          const [large, small] = [256, side].map((n) => new OffscreenCanvas(n, n).getContext("2d", { willReadFrequently: true }));
          if (!large || !small) throw new Error("There is no canvas.");
          large.fillStyle = "white";
          large.fillRect(0, 0, 256, 256);
          const span = 256 / share;
          large.drawImage(image, (256 - span) / 2, (256 - span) / 2, span, span);
          small.imageSmoothingQuality = "high";
          small.drawImage(large.canvas, 0, 0, side, side);
          return btoa(Array.from(small.getImageData(0, 0, side, side).data, (byte) => String.fromCharCode(byte)).join(""));
        },
        { source, side, share },
      )
      .then((encoded) => [...Buffer.from(encoded, "base64")]);

  step("each editor's drawing looks the same after tidying, and in the server's picture", async () => {
    ada = await visit();
    await ada.join("ada");
    token = await ada.token();
    for (const [name, before] of [...EDITORS.map((editor) => [editor, sample(editor)] as const), ["pebbles", PEBBLES] as const]) {
      const after = await tidy(before);
      // An SVG with a size keeps its shape, so both are given the same.
      const size = before.match(/<svg\s[^>]*?(width="[^"]*"\s+height="[^"]*")/)?.[1] ?? "";
      const [was, is] = [await pixels(uri(before), 256), await pixels(uri(after.replace("<svg", `<svg ${size}`)), 256)];
      const { top = "" } = await pictures(after, { Shape: "Plane" }, "top");
      const [browsers, servers] = [await pixels(asImage(after), 128), await pixels(top, 128, FRAMED)];
      assert.ok(new Set(was).size > 100, `${name} was not drawn`);
      const rounding = name === "pebbles" ? 0.005 : 0.0005; // only the pebbles are shortened to fit
      assert.ok(differing(was, is) < rounding, `${name} changed in ${differing(was, is)} of its pixels`);
      assert.ok(differing(browsers, servers) < 0.01, `the server's ${name} differs in ${differing(browsers, servers)}`);
    }
  });

  step("the server lays a drawing on each shape as the browser does", async () => {
    const shapes = "Cube BeveledCube Sphere Cylinder Cone Capsule Wedge Pyramid Torus Ribbon".split(" ");
    const eyes = { front: [0, 0, 1], left: [-1, 0, 0], back: [0, 0, -1], top: [0, 1, 0] } as const;
    for (const Shape of shapes) {
      const Path = Shape === "Ribbon" ? [vec(0, 0, -3), vec(0, 0, 0), vec(2, 0, 3)] : undefined;
      const part = { Shape, Scale: vec(2, Shape === "Torus" ? 0.8 : 3, 2.5), Path };
      const mesh = new Mesh(shapeOf(part as Part, 28));
      mesh.geometry.computeBoundingBox();
      const box = mesh.geometry.boundingBox;
      assert.ok(box);
      const views = await pictures(CHART, part, Object.keys(eyes).join());
      for (const [view, towards] of Object.entries(eyes)) {
        const eye = new Vector3(...towards);
        const up = view === "top" ? new Vector3(0, 0, -1) : new Vector3(0, 1, 0);
        const right = up.clone().cross(eye);
        const meters: number = Math.max(...[up, right].map((axis) => Math.abs(box.getSize(new Vector3()).dot(axis)))) / FRAMED;
        const seen = await pixels(views[view] ?? "", 64);
        const agree: boolean[] = [];
        for (let i = 0; i < 64 * 64; i += 7) {
          const from = box.getCenter(new Vector3()).addScaledVector(eye, 20);
          from.addScaledVector(right, (((i % 64) + 0.5) / 64 - 0.5) * meters);
          from.addScaledVector(up, (0.5 - ((i >> 6) + 0.5) / 64) * meters);
          const uv = new Raycaster(from, eye.clone().negate()).intersectObject(mesh)[0]?.uv;
          if (uv) agree.push([uv.x, uv.y].every((n, c) => apart((seen[4 * i + c] ?? 0) / 255, n) < 0.1));
        }
        // The rest are at an edge or a seam.
        const share = agree.filter(Boolean).length / agree.length;
        assert.ok(share > 0.85, `a ${Shape} from the ${view} agrees at ${share} of its points`);
      }
    }
  });

  step("the studio imports a file, and says what was left out", async () => {
    await ada.open("Studio");
    await ada.press("Surfaces");
    const choose = async (text: string, encoding: BufferEncoding = "utf8") => {
      const [chooser] = await Promise.all([ada.page.waitForEvent("filechooser"), ada.press("Import a drawing")]);
      await chooser.setFiles({ name: "a.svg", mimeType: "image/svg+xml", buffer: Buffer.from(text, encoding) });
    };
    await choose("a photograph");
    await ada.sees("[role=alert]", "Export it from your editor");
    await choose(" ".repeat(8 << 20));
    await ada.sees("[role=alert]", /more bytes than the limit of \d+\. Delete any photographs/);
    await choose(`\uFEFF${sample("sketch").replace("</svg>", "<text>a</text></svg>")}`, "utf16le");
    await ada.sees(".imported", "Text was left out. Convert it to paths");
    assert.equal(await ada.page.getByRole("textbox", { name: "Surface 1" }).inputValue(), await tidy(sample("sketch")));
  });

  step("a pasted drawing is tidied too, and can be saved", async () => {
    const field = ada.page.getByRole("textbox", { name: "Surface 1" });
    await field.evaluate((element, text) => {
      const event = new Event("paste", { bubbles: true, cancelable: true });
      element.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
    }, sample("figma"));
    await ada.sees(".imported", "nothing left out");
    assert.equal(await field.inputValue(), await tidy(sample("figma")));
    await ada.press("Save");
    await ada.isTold("My design is saved.");
  });
});
