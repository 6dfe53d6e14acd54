// What is drawn flat over the studio's picture: outlines, ghosts, handles and the box that picks.
import { type Vector2, Vector3 } from "three";
import type { Preview } from "../../draw/preview";
import { repeated } from "../../edit/copies";
import { among, type Block, blockOf, blockRound, cornersOf, Refused } from "../../edit/loose";
import type { Handle } from "../../play/studio/handles";
import type { Modeller } from "../../play/studio/modeller";
import type { Pointer } from "../../play/studio/pointer";

/** The corners of each face of a block, in order round it. */
const FACES = ["0132", "4576", "0154", "2376", "0264", "1375"].map((face) => [...face].map(Number));
/** Long enough to show where the middle of the design is, and which way its front faces. */
const FRONT_METERS = 1;

const lineThrough = (points: (Vector2 | undefined)[]) =>
  points.every(Boolean) ? `M${points.map((point) => `${point?.x.toFixed(1)} ${point?.y.toFixed(1)}`).join("L")}` : "";

function facesOf(blocks: Block[], preview: Preview): string[] {
  const corners = blocks.map((block) => cornersOf(block).map((corner) => preview.project(corner)));
  return FACES.map((face) => corners.map((each) => lineThrough([...face, face[0] ?? 0].map((at) => each[at]))).join(""));
}

/** One block for each copy that Repeat would make. */
function repeatsOf({ tool, parts, picked, repeat }: Modeller): Block[] {
  if (tool.value !== "repeat" || picked.value.length === 0) return [];
  try {
    const made = repeated(parts.value, picked.value, repeat.value).slice(parts.value.length);
    const each = made.length / repeat.value.count;
    return Array.from({ length: repeat.value.count }, (_, nth) => blockRound(made.slice(nth * each, (nth + 1) * each)));
  } catch (thrown) {
    if (thrown instanceof Refused) return [];
    throw thrown;
  }
}

function HandleMark({ handle: { kind, axis, side, line }, lit }: { handle: Handle; lit: boolean }) {
  const [knob, letter] = [line.at(-1), "XYZ"[axis]];
  return (
    <g class={`handle ${letter} ${lit ? "lit" : ""}`} data-handle={`${kind} ${side > 0 ? "+" : "-"}${letter}`}>
      <path d={lineThrough(line)} />
      <circle cx={knob?.x} cy={knob?.y} r={9} />
      <text x={knob?.x} y={knob?.y}>
        {letter}
      </text>
    </g>
  );
}

export function Overlay({ modeller, pointer }: { modeller: Modeller; pointer: Pointer }) {
  const { preview } = pointer;
  const { ghosts = repeatsOf(modeller), figures, box, handle: lit } = pointer.hints.value;
  const picked = among(modeller.trial.value ?? modeller.parts.value, modeller.picked.value);
  const front = preview.project(new Vector3(0, 0, FRONT_METERS));
  if (pointer.draws.value === 0) return null;
  return (
    <>
      <svg class="overlay" aria-hidden="true">
        {modeller.parts.value.length === 0 && front && (
          <g class="front">
            <path d={lineThrough([preview.project(new Vector3()), front])} />
            <text x={front.x} y={front.y + 14}>
              Front
            </text>
          </g>
        )}
        <path class={picked.length > 1 ? "outline several" : "outline"} d={facesOf(picked.map(blockOf), preview).join("")} />
        {ghosts.length > 0 && facesOf(ghosts, preview).map((face, at) => <path key={at} class="ghost" d={face} />)}
        {pointer.handles.map((handle) => (
          <HandleMark
            key={`${handle.axis} ${handle.side}`}
            handle={handle}
            lit={handle.axis === lit?.axis && handle.side === lit.side}
          />
        ))}
        {box && <rect class="ghost" x={box.min.x} y={box.min.y} width={box.max.x - box.min.x} height={box.max.y - box.min.y} />}
      </svg>
      {figures && <output class="figures">{figures}</output>}
    </>
  );
}
