// Questions that things and other players have put to this one, oldest first.
import { X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isTyping } from "../play/controls";
import type { Values } from "../protocol/actions";
import { isBody, nameOf, REACH_METERS, TICKS_PER_SECOND } from "../protocol/entities";
import type { Prompt } from "../protocol/messages";
import type { Thing } from "../world/thing";
import { Fields } from "./fields";
import { useBeat, useCover, useGame, useKeys, useThing } from "./hooks";
import { Items } from "./panels/bag";
import { Form, IconButton, useSettled } from "./parts";

/** One side of an exchange. A script cannot put this on a question of its own wording. */
function Side({ label, items = {} }: { label: string; items?: Record<string, number> }) {
  const stacks = Object.entries(items).map(([Item, Count]) => ({ Item, Count }));
  return (
    <div>
      <h3>{label}</h3>
      {stacks.length > 0 ? <Items label={label} stacks={stacks} /> : <p class="faint">Nothing</p>}
    </div>
  );
}

function Question({ prompt, waiting }: { prompt: Prompt; waiting: number }) {
  const { session, steering, talk, view } = useGame();
  const asker = useThing(prompt.From);
  const [values, setValues] = useState<Values>({});
  const card = useRef<HTMLElement>(null);
  useKeys((event) => {
    if (event.code !== "KeyQ" || isTyping(event)) return;
    event.preventDefault();
    card.current?.querySelector<HTMLElement>("form :is(input, select, button)")?.focus();
  });
  useCover(card);
  useBeat(500);
  const settled = useSettled();
  // A machine can be answered only from beside it, so its question does not follow somebody who walks away.
  const [machine, setMachine] = useState<Thing>();
  useEffect(() => {
    if (asker && !prompt.OfferedBy && !isBody(asker.entity)) setMachine(asker);
    if (machine && steering.body && machine.metersFrom(steering.focus) > 1.5 * REACH_METERS) talk.close(prompt.PromptId);
  });
  const secondsLeft = Math.max(0, Math.round((prompt.ExpiresAt - view.clock.now()) / TICKS_PER_SECOND));
  const answer = (data: FormData) =>
    settled &&
    session.act({ action: "answer_prompt", PromptId: prompt.PromptId, Option: Number(data.get("option")), Values: values });
  return (
    // It never takes the focus: a key meant for something else must not accept a trade.
    <section ref={card} class="card prompt" aria-label="A question">
      <header>
        <kbd title="Q goes to the answers">Q</kbd>
        <h2>
          <bdi>{prompt.OfferedBy ?? (asker ? nameOf(asker.entity) : "Something")}</bdi> asks
        </h2>
        <small>
          {secondsLeft} s{waiting > 0 && ` · ${waiting} more`}
        </small>
        <IconButton icon={X} label="Leave it unanswered" disabled={!settled} onClick={() => talk.close(prompt.PromptId)} />
      </header>
      <Form onSubmit={answer}>
        <p role="alert" dir="auto">
          {prompt.Question}
        </p>
        {(prompt.Give || prompt.Take) && (
          <div class="trade">
            <Side label="You get" items={prompt.Give} />
            <Side label="You give" items={prompt.Take} />
          </div>
        )}
        {prompt.Holds && (
          <div class="trade">
            <Side label="It holds" items={prompt.Holds} />
          </div>
        )}
        <Fields fields={prompt.Fields ?? []} values={values} onChange={setValues} />
        <div class="chips">
          {prompt.Answers.map((text, i) => (
            <button
              type="submit"
              key={i}
              name="option"
              aria-disabled={!settled}
              value={i + 1}
              class={i === 0 && prompt.Answers.length <= 2 ? "primary" : ""}
            >
              {text}
            </button>
          ))}
        </div>
      </Form>
    </section>
  );
}

export function Prompts() {
  const [first, ...rest] = useGame().talk.prompts.value;
  return first ? <Question key={first.PromptId} prompt={first} waiting={rest.length} /> : null;
}
