// How components reach the game, and keep up with it.
import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";
import { sentenceOf } from "../net/http";
import type { Game } from "../play/game";
import type { Thing } from "../world/thing";

export const GameContext = createContext<Game>(undefined as never);

export const useGame = (): Game => useContext(GameContext);

/** Returns a count, and a function that adds one to it and so renders the component again. */
export function useCounter(): [number, () => void] {
  return useReducer<number, void>((count) => count + 1, 0);
}

/** Renders the component again every so often, for what changes with time alone. Returns how often it has. */
export function useBeat(everyMs: number): number {
  const [beats, beat] = useCounter();
  useEffect(() => {
    const timer = setInterval(beat, everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return beats;
}

/** Returns a thing while it is in view, and renders the component again whenever it changes. */
export function useThing(id = ""): Thing | undefined {
  const { view } = useGame();
  const [, changed] = useCounter();
  useEffect(() => {
    changed(); // it may have come between the render and this
    return view.watch(id, changed);
  }, [view, id]);
  return view.things.get(id);
}

/**
 * Loads something whenever `key` changes, and after a reconnection. The last value stays until the next has come, which
 * a load that a lost connection cut short has not.
 */
export function useLoaded<T>(key: string, load: () => Promise<T | undefined>, delayMs = 0): T | undefined {
  const { connection } = useGame().session;
  const live = connection.live.value;
  const [value, setValue] = useState<T>();
  useEffect(() => {
    if (!live) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const loaded = await load();
      if (wanted && connection.live.peek()) setValue(loaded);
    }, delayMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, live]);
  return value;
}

/** Returns a function that runs a task, and shows what it throws as a refusal. */
export function useAttempt(): <T>(task: Promise<T>) => Promise<T | undefined> {
  const { notices } = useGame();
  return (task) => task.catch((thrown) => void notices.refuse(sentenceOf(thrown)));
}

/** Listens for keys pressed anywhere on the page. The listener is the first render's. */
export function useKeys(listener: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

/** Moves the world up out of the way of an element at the foot of the page, if at its width it hides the player's body. */
export function useCover(element: { current: HTMLElement | null }, hides: (width: number) => boolean = () => true): void {
  const { covers } = useGame();
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(() => {
      const { width = 0, top = 0 } = element.current?.getBoundingClientRect() ?? {};
      covers.set(element, hides(width) ? innerHeight - top : 0);
    });
    if (element.current) resizes.observe(element.current);
    return () => {
      resizes.disconnect();
      covers.delete(element);
    };
  }, []);
}
