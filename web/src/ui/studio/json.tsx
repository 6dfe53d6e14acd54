// The design as JSON, in and out.
import { useRef } from "preact/hooks";
import { useAttempt, useGame } from "../hooks";
import { Button, Form, SureButton } from "../parts";

/** A file may be UTF-16, as Windows likes to save it, and then says so in its first two bytes. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
}

export function JsonTab() {
  const { bench, notices } = useGame();
  const attempt = useAttempt();
  const typed = bench.draft.json;
  const picker = useRef<HTMLInputElement>(null);
  const text =
    typed ??
    JSON.stringify(bench.design.value, null, 2).replace(
      /\{\s+("[XR]":[^{}]*?)\s+\}/g,
      (_, inner: string) => `{ ${inner.replace(/\s+/g, " ")} }`,
    );
  const apply = async () => {
    await bench.readJson();
    notices.tell("The design has been read.");
  };
  const open = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const [file] = input.files ?? [];
    const opened = file && (await bench.openFile(file.name, await textOf(file)));
    input.value = "";
    if (opened) await attempt(apply());
  };
  const download = () => {
    const href = URL.createObjectURL(new Blob([`${text}\n`], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `${bench.design.peek().Name}.json` }).click();
    URL.revokeObjectURL(href);
  };
  return (
    <Form class="grown" onSubmit={apply}>
      <textarea
        class="grown"
        aria-label="The design as JSON"
        spellcheck={false}
        wrap="off"
        value={text}
        onInput={(event) => bench.type(event.currentTarget.value)}
      />
      <div class="chips">
        <button type="submit" class={typed === undefined ? "" : "primary"}>
          Apply
        </button>
        {typed !== undefined && <SureButton onClick={() => bench.type(undefined)}>Discard the text</SureButton>}
        <Button onClick={() => picker.current?.click()}>Open a file</Button>
        <Button onClick={download}>Download</Button>
        <input ref={picker} type="file" accept=".json,application/json" hidden onChange={open} />
      </div>
    </Form>
  );
}
