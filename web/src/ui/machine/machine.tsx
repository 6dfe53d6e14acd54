// A thing's computer: its files in an editor, its processes and what they print.
import { Plus, Square } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Machine, OutputLine } from "../../protocol/actions";
import { BRAIN_PATH } from "../../protocol/agents";
import { nameOf } from "../../protocol/entities";
import { plainly } from "../../protocol/plainly";
import { useBeat, useCounter, useGame, useLoaded, useThing } from "../hooks";
import { Button, Form, IconButton, Log, Panel, textIn } from "../parts";
import { File, isAlive } from "./file";
import { STARTER_PATH } from "./starter";

const POLL_MS = 2000;
const MAX_LINES = 200;

const kilobytes = (bytes: number) => Math.ceil(bytes / 1024);

function Output({ entityId, machine }: { entityId: string; machine?: Machine }) {
  const { connection } = useGame().session;
  const [lines, setLines] = useState<OutputLine[]>([]);
  useEffect(() => setLines(machine?.Output ?? []), [machine]);
  useEffect(
    () =>
      connection.on(
        "script_output",
        (line) => line.Entity === entityId && setLines((before) => [...before.slice(1 - MAX_LINES), line]),
      ),
    [connection, entityId],
  );
  return (
    <Log label="Output">
      {lines.length === 0 && <p class="faint">What its scripts print is shown here.</p>}
      {lines.map(({ Level = "", Text }, at) => (
        <p key={at} class={Level.toLowerCase()}>
          {Text}
        </p>
      ))}
    </Log>
  );
}

export function MachinePanel({ entityId: Entity }: { entityId: string }) {
  const { session, edits } = useGame();
  const entity = useThing(Entity)?.entity;
  const [version, refresh] = useCounter();
  const result = useLoaded(`${version} ${useBeat(POLL_MS)}`, () => session.connection.ask({ action: "read_machine", Entity }));
  const machine = result?.Machine;
  const [wanted, setWanted] = useState<string>();
  const files = machine?.Files?.map(({ Path }) => Path) ?? [];
  const path =
    wanted ??
    entity?.Components.script?.ScriptPath ??
    files.find((file) => file === BRAIN_PATH) ??
    files.find((file) => file.endsWith(".lua")) ??
    STARTER_PATH;
  const add = (data: FormData, form: HTMLFormElement) => {
    setWanted(textIn(data, "path").trim().replace(/^\/?/, "/"));
    form.reset();
  };
  const stop = (ProcessId: number) => session.act({ action: "stop_script", Entity, ProcessId }).then(refresh);
  return (
    <Panel title={`Program ${entity ? nameOf(entity) : ""}`} wide>
      <div class="stack files">
        <h3>Files</h3>
        <ul class="list" aria-label="Files">
          {[...new Set([...files, path])].map((file) => (
            <li key={file}>
              <Button pressed={file === path} onClick={() => setWanted(file)}>
                {file} {(edits.value[Entity + file] !== undefined || !files.includes(file)) && <small>unsaved</small>}
              </Button>
            </li>
          ))}
        </ul>
        {machine && (
          <small>
            {kilobytes(machine.Files?.reduce((sum, { Bytes = 0 }) => sum + Bytes, 0) ?? 0)} of{" "}
            {kilobytes(machine.Limits.DiskBytes)} KiB used
          </small>
        )}
        <Form class="row" onSubmit={add}>
          <input name="path" aria-label="New file" placeholder="/new.lua" autocomplete="off" autocapitalize="off" required />
          <button type="submit" class="icon" aria-label="Add the file">
            <Plus />
          </button>
        </Form>
        <h3>Processes</h3>
        {!machine?.Processes?.length && <p class="faint">Nothing is running.</p>}
        <ul class="list" aria-label="Processes">
          {machine?.Processes?.map((process) => (
            <li key={process.Id}>
              <span>
                {process.Path} <span class={`state ${process.State}`}>{process.State}</span>
              </span>
              {isAlive(process) && <IconButton icon={Square} label={`Stop ${process.Path}`} onClick={() => stop(process.Id)} />}
            </li>
          ))}
        </ul>
      </div>
      <div class="stack editing">
        {result?.Error && <p class="problem">{plainly(result.Error)}</p>}
        {machine && <File key={path} entityId={Entity} path={path} machine={machine} onChange={refresh} />}
        <Output entityId={Entity} machine={machine} />
      </div>
    </Panel>
  );
}
