// The list of a design's parts, and the fields of the one that is chosen.
import { Copy, Plus, Trash2, X } from "lucide-preact";
import { colourOf, fromScreen, onScreen } from "../../model/palette";
import { freeName, newPart } from "../../play/bench";
import { MATERIALS, type Part, SHAPES, type Shape, vec } from "../../protocol/designs";
import type { Vec3 } from "../../protocol/entities";
import { NumberField, TextField } from "../fields";
import { useGame } from "../hooks";
import { Button, Check, Choice, IconButton, Labelled } from "../parts";
import { VectorField } from "./vector";

function PathFields({ path, onChange }: { path: Vec3[]; onChange(path: Vec3[]): void }) {
  const last = path.at(-1) ?? vec();
  return (
    <>
      {path.map((point, at) => (
        <div class="row" key={at}>
          <VectorField label={`Point ${at + 1}`} step={0.5} value={point} onChange={(moved) => onChange(path.with(at, moved))} />
          <IconButton
            icon={X}
            label={`Remove point ${at + 1}`}
            disabled={path.length <= 2}
            onClick={() => onChange(path.toSpliced(at, 1))}
          />
        </div>
      ))}
      <div class="chips">
        <Button onClick={() => onChange([...path, { ...last, Z: last.Z + 2 }])}>Add a point</Button>
      </div>
    </>
  );
}

function PartFields({ part, onChange }: { part: Part; onChange(changes: Partial<Part>): void }) {
  const { Parts, Materials = [] } = useGame().bench.design.value;
  const colour = colourOf(part);
  const parents = Object.fromEntries(Parts.filter((other) => other !== part).map(({ Id }) => [Id, Id]));
  const surfaces = Object.fromEntries(Materials.map(({ Id }, at) => [Id, `Surface ${at + 1}`]));
  const reshape = (Shape: Shape) =>
    onChange(
      Shape === "Ribbon"
        ? { Shape, Path: [vec(0, 0, -1), vec(0, 0, 1)], Scale: vec(1, 0.1, 1) }
        : { Shape, Path: undefined, Draped: undefined },
    );
  return (
    <div class="stack">
      <div class="row">
        <Choice label="Shape" value={part.Shape} options={SHAPES} onChange={reshape} />
        <Choice
          label="Material"
          value={part.Material}
          options={MATERIALS}
          onChange={(Material) => onChange({ Material, Colour: undefined })}
        />
      </div>
      <VectorField label="Position, m" step={0.1} value={part.Position} onChange={(Position) => onChange({ Position })} />
      <VectorField label="Size, m" step={0.1} value={part.Scale} onChange={(Scale) => onChange({ Scale })} />
      <VectorField label="Rotation, °" step={15} value={part.Rotation} onChange={(Rotation) => onChange({ Rotation })} />
      {part.Path && <PathFields path={part.Path} onChange={(Path) => onChange({ Path })} />}
      <div class="row">
        <Labelled label="Colour">
          <input
            type="color"
            value={onScreen(colour)}
            onInput={(event) => onChange({ Colour: fromScreen(event.currentTarget.value, colour.A) })}
          />
        </Labelled>
        <NumberField label="Opacity" step={0.1} value={colour.A} onChange={(A = 1) => onChange({ Colour: { ...colour, A } })} />
        <Choice
          label="Surface"
          value={part.Surface ?? ""}
          options={{ "": "None", ...surfaces }}
          onChange={(id) => onChange({ Surface: id || undefined })}
        />
      </div>
      <div class="row">
        <Labelled label="Id">
          <input key={part.Id} defaultValue={part.Id} onChange={(event) => onChange({ Id: event.currentTarget.value })} />
        </Labelled>
        <Choice
          label="Parent"
          value={part.Parent ?? ""}
          options={{ "": "None", ...parents }}
          onChange={(id) => onChange({ Parent: id || undefined })}
        />
        <TextField label="Tag" value={part.Tag} onChange={(Tag) => onChange({ Tag })} />
      </div>
      <div class="chips">
        <Check label="Solid" checked={part.Solid} onChange={(Solid) => onChange({ Solid })} />
        {part.Path && <Check label="Follows the ground" checked={part.Draped} onChange={(Draped) => onChange({ Draped })} />}
      </div>
    </div>
  );
}

export function PartsTab({ chosen, onChoose }: { chosen: number; onChoose(index: number): void }) {
  const { bench, notices } = useGame();
  const { Parts: parts } = bench.design.value;
  const part = parts[chosen];
  /** Children follow their parent's new id, or go to its own parent when it is removed. */
  const adopted = (all: Part[], from: string, Parent?: string) =>
    all.map((other) => (other.Parent === from ? { ...other, Parent } : other));
  const edit = (changes: Partial<Part>) => {
    if (!part) return;
    const next = parts.with(chosen, { ...part, ...changes });
    if (changes.Id === undefined) return bench.change({ Parts: next });
    if (parts.some(({ Id }) => Id === changes.Id)) return notices.refuse(`Another part is already called ${changes.Id}.`);
    bench.change({ Parts: adopted(next, part.Id, changes.Id) });
  };
  const add = (like = newPart("")) => {
    bench.change({
      Parts: [
        ...parts,
        {
          ...like,
          Id: freeName(
            "part",
            parts.map(({ Id }) => Id),
          ),
        },
      ],
    });
    onChoose(parts.length);
  };
  const remove = () => {
    if (part) bench.change({ Parts: adopted(parts.toSpliced(chosen, 1), part.Id, part.Parent) });
    onChoose(Math.max(0, chosen - 1));
  };
  return (
    <div class="parts">
      <div class="stack">
        <select size={6} aria-label="Parts" value={chosen} onChange={(event) => onChoose(Number(event.currentTarget.value))}>
          {parts.map(({ Id }, at) => (
            <option key={at} value={at}>
              {Id}
            </option>
          ))}
        </select>
        <div class="row">
          <IconButton icon={Plus} label="Add a part" onClick={() => add()} />
          <IconButton icon={Copy} label="Copy this part" disabled={!part} onClick={() => add(part)} />
          <IconButton icon={Trash2} label="Remove this part" disabled={!part} onClick={remove} />
        </div>
      </div>
      {part && <PartFields key={chosen} part={part} onChange={edit} />}
    </div>
  );
}
