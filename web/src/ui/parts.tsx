// The small pieces that every panel is made of.
import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { sentenceOf } from "../net/http";
import { DOUBLE_PRESS_MS } from "../play/presses";
import { useCover, useGame } from "./hooks";

interface Children {
  children?: ComponentChildren;
}

export const focusWorld = (): void => document.getElementById("world")?.focus();

/** After a click on a bar the keys are the world's again, or Enter would press that button and not open the chat. */
export function releaseKeys({ detail: clicks, target }: MouseEvent): void {
  if (clicks > 0 && target instanceof Element && target.closest("button, [type=range]")) focusWorld();
}

export const byTouch = (): boolean => matchMedia("(pointer: coarse)").matches;

/** It takes the keyboard's focus when it opens, and gives it back when it closes. */
export function Panel({ title, wide, children }: Children & { title: string; wide?: boolean }) {
  const game = useGame();
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.focus();
    return () => opener instanceof HTMLElement && opener.focus();
  }, []);
  useCover(element, (width) => !wide && width > 0.9 * innerWidth);
  return (
    <section ref={element} class={`card panel ${wide ? "wide" : ""}`} aria-label={title} tabIndex={-1}>
      <header>
        <h2>
          <bdi>{title}</bdi>
        </h2>
        <IconButton icon={X} label="Close" onClick={() => game.open(undefined)} />
      </header>
      <div class="contents">{children}</div>
    </section>
  );
}

export function IconButton({
  icon: Icon,
  label,
  repeats,
  ...rest
}: {
  icon: LucideIcon;
  label: string;
  onClick(): void;
  disabled?: boolean;
  /** Each click of a double click counts. */
  repeats?: boolean;
}) {
  return (
    <button type="button" class="icon" data-repeats={repeats} aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

type ButtonProps = Children & { onClick(): unknown; kind?: "primary" | "danger"; disabled?: boolean; pressed?: boolean };

export function Button({ kind, pressed, ...rest }: ButtonProps) {
  return <button type="button" class={kind} aria-pressed={pressed} {...rest} />;
}

/** Whether `shown` has been true for long enough that a press is meant for it, and not left over from the one before. */
export function useSettled(shown = true): boolean {
  const [settled, setSettled] = useState(false);
  useLayoutEffect(() => {
    setSettled(false);
    const timer = shown ? setTimeout(() => setSettled(true), DOUBLE_PRESS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  return shown && settled;
}

/** For what destroys something: the first press only asks. */
export function SureButton({ children, onClick, disabled }: ButtonProps) {
  const [asking, setAsking] = useState(false);
  const waiting = !useSettled(asking) && asking;
  const press = () => {
    if (waiting) return;
    setAsking(!asking);
    if (asking) onClick();
  };
  return (
    <button
      type="button"
      class={asking ? "danger asking" : "danger"}
      disabled={disabled}
      aria-disabled={waiting}
      onClick={press}
      onBlur={() => setAsking(false)}
    >
      {children}
      {asking && "? Press again"}
    </button>
  );
}

/** A form that cannot be sent twice at once, and shows beneath itself what its sending throws. */
export function Form({
  onSubmit,
  children,
  ...rest
}: Children & { onSubmit(data: FormData, form: HTMLFormElement): unknown; class?: string; "aria-label"?: string }) {
  const busy = useRef(false);
  const [problem, setProblem] = useState("");
  const submit = async (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    if (busy.current) return;
    busy.current = true;
    setProblem("");
    try {
      await onSubmit(new FormData(event.currentTarget, event.submitter), event.currentTarget);
    } catch (thrown) {
      setProblem(sentenceOf(thrown));
    }
    busy.current = false;
  };
  return (
    <form onSubmit={submit} {...rest}>
      {children}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

export const textIn = (data: FormData, name: string): string => String(data.get(name) ?? "");

export function Labelled({ label, children }: Children & { label: string }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Choice<T extends string>({
  label,
  value,
  options,
  onChange,
}: {
  label: string;
  value: T;
  options: Record<T, string> | readonly T[];
  onChange(value: NoInfer<T>): void;
}) {
  const entries: [string, string][] = Array.isArray(options)
    ? options.map((option) => [option, option])
    : Object.entries(options);
  return (
    <Labelled label={label}>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {entries.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

export function Check({
  label,
  title,
  checked,
  onChange,
}: {
  label: string;
  title?: string;
  checked?: boolean;
  onChange(checked: boolean): void;
}) {
  return (
    <label class="check" title={title}>
      <input type="checkbox" checked={checked ?? false} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Tabs<T extends string>({
  tabs,
  chosen,
  onChoose,
}: {
  tabs: readonly T[];
  chosen: T;
  onChoose(tab: NoInfer<T>): void;
}) {
  return (
    <div class="tabs">
      {tabs.map((tab) => (
        <Button key={tab} pressed={tab === chosen} onClick={() => onChoose(tab)}>
          {tab}
        </Button>
      ))}
    </div>
  );
}

/** Keeps the last line in sight, unless the reader has scrolled back. */
export function Log({ label, children }: Children & { label: string }) {
  const element = useRef<HTMLDivElement>(null);
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = element.current ?? {};
  const following = scrollHeight - scrollTop - clientHeight < 24;
  useLayoutEffect(() => {
    if (following) element.current?.scrollTo(0, element.current.scrollHeight);
  });
  return (
    <div ref={element} class="log" role="log" aria-label={label}>
      {children}
    </div>
  );
}

export function Thumbnail({ designId }: { designId: string }) {
  return (
    <img class="thumbnail" src={`/designs/${designId}/isometric.png?size=thumb`} alt="" width={190} height={190} loading="lazy" />
  );
}

export const grouped = (figure: number): string => figure.toLocaleString("en", { maximumFractionDigits: 1 });

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
