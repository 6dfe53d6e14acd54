// The studio's toolbar, and the choices that go with the tool in hand.
import {
  AppWindow,
  BrickWall,
  CopyPlus,
  DoorOpen,
  Footprints,
  Grid2x2,
  House,
  type LucideIcon,
  MirrorRectangular,
  Move3d,
  RectangleHorizontal,
  Repeat,
  RotateCw,
  Scaling,
  Shapes,
  SquareDashedMousePointer,
  Trash2,
  Type,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { storeyOf } from "../../edit/kit";
import type { Modeller, Tool } from "../../play/studio/modeller";
import { SHAPES } from "../../protocol/designs";
import { TextField } from "../fields";
import { Button, Check, Choice } from "../parts";

const TOOLS: Record<Tool, { label: string; icon: LucideIcon; help: string }> = {
  move: {
    label: "Move",
    icon: Move3d,
    help: "Drag a part or its knobs. Drag the ground to look round. Double-click picks a whole cut wall.",
  },
  turn: { label: "Turn", icon: RotateCw, help: "Pick a part, and drag a ring to turn it." },
  size: { label: "Size", icon: Scaling, help: "Pick a part, and drag the knob on a face. The opposite face stays put." },
  floor: { label: "Floor", icon: RectangleHorizontal, help: "Drag from one corner of the floor to the opposite one." },
  wall: {
    label: "Wall",
    icon: BrickWall,
    help: "Drag from one end of the wall to the other. Right-drag, or two fingers, to look round.",
  },
  stairs: {
    label: "Stairs",
    icon: Footprints,
    help: "Drag from the foot of the stairs the way that they rise. They climb one storey.",
  },
  shape: { label: "Shape", icon: Shapes, help: "Choose a shape, and click where it is to stand." },
  doorway: {
    label: "Doorway",
    icon: DoorOpen,
    help: "Click a wall to cut a doorway, or the floor over stairs to cut a stairwell.",
  },
  window: { label: "Window", icon: AppWindow, help: "Click a wall to cut a window." },
  sign: { label: "Sign", icon: Type, help: "Type the words, and click the side of a wall to hang them there." },
  mirror: { label: "Mirror", icon: MirrorRectangular, help: "A copy goes to the other side of the design." },
  repeat: { label: "Repeat", icon: Repeat, help: "Each copy stands against the last. A storey repeated up makes the next." },
};

const DIRECTIONS = {
  Up: { axis: 1, side: 1 },
  Down: { axis: 1, side: -1 },
  "Right, +X": { axis: 0, side: 1 },
  "Left, −X": { axis: 0, side: -1 },
  "Front, +Z": { axis: 2, side: 1 },
  "Back, −Z": { axis: 2, side: -1 },
} as const;
const DIRECTION_NAMES = Object.keys(DIRECTIONS) as (keyof typeof DIRECTIONS)[];

function Key({
  icon: Icon,
  label,
  ...rest
}: {
  icon: LucideIcon;
  label: string;
  onClick(): void;
  disabled?: boolean;
  "aria-pressed"?: boolean;
}) {
  return (
    <button type="button" {...rest}>
      <Icon />
      {label}
    </button>
  );
}

export function Toolbar({ modeller }: { modeller: Modeller }) {
  const none = modeller.picked.value.length === 0;
  const held = modeller.bench.draft.json !== undefined || modeller.waiting.value > 0;
  const toolKey = (tool: Tool, disabled = false) => (
    <Key
      icon={TOOLS[tool].icon}
      label={TOOLS[tool].label}
      disabled={disabled}
      aria-pressed={modeller.tool.value === tool}
      onClick={() => {
        modeller.tool.value = modeller.tool.peek() === tool ? "move" : tool;
      }}
    />
  );
  return (
    <>
      <fieldset class="toolbar" aria-label="Tools" disabled={held}>
        <div>
          {toolKey("move")}
          {toolKey("turn")}
          {toolKey("size")}
          <Key
            icon={SquareDashedMousePointer}
            label="Pick several"
            aria-pressed={modeller.several.value}
            onClick={() => modeller.pickSeveral()}
          />
          <Key icon={Grid2x2} label="Pick all" onClick={() => modeller.pickAll()} />
        </div>
        <div>
          {toolKey("floor")}
          {toolKey("wall")}
          {toolKey("stairs")}
          <Key icon={House} label="Roof" onClick={() => modeller.addRoof()} />
          {toolKey("shape")}
          {toolKey("doorway")}
          {toolKey("window")}
          {toolKey("sign")}
        </div>
      </fieldset>
      <fieldset class="toolbar beside" aria-label="With what is picked" disabled={held}>
        <div>
          <Key icon={CopyPlus} label="Duplicate" disabled={none} onClick={() => modeller.duplicate()} />
          {toolKey("mirror", none)}
          {toolKey("repeat", none)}
          <Key icon={Trash2} label="Remove" disabled={none} onClick={() => modeller.remove()} />
        </div>
      </fieldset>
    </>
  );
}

/** A choice among figures, of which 0 is called `zero`. */
function Amount({
  label,
  value,
  among,
  unit = "",
  zero = "Off",
  onChange,
}: {
  label: string;
  value: number;
  among: number[];
  unit?: string;
  zero?: string;
  onChange(value: number): void;
}) {
  const textOf = (amount: number) => (amount === 0 ? zero : `${amount}${unit}`);
  return (
    <Choice
      label={label}
      value={textOf(value)}
      options={among.map(textOf)}
      onChange={(text) => onChange(Number.parseFloat(text) || 0)}
    />
  );
}

function SnapChoices({ modeller: { snapping } }: { modeller: Modeller }) {
  const { gridMeters, degrees, faces } = snapping.value;
  const set = (changes: Partial<typeof snapping.value>) => {
    snapping.value = { ...snapping.value, ...changes };
  };
  return (
    <>
      <Amount
        label="Grid"
        value={gridMeters}
        among={[0, 0.05, 0.1, 0.25, 0.5, 1]}
        unit=" m"
        onChange={(gridMeters) => set({ gridMeters })}
      />
      <Amount label="Angle" value={degrees} among={[0, 1, 5, 15, 45, 90]} unit="°" onChange={(degrees) => set({ degrees })} />
      <Check label="Snap to parts" checked={faces} onChange={(faces) => set({ faces })} />
    </>
  );
}

function MirrorChoices({ modeller }: { modeller: Modeller }) {
  const [asCopy, setAsCopy] = useState(true);
  const none = modeller.picked.value.length === 0;
  return (
    <>
      <Button disabled={none} onClick={() => modeller.mirror(0, asCopy)}>
        Left to right, X
      </Button>
      <Button disabled={none} onClick={() => modeller.mirror(2, asCopy)}>
        Front to back, Z
      </Button>
      <Check label="As a copy" checked={asCopy} onChange={setAsCopy} />
    </>
  );
}

function RepeatChoices({ modeller }: { modeller: Modeller }) {
  const { repeat } = modeller;
  const { axis, side, count, gapMeters } = repeat.value;
  const set = (changes: Partial<typeof repeat.value>) => {
    repeat.value = { ...repeat.value, ...changes };
  };
  const direction = DIRECTION_NAMES.find((name) => DIRECTIONS[name].axis === axis && DIRECTIONS[name].side === side) ?? "Up";
  return (
    <>
      <Choice label="Direction" value={direction} options={DIRECTION_NAMES} onChange={(name) => set(DIRECTIONS[name])} />
      <Amount
        label="Copies"
        value={count}
        among={Array.from({ length: 20 }, (_, at) => at + 1)}
        onChange={(count) => set({ count })}
      />
      <Amount
        label="Gap"
        value={gapMeters}
        among={[0, 0.1, 0.25, 0.5, 1, 2, 4]}
        unit=" m"
        zero="None"
        onChange={(gapMeters) => set({ gapMeters })}
      />
      <Button kind="primary" disabled={modeller.picked.value.length === 0} onClick={() => modeller.makeRepeats()}>
        Make copies
      </Button>
    </>
  );
}

function SignChoices({ modeller: { words } }: { modeller: Modeller }) {
  return (
    <TextField
      label="Words"
      value={words.value}
      onChange={(typed = "") => {
        words.value = typed;
      }}
    />
  );
}

const CHOICES: Partial<Record<Tool, typeof SnapChoices>> = { mirror: MirrorChoices, repeat: RepeatChoices, sign: SignChoices };

function StoreyChoice({ modeller: { parts, storeys } }: { modeller: Modeller }) {
  const lower = [...new Set(parts.value.map(storeyOf))].sort((a, b) => a - b).slice(0, -1);
  if (lower.length === 0 && storeys.value === 0) return null;
  return (
    <Amount
      label="Storeys shown"
      value={storeys.value}
      among={[...new Set([0, ...lower, storeys.value])]}
      zero="All"
      onChange={(count) => {
        storeys.value = count;
      }}
    />
  );
}

export function ToolChoices({ modeller }: { modeller: Modeller }) {
  const { shape } = modeller;
  const tool = modeller.tool.value;
  const several = tool === "move" && modeller.several.value;
  const Choices = CHOICES[tool] ?? SnapChoices;
  return (
    <div class="choices">
      <div class="chips">
        {tool === "shape" && (
          <Choice
            label="New shape"
            value={shape.value}
            options={SHAPES}
            onChange={(chosen) => {
              shape.value = chosen;
            }}
          />
        )}
        <Choices modeller={modeller} />
        {Choices === SnapChoices && tool !== "shape" && <StoreyChoice modeller={modeller} />}
      </div>
      <small>{several ? "Click parts to add or drop them, or drag a box round them." : TOOLS[tool].help}</small>
    </div>
  );
}
