// The page: the world on a canvas, and the controls over it.
import { render } from "preact";
import { Scenery } from "./draw/scenery";
import { runFrames } from "./play/frames";
import { Game } from "./play/game";
import { ignoreRepeatedPresses } from "./play/presses";
import { App } from "./ui/app";
import { GameContext } from "./ui/hooks";

/** A watcher starts just short of where a new world has its hamlet. */
const HAMLET_Z = -9;

/** An address may end in a viewpoint, such as #x=40&z=-12&zoom=60&turn=90&tilt=30. */
function takeViewpoint(game: Game, { orbit }: Scenery): void {
  const asked = new URLSearchParams(location.hash.slice(1));
  const number = (name: string, otherwise: number) => {
    const value = Number.parseFloat(asked.get(name) ?? "");
    return Number.isFinite(value) ? value : otherwise;
  };
  const radians = (name: string, otherwise: number) => (number(name, (otherwise * 180) / Math.PI) * Math.PI) / 180;
  game.steering.lookAt(number("x", 0), number("z", HAMLET_Z));
  Object.assign(orbit, {
    meters: number("zoom", orbit.meters),
    yaw: radians("turn", orbit.yaw),
    pitch: radians("tilt", orbit.pitch),
  });
}

function start(canvas: HTMLCanvasElement, labels: HTMLElement, controls: HTMLElement): void {
  const game = new Game();
  let scenery: Scenery;
  try {
    scenery = new Scenery(canvas, game.view, game.quality);
  } catch {
    render(<p class="card alone">Throng needs WebGL 2, which this browser does not offer.</p>, controls);
    return;
  }
  ignoreRepeatedPresses();
  takeViewpoint(game, scenery);
  addEventListener("hashchange", () => takeViewpoint(game, scenery));
  runFrames(game, scenery, labels);
  render(
    <GameContext.Provider value={game}>
      <App scenery={scenery} />
    </GameContext.Provider>,
    controls,
  );
  void game.session.connection.open();
}

const [canvas, labels, controls] = [
  document.querySelector("canvas"),
  document.getElementById("labels"),
  document.getElementById("controls"),
];
if (canvas && labels && controls) start(canvas, labels, controls);
