// What a design carries besides its parts: drawings, other designs and scripts.
import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { asImage } from "../../draw/surfaces";
import { freeName } from "../../play/bench";
import { type Include, vec } from "../../protocol/designs";
import { Code } from "../code";
import { DesignField, NumberField, TextField } from "../fields";
import { useGame } from "../hooks";
import { STARTER_PATH, STARTER_SOURCE } from "../machine/starter";
import { Button, Check, IconButton, Thumbnail } from "../parts";
import { ImportButton, ImportReport, isWholeDrawing, useDrawings } from "./import";
import { VectorField } from "./vector";

const STRIPES = `<svg viewBox="0 0 4 4">
  <rect width="4" height="4" fill="white"/>
  <path d="M0 1h4M0 3h4" stroke="crimson"/>
</svg>`;

export function SurfacesTab() {
  const { bench } = useGame();
  const { Materials: drawings = [], Parts } = bench.design.value;
  const remove = (at: number) =>
    bench.change({
      Materials: drawings.toSpliced(at, 1),
      Parts: Parts.map((part) => (part.Surface === drawings[at]?.Id ? { ...part, Surface: undefined } : part)),
    });
  const imports = useDrawings();
  const paste = (event: ClipboardEvent, id: string) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!isWholeDrawing(text)) return;
    event.preventDefault();
    void imports.bringIn(text, id);
  };
  return (
    <div class="stack">
      <p class="faint">A surface is a small SVG drawing. It tints each part that chooses it, and shows best on a white one.</p>
      {drawings.map(({ Id, Svg }, at) => (
        <div class="inset" key={Id}>
          <div class="row">
            <img class="swatch" src={asImage(Svg)} alt="" />
            <strong>Surface {at + 1}</strong>
            <IconButton icon={Trash2} label={`Remove surface ${at + 1}`} onClick={() => remove(at)} />
          </div>
          <textarea
            aria-label={`Surface ${at + 1}`}
            rows={5}
            spellcheck={false}
            value={Svg}
            onInput={(event) => bench.change({ Materials: drawings.with(at, { Id, Svg: event.currentTarget.value }) })}
            onPaste={(event) => paste(event, Id)}
          />
          {imports.tidied?.svg === Svg && <ImportReport tidied={imports.tidied} />}
        </div>
      ))}
      <div class="chips">
        <Button onClick={() => imports.add(STRIPES)}>Add a surface</Button>
        <ImportButton drawings={imports} />
      </div>
      {imports.refusal && (
        <p class="finding Fault" role="alert">
          {imports.refusal}
        </p>
      )}
    </div>
  );
}

export function IncludesTab() {
  const { bench } = useGame();
  const includes = bench.design.value.Includes ?? [];
  const add = (BlueprintId?: string) =>
    BlueprintId && bench.change({ Includes: [...includes, { BlueprintId, Offset: vec(4, 0, 0), Rotation: vec() }] });
  return (
    <div class="stack">
      <p class="faint">Each included design becomes a thing of its own, built and demolished with this one.</p>
      <DesignField label="Include a design" onChange={add} />
      {includes.map((include, at) => {
        const edit = (changes: Partial<Include>) => bench.change({ Includes: includes.with(at, { ...include, ...changes }) });
        return (
          <div class="inset include" key={at}>
            <Thumbnail designId={include.BlueprintId} />
            <VectorField label="Offset, m" step={0.5} value={include.Offset} onChange={(Offset) => edit({ Offset })} />
            <NumberField label="Turn, °" step={15} value={include.Rotation.Y} onChange={(Y) => edit({ Rotation: vec(0, Y) })} />
            <IconButton
              icon={Trash2}
              label={`Remove include ${at + 1}`}
              onClick={() => bench.change({ Includes: includes.toSpliced(at, 1) })}
            />
          </div>
        );
      })}
    </div>
  );
}

export function ScriptsTab() {
  const { bench } = useGame();
  const { Scripts: scripts = [], Components: has } = bench.design.value;
  const [chosen, choose] = useState(0);
  const script = scripts[chosen];
  const runs = script !== undefined && has?.script?.ScriptPath === script.Path;
  const running = (ScriptPath?: string) => ({
    computer: {},
    ...has,
    script: ScriptPath === undefined ? undefined : { ScriptPath, AutoStart: true },
  });
  const add = () => {
    const Path =
      scripts.length === 0
        ? STARTER_PATH
        : `${freeName(
            "/script",
            scripts.map(({ Path }) => Path.replace(/\.lua$/, "")),
          )}.lua`;
    bench.change({
      Scripts: [...scripts, { Path, Source: STARTER_SOURCE }],
      // The script that it starts as answers a use.
      Components: { ...running(has?.script?.ScriptPath ?? Path), interactable: has?.interactable ?? { Verb: "Use" } },
    });
    choose(scripts.length);
  };
  const remove = () => {
    bench.change({ Scripts: scripts.toSpliced(chosen, 1), Components: runs ? running() : has });
    choose(0);
  };
  return (
    <div class="stack grown">
      <div class="chips">
        {scripts.map(({ Path }, at) => (
          <Button key={at} pressed={at === chosen} onClick={() => choose(at)}>
            {Path}
          </Button>
        ))}
        <Button onClick={add}>Add a script</Button>
      </div>
      {script ? (
        <>
          <div class="row">
            <TextField
              label="Path"
              value={script.Path}
              onChange={(Path = "") =>
                bench.change({ Scripts: scripts.with(chosen, { ...script, Path }), Components: runs ? running(Path) : has })
              }
            />
            <Check
              label="Runs once built"
              checked={runs}
              onChange={(on) => bench.change({ Components: running(on ? script.Path : undefined) })}
            />
            <IconButton icon={Trash2} label="Remove this script" onClick={remove} />
          </div>
          <Code
            key={`${chosen} of ${scripts.length}`}
            label="Source"
            text={script.Source}
            onChange={(Source) => bench.change({ Scripts: scripts.with(chosen, { ...script, Source }) })}
          />
        </>
      ) : (
        <p class="faint">A script in Lua makes a thing answer, move its parts, talk and trade.</p>
      )}
    </div>
  );
}
