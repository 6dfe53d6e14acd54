// The list of a design's parts, and the fields of those that are picked.
import { X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { reshaping } from "../../edit/kit";
import { colourOf, fromScreen, onScreen } from "../../model/palette";
import type { Modeller } from "../../play/studio/modeller";
import { MATERIALS, type Part, SHAPES, vec } from "../../protocol/designs";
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

interface Fields {
  part: Part;
  onChange(changes: Partial<Part>): void;
}

/** The fields that several parts can be given at once. */
function LookFields({ part, onChange }: Fields) {
  const { Materials = [] } = useGame().bench.design.value;
  const colour = colourOf(part);
  const surfaces = Object.fromEntries(Materials.map(({ Id }, at) => [Id, `Surface ${at + 1}`]));
  return (
    <>
      <div class="row">
        <Choice
          label="Material"
          value={part.Material}
          options={MATERIALS}
          onChange={(Material) => onChange({ Material, Colour: undefined })}
        />
        <Choice
          label="Surface"
          value={part.Surface ?? ""}
          options={{ "": "None", ...surfaces }}
          onChange={(id) => onChange({ Surface: id || undefined })}
        />
      </div>
      <div class="row">
        <Labelled label="Colour">
          <input
            type="color"
            value={onScreen(colour)}
            onInput={(event) => onChange({ Colour: fromScreen(event.currentTarget.value, colour.A) })}
          />
        </Labelled>
        <NumberField label="Opacity" step={0.1} value={colour.A} onChange={(A = 1) => onChange({ Colour: { ...colour, A } })} />
        <Check label="Solid" checked={part.Solid} onChange={(Solid) => onChange({ Solid })} />
      </div>
    </>
  );
}

function OwnFields({ part, onChange }: Fields) {
  const { Parts } = useGame().bench.design.value;
  const parents = Object.fromEntries(Parts.filter((other) => other !== part).map(({ Id }) => [Id, Id]));
  return (
    <>
      <VectorField label="Position, m" step={0.1} value={part.Position} onChange={(Position) => onChange({ Position })} />
      <VectorField label="Size, m" step={0.1} value={part.Scale} onChange={(Scale) => onChange({ Scale })} />
      <VectorField label="Rotation, °" step={15} value={part.Rotation} onChange={(Rotation) => onChange({ Rotation })} />
      {part.Path && <PathFields path={part.Path} onChange={(Path) => onChange({ Path })} />}
      {part.Path && <Check label="Follows the ground" checked={part.Draped} onChange={(Draped) => onChange({ Draped })} />}
      <div class="row">
        <Choice label="Shape" value={part.Shape} options={SHAPES} onChange={(Shape) => onChange(reshaping(Shape))} />
        <Labelled label="Id">
          <input key={part.Id} defaultValue={part.Id} onChange={(event) => onChange({ Id: event.currentTarget.value })} />
        </Labelled>
      </div>
      <div class="row">
        <Choice
          label="Parent"
          value={part.Parent ?? ""}
          options={{ "": "None", ...parents }}
          onChange={(id) => onChange({ Parent: id || undefined })}
        />
        <TextField label="Tag" value={part.Tag} onChange={(Tag) => onChange({ Tag })} />
      </div>
    </>
  );
}

export function PartsTab({ modeller }: { modeller: Modeller }) {
  const { bench, notices } = useGame();
  const { Parts: parts } = bench.design.value;
  const picked = modeller.picked.value;
  const part = parts.find(({ Id }) => Id === picked[0]);
  const list = useRef<HTMLSelectElement>(null);
  // Only the list is scrolled, since on a phone scrolling the panel would move the picture from under the finger.
  useEffect(() => {
    const select = list.current;
    const option = select?.selectedOptions[0];
    if (!select || !option || select === document.activeElement) return;
    select.scrollTop += option.getBoundingClientRect().top - select.getBoundingClientRect().top - select.clientHeight / 3;
  }, [part?.Id]);
  const edit = (changes: Partial<Part>) => {
    const next = parts.map((each) => (picked.includes(each.Id) ? { ...each, ...changes } : each));
    const { Id } = changes;
    if (Id === undefined) return bench.change({ Parts: next });
    if (parts.some((other) => other.Id === Id)) return notices.refuse(`Another part is already called ${Id}.`);
    bench.change({ Parts: next.map((each) => (each.Parent === part?.Id ? { ...each, Parent: Id } : each)) });
    modeller.pick([Id]);
  };
  return (
    <div class="parts">
      <div class="stack">
        <select
          ref={list}
          multiple
          size={6}
          aria-label="Parts"
          onChange={(event) => modeller.pick([...event.currentTarget.selectedOptions].map(({ value }) => value))}
        >
          {parts.map(({ Id }, at) => (
            <option key={at} value={Id} selected={picked.includes(Id)}>
              {Id}
            </option>
          ))}
        </select>
      </div>
      <div class="stack" key={part && parts.indexOf(part)}>
        {!part && <p class="faint">Pick a part, in the picture or in this list.</p>}
        {picked.length > 1 && <p class="faint">{picked.length} parts are picked. These fields change them all.</p>}
        {part && <LookFields part={part} onChange={edit} />}
        {part && picked.length === 1 && <OwnFields part={part} onChange={edit} />}
      </div>
    </div>
  );
}
