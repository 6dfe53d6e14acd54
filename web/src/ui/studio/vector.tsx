// Three numbers in a row.
import type { Vec3 } from "../../protocol/entities";
import { NumberField } from "../fields";

export function VectorField({
  label,
  value,
  step,
  onChange,
}: {
  label: string;
  value: Vec3;
  step: number;
  onChange(value: Vec3): void;
}) {
  return (
    <fieldset class="row vector">
      <legend>{label}</legend>
      {(["X", "Y", "Z"] as const).map((axis) => (
        <NumberField
          key={axis}
          label={axis}
          step={step}
          value={value[axis]}
          onChange={(typed = 0) => onChange({ ...value, [axis]: typed })}
        />
      ))}
    </fieldset>
  );
}
