// A thing's computer: its files in an editor, its processes and what they print.
import { Plus, Square } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { stored } from "../../play/stored";
import { BRAIN_PATH, type Machine, type OutputLine } from "../../protocol/actions";
import { nameOf } from "../../protocol/entities";
import { Code } from "../code";
import { useBeat, useCounter, useGame, useLoaded, useThing } from "../hooks";
import { Button, Form, IconButton, Log, Panel, SureButton, textIn } from "../parts";
import { STARTER_PATH, STARTER_SOURCE } from "./starter";

const POLL_MS = 2000;
const MAX_LINES = 200;

/** What has been typed and not saved, by thing and path. It outlives the panel and the page. */
const unsaved = stored<Record<string, string | undefined>>("unsaved", {});

const kilobytes = (bytes: number) => Math.ceil(bytes / 1024);
const isAlive = ({ State }: { State: string }) => State === "Running" || State === "Waiting";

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

function File({
  entityId: Entity,
  path: Path,
  machine,
  onChange,
}: {
  entityId: string;
  path: string;
  machine: Machine;
  onChange(): void;
}) {
  const { session } = useGame();
  const key = Entity + Path;
  const exists = machine.Files?.some((file) => file.Path === Path);
  const [version, reload] = useCounter();
  const [problem, setProblem] = useState<string>();
  const saved = useLoaded(`${exists} ${version}`, async () =>
    exists
      ? ((await session.act({ action: "read_machine", Entity, Path }))?.Source ?? "")
      : Path.endsWith(".lua")
        ? STARTER_SOURCE
        : "",
  );
  const typed = unsaved.value[key];
  const type = (text?: string) => {
    unsaved.value = { ...unsaved.peek(), [key]: text };
  };
  // Once the machine has what was typed, there is nothing left to keep.
  useEffect(() => {
    if (exists && typed !== undefined && typed === saved) type(undefined);
  });
  if (saved === undefined) return <p class="faint">Reading…</p>;
  const save = async () => {
    const done = await session.act({ action: "program_entity", Entity, Path, Source: unsaved.peek()[key] ?? saved });
    setProblem(done?.Findings?.[0]?.Message);
    reload();
    onChange();
    return done;
  };
  const run = async () => {
    const done = await save();
    if (done && !done.Findings?.length) await session.act({ action: "start_script", Entity, Path, Replace: true });
    onChange();
  };
  // A brain is never started: saving it makes its agent think.
  const runs = Path.endsWith(".lua") && Path !== BRAIN_PATH;
  const remove = async () => {
    if (await session.act({ action: "delete_file", Entity, Path })) type(undefined);
    onChange();
  };
  return (
    <>
      <div class="chips">
        {runs && (
          <Button kind="primary" onClick={run}>
            Save and run
          </Button>
        )}
        <Button kind={runs ? undefined : "primary"} onClick={save}>
          Save
        </Button>
        {typed !== undefined && <SureButton onClick={() => type(undefined)}>Discard changes</SureButton>}
        {exists && <SureButton onClick={remove}>Delete</SureButton>}
        <small>Ctrl S saves. Esc, then Tab, leaves the editor.</small>
      </div>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <Code label={`Source of ${Path}`} text={typed ?? saved} onChange={type} onSave={save} />
    </>
  );
}

export function MachinePanel({ entityId: Entity }: { entityId: string }) {
  const { session } = useGame();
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
                {file} {(unsaved.value[Entity + file] !== undefined || !files.includes(file)) && <small>unsaved</small>}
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
        {result?.Error && <p class="problem">{result.Error}</p>}
        {machine && <File key={path} entityId={Entity} path={path} machine={machine} onChange={refresh} />}
        <Output entityId={Entity} machine={machine} />
      </div>
    </Panel>
  );
}
