// One file of a machine in the editor. A save never writes over a text that the player has not seen, unless they say so.
import { useRef, useState } from "preact/hooks";
import { sentenceOf } from "../../net/http";
import type { FileEdit } from "../../play/game";
import type { Machine, Result } from "../../protocol/actions";
import { BRAIN_PATH } from "../../protocol/agents";
import { Code } from "../code";
import { useCounter, useGame, useLoaded } from "../hooks";
import { Button, SureButton } from "../parts";
import { STARTER_SOURCE } from "./starter";

export const isAlive = ({ State }: { State: string }): boolean => State === "Running" || State === "Waiting";

interface Props {
  entityId: string;
  path: string;
  machine: Machine;
  onChange(): void;
}

export function File({ entityId: Entity, path: Path, machine, onChange }: Props) {
  const { session, edits, dialog } = useGame();
  const key = Entity + Path;
  const edit = edits.value[key];
  const keep = (next?: FileEdit) => {
    edits.value = { ...edits.value, [key]: next };
  };
  const exists = machine.Files?.some((file) => file.Path === Path);
  const [reloads, reload] = useCounter();
  const [problem, setProblem] = useState<string>();
  const [saved, setSaved] = useState<FileEdit>();
  /** The processes that were alive when the text last changed. */
  const [outdated, setOutdated] = useState<number[]>([]);
  const busy = useRef(false);
  // An edit also ends when another tab saves it, and the file is then read again.
  const read = useLoaded(`${exists} ${reloads} ${!edit}`, async () => {
    const answer = await session.connection.ask({ action: "read_machine", Entity, Path });
    // It is taken as it comes. An effect runs later, and could put it over a save that was answered after it.
    if (answer.Success) setSaved({ text: answer.Source ?? "", version: answer.Version ?? "" });
    else if (answer.Code === "not_found") setSaved({ text: Path.endsWith(".lua") ? STARTER_SOURCE : "", version: "" });
    return answer;
  });
  if (!saved) return <p class="faint">{read?.Error && read.Code !== "not_found" ? sentenceOf(read.Error) : "Reading…"}</p>;

  const running = machine.Processes?.filter((process) => process.Path === Path && isAlive(process)).map(({ Id }) => Id) ?? [];
  const type = (text: string) => keep(text === saved.text ? undefined : { text, version: (edit ?? saved).version });
  const write = async (Source: string, IfVersion?: string): Promise<Result | undefined> => {
    const action = { action: "program_entity", Entity, Path, Source, IfVersion } as const;
    const result = await session.connection.ask(action);
    if (!result.Stale) return session.heed(action, result);
    const text = `${Path} has changed on the machine since you opened it. Which text should stay?`;
    const reply = await dialog.ask({ text, safe: "Load the machine’s", danger: "Overwrite with mine" });
    if (reply?.answer === "danger") return write(Source);
    if (reply) keep(undefined);
    if (reply) reload();
    return undefined;
  };
  const store = async (andRun: boolean) => {
    const { text, version: before } = edits.value[key] ?? saved;
    const done = await write(text, before);
    if (!done) return;
    const { Version: version = "", Findings: [finding] = [] } = done;
    const latest = edits.value[key];
    setSaved({ text, version });
    keep(latest && latest.text !== text ? { ...latest, version } : undefined);
    setProblem(finding?.Message);
    const started = andRun && !finding && (await session.act({ action: "start_script", Entity, Path, Replace: true }));
    if (started) setOutdated([]);
    else if (version !== before) setOutdated(running);
  };
  const save = async (andRun = false) => {
    if (busy.current) return;
    busy.current = true;
    await store(andRun);
    busy.current = false;
    onChange();
  };
  // A brain is never started: saving it makes its agent think.
  const runs = Path.endsWith(".lua") && Path !== BRAIN_PATH;
  const remove = async () => {
    const removed = await session.act({ action: "delete_file", Entity, Path });
    if (removed) keep(undefined);
    onChange();
  };
  return (
    <>
      <div class="chips">
        {runs && (
          <Button kind="primary" onClick={() => save(true)}>
            Save and run
          </Button>
        )}
        <Button kind={runs ? undefined : "primary"} onClick={() => save()}>
          Save
        </Button>
        {edit && <SureButton onClick={() => keep(undefined)}>Discard changes</SureButton>}
        {exists && <SureButton onClick={remove}>Delete</SureButton>}
        <small>Ctrl S saves. Esc, then Tab, leaves the editor.</small>
      </div>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {running.some((id) => outdated.includes(id)) && (
        <p class="finding Warning" role="status">
          Saved, but the old code is still running. Press Save and run to start the new.
        </p>
      )}
      <Code label={`Source of ${Path}`} text={(edit ?? saved).text} onChange={type} onSave={() => save()} />
    </>
  );
}
