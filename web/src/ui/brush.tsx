// The bar of the ground tool.
import { Undo2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { BRUSH_MODES, type Brush, type BrushMode } from "../play/brush";
import { SPECIES_LOOKS, type Species } from "../protocol/ground";
import { useBeat, useGame } from "./hooks";
import { REVIEW_EVERY_MS, VerdictLine } from "./hud";
import { Button, byTouch, Choice, IconButton, Labelled, releaseKeys, Tabs } from "./parts";

const DOES: Record<BrushMode, string> = {
  Level: "make it as high as where you begin",
  Raise: "raise it",
  Lower: "lower it",
  Smooth: "even out its bumps",
  Restore: "give it back its natural shape",
  Plant: "plant there",
};

function advice(mode: BrushMode): string {
  if (mode === "Plant") return byTouch() ? "Tap your land, then press Plant here." : `Click your land to ${DOES[mode]}.`;
  if (byTouch()) return `Drag over your land to ${DOES[mode]}. Two fingers turn the view.`;
  return `Click or drag on your land to ${DOES[mode]}. Right-drag turns the view.`;
}

export function BrushBar({ brush }: { brush: Brush }) {
  const game = useGame();
  const beats = useBeat(REVIEW_EVERY_MS);
  useEffect(() => void brush.review(), [brush, beats]);
  const [mode, radius] = [brush.mode.value, brush.radiusMeters.value];
  const undo = () => {
    brush.halt();
    game.undoing.press();
  };
  return (
    <section class="card placing brush" aria-label="Ground" onClickCapture={releaseKeys}>
      <Tabs tabs={BRUSH_MODES} chosen={mode} onChoose={(chosen) => brush.choose(brush.mode, chosen)} />
      <div class="row">
        {mode === "Plant" ? (
          <Choice
            label="Kind"
            value={brush.species.value}
            options={Object.keys(SPECIES_LOOKS) as Species[]}
            onChange={(species) => brush.choose(brush.species, species)}
          />
        ) : (
          <Labelled label={`Size: ${2 * radius} m`}>
            <input
              type="range"
              aria-label="Size"
              min={1}
              max={game.view.ground.chunkMeters}
              value={radius}
              onInput={(event) => brush.choose(brush.radiusMeters, event.currentTarget.valueAsNumber)}
            />
          </Labelled>
        )}
        <IconButton icon={Undo2} label="Undo (Ctrl Z)" onClick={undo} />
        <Button kind="primary" onClick={() => brush.press()}>
          {mode} here
        </Button>
        <Button onClick={() => game.open(undefined)}>Done</Button>
      </div>
      <VerdictLine verdict={brush.verdict.value} otherwise={advice(mode)} />
    </section>
  );
}
