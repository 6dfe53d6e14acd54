// The settings that a thing's scripts declare, each as a small form in its inspector.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Typed } from "../../play/settings";
import type { Entity, Stack } from "../../protocol/entities";
import type { Setting } from "../../protocol/making";
import { NumberField, TextField } from "../fields";
import { useGame } from "../hooks";
import { Button, Check, Choice, Form, SureButton } from "../parts";
import { Deals } from "./deals";
import { ItemRows } from "./items";

function rangeOf({ Min, Max }: Setting): string {
  if (Min === undefined) return Max === undefined ? "" : ` (up to ${Max})`;
  return Max === undefined ? ` (${Min} or more)` : ` (${Min} to ${Max})`;
}

function Control({
  setting,
  typed,
  stock,
  onType,
}: {
  setting: Setting;
  typed: Typed;
  stock: Stack[];
  onType(typed: Typed): void;
}) {
  const { Label, Choices = [] } = setting;
  switch (typed.kind) {
    case "text":
      return <TextField label={Label} value={typed.value} onChange={(value) => onType({ ...typed, value })} />;
    case "number":
      return (
        <NumberField label={Label + rangeOf(setting)} value={typed.value} onChange={(value) => onType({ ...typed, value })} />
      );
    case "flag":
      return <Check label={Label} checked={typed.value} onChange={(value) => onType({ ...typed, value })} />;
    case "choice":
      return (
        <Choice label={Label} value={typed.value ?? ""} options={Choices} onChange={(value) => onType({ ...typed, value })} />
      );
    case "items":
      return (
        <>
          <h3 dir="auto">{Label}</h3>
          <ItemRows label="Items" rows={typed.value} stock={stock} onChange={(value) => onType({ ...typed, value })} />
        </>
      );
    case "deals":
      return (
        <>
          <h3 dir="auto">{Label}</h3>
          <Deals deals={typed.value} stock={stock} onChange={(value) => onType({ ...typed, value })} />
        </>
      );
  }
}

function SettingForm({ entity, setting, onSaved }: { entity: Entity; setting: Setting; onSaved(all: Setting[]): void }) {
  const { settingEdits: edits, notices } = useGame();
  const { Id } = entity;
  const settle = (all: Setting[] | undefined, outcome: string) => {
    if (!all) return;
    onSaved(all);
    notices.tell(`${outcome}: ${setting.Label}.`);
  };
  return (
    <Form
      class="setting"
      aria-label={`Setting: ${setting.Label}`}
      onSubmit={async () => settle(await edits.save(Id, setting), "Saved")}
    >
      <Control
        setting={setting}
        typed={edits.shown(Id, setting)}
        stock={entity.Components.inventory?.Stacks ?? []}
        onType={(typed) => edits.type(Id, setting, typed)}
      />
      {edits.has(Id, setting) && (
        <div class="chips unsaved">
          <button type="submit" class="primary">
            Save
          </button>
          <Button onClick={() => edits.type(Id, setting)}>Cancel</Button>
          <small>Not saved yet</small>
        </div>
      )}
      {setting.Version && !edits.has(Id, setting) && (
        <div class="chips">
          <SureButton onClick={async () => settle(await edits.reset(Id, setting), "Back to the default")}>
            Back to the default
          </SureButton>
        </div>
      )}
    </Form>
  );
}

/** `told` is what the last look at the thing found. A save's own answer is newer, until the next look. */
export function Settings({ entity, told }: { entity: Entity; told: Setting[] }) {
  const [settings, setSettings] = useState(told);
  useLayoutEffect(() => setSettings(told), [told]);
  return settings.map((setting) => <SettingForm key={setting.Name} entity={entity} setting={setting} onSaved={setSettings} />);
}
