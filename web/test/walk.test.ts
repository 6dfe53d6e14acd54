// How walkers are drawn when the server's word is late, rough, repeated or not yet come. These need no browser.
import assert from "node:assert/strict";
import { it } from "node:test";
import type { Components } from "../src/protocol/entities";
import { Clock } from "../src/world/clock";
import { Foresight, type Order } from "../src/world/foresight";
import { CATCH_UP, Walk } from "../src/world/walk";
import { seeded } from "./seeded";

type Point = [x: number, z: number];

const SPEED = 4;
const FRAMES_PER_TICK = 3;
const STRIDE = SPEED / 20 / FRAMES_PER_TICK;
const SLACK = 0.002;
/** It rises gently along X. */
const HILL = { surfaceAt: (x: number) => x / 4 };

const place = ([X, Z]: Point) => ({ X, Y: X / 4, Z });

function leg(Since: number, from: Point, to?: Point, more = {}): Components {
  const Yaw = to ? (Math.atan2(to[0] - from[0], to[1] - from[1]) * 180) / Math.PI : 90;
  const movement = { SpeedMetersPerSecond: SPEED, Since, Target: to && place(to), ...more };
  return { transform: { Position: place(from), Yaw }, movement };
}

/** A body that is drawn at 60 frames a second, with things that happen to it at whole ticks. */
class Film {
  readonly walk: Walk;
  readonly foresight = new Foresight();
  readonly frames: { x: number; y: number; z: number }[] = [];
  private readonly events: [number, () => void][] = [];

  constructor(first = leg(0, [0, 0])) {
    this.walk = new Walk(first);
    this.foresight.hear(first, 0);
  }

  tell(ticks: number, has: Components): this {
    this.events.push([ticks, () => [this.walk.follow(has), this.foresight.hear(has, ticks)]]);
    return this;
  }

  /** An order to walk to a place or to stop, which is answered at one moment with another, or with a refusal. */
  order(ticks: number, to: Point | undefined, answeredAt: number, doneAt?: number, held = true): this {
    let order: Order;
    const give = () => {
      order = this.foresight.give(to && { x: to[0], z: to[1], meters: 4, held }, ticks);
    };
    this.events.push([ticks, give], [answeredAt, () => this.foresight.answer(order, doneAt)]);
    return this;
  }

  run(untilTicks: number): this {
    for (let frame = 0; frame <= untilTicks * FRAMES_PER_TICK; frame++) {
      const ticks = frame / FRAMES_PER_TICK;
      for (const [at, happen] of this.events) if (at === ticks) happen();
      this.walk.advance(ticks, 50 * ticks, HILL, this.foresight.guess(ticks));
      this.frames.push({ x: this.walk.x, y: this.walk.y, z: this.walk.z });
    }
    return this;
  }

  xAt(ticks: number): number {
    return this.frames[ticks * FRAMES_PER_TICK]?.x ?? Number.NaN;
  }

  get steps(): Point[] {
    return this.frames.slice(1).map(({ x, z }, i) => [x - (this.frames[i]?.x ?? 0), z - (this.frames[i]?.z ?? 0)]);
  }

  get longestStep(): number {
    return Math.max(...this.steps.map((step) => Math.hypot(...step)));
  }

  get longestStepBack(): number {
    return Math.max(...this.steps.map(([x]) => -x));
  }

  endsSmoothlyAt(end: Point): this {
    assert.ok(this.longestStep <= (1 + CATCH_UP) * STRIDE + SLACK, `a step of ${this.longestStep / STRIDE} strides`);
    const { X, Y, Z } = place(end);
    assert.deepEqual([this.frames.at(-1), this.walk.pace], [{ x: X, y: Y, z: Z }, 0]);
    return this;
  }
}

for (const lateTicks of [0, 14, 100]) {
  it(`legs that are rough and up to ${lateTicks} ticks late are walked smoothly, on the ground, to the exact place`, () => {
    const rough = ([x, z]: Point): Point => [Math.round(4 * x) / 4, Math.round(4 * z) / 4];
    for (let seed = 1; seed <= 30; seed++) {
      const random = seeded(seed);
      const film = new Film();
      let [at, since, toldAt]: [Point, number, number] = [[0, 0], 5, 0];
      for (let legs = 0; legs < 8; legs++) {
        const to: Point = [at[0] + 20 * random() - 10, at[1] + 20 * random() - 10];
        toldAt = Math.max(toldAt, since + Math.floor(random() * lateTicks));
        film.tell(toldAt, leg(since, rough(at), rough(to)));
        if (random() < 0.5) film.tell(++toldAt, leg(since, at, to));
        since += 2 + Math.ceil((20 * Math.hypot(to[0] - at[0], to[1] - at[1])) / SPEED);
        at = to;
      }
      film.tell(Math.max(toldAt, since + lateTicks), leg(since, at));
      film.run(since + 2 * lateTicks + 200).endsSmoothlyAt(at);
      assert.ok(film.frames.every(({ x, y }) => Math.abs(y - x / 4) < 0.2));
    }
  });
}

it("a late leg is played from where the walker is, and the time is made up", () => {
  const film = new Film().tell(24, leg(10, [0, 0], [30, 0])).run(100);
  assert.ok(film.xAt(24) < 2 * STRIDE && film.xAt(30) > 1);
  assert.equal(film.xAt(100), 18);
});

it("a leg that is told again changes nothing, before its moment or after", () => {
  const begun = () => new Film(leg(0, [0, 0], [0, 9])).tell(7, leg(10, [0, 2], [9, 2]));
  const again = begun()
    .tell(8, leg(10, [0, 2], [9, 2]))
    .tell(20, leg(10, [0, 2], [9, 2]));
  const once = begun().run(60).frames;
  for (const [i, { x, y, z }] of again.run(60).frames.entries())
    assert.ok(Math.hypot(x - (once[i]?.x ?? 0), y - (once[i]?.y ?? 0), z - (once[i]?.z ?? 0)) < 1e-9, `frame ${i}`);
});

it("a thing that is put elsewhere jumps, however long it had stood and however late that is told", () => {
  assert.equal(new Film().tell(500, leg(500, [8, 0])).run(500).walk.x, 8);
  assert.equal(new Film().tell(514, leg(500, [20, 0])).run(514).walk.x, 20);
  assert.equal(new Film().tell(20, leg(10, [20, 0], [20, 9])).run(20).walk.x, 20);
  assert.ok(new Film().tell(500, leg(500, [4, 0])).run(506).walk.x > 3.7);
});

it("the body sets off and stops at once, and never steps back, whichever of an answer and its leg comes first", () => {
  for (const answerTicks of [3, 6, 15]) {
    for (const stopTicks of [5, 6, 7]) {
      const end: Point = [(SPEED * (40 + stopTicks - 16)) / 20, 0];
      const film = new Film().order(10, [12, 0], 10 + answerTicks, 16).tell(15, leg(16, [0, 0], [12, 0]));
      film.order(40, undefined, 40 + answerTicks, 40 + stopTicks).tell(45, leg(40 + stopTicks, end));
      film.run(120).endsSmoothlyAt(end);
      assert.ok(film.xAt(11) > 2.9 * STRIDE && film.xAt(44) - film.xAt(40) < 0.05 + SLACK);
      assert.ok(film.longestStepBack < SLACK, `${answerTicks} and ${stopTicks}: ${film.longestStepBack}`);
    }
  }
});

it("a tap whose legs both come before its answers is walked once, and what it overshot is not seen as a step", () => {
  const film = new Film().order(10, [12, 0], 30, 16).order(14, undefined, 30, 19);
  film.tell(15, leg(16, [0, 0], [12, 0])).tell(18, leg(19, [0.6, 0]));
  film.run(100).endsSmoothlyAt([0.6, 0]);
  assert.ok(Math.max(...film.frames.map(({ x }) => x)) < 0.81 && film.longestStepBack < STRIDE / 10);
});

it("a body that is refused, stopped short or routed another way ends where the server has it", () => {
  const sent = (doneAt?: number) => new Film().order(10, [12, 0], 15, doneAt, false);
  assert.ok(sent().run(80).endsSmoothlyAt([0, 0]).xAt(14) > 0.7);
  const stopped = sent(16).tell(15, leg(16, [0, 0], [2, 0]));
  stopped.tell(25, leg(26, [2, 0], undefined, { Blocked: { Reason: "Solid" } }));
  assert.ok(stopped.run(80).endsSmoothlyAt([2, 0]).longestStepBack < SLACK);
  const routed = sent(16).tell(15, leg(16, [0, 0], undefined, { Goal: place([12, 0]) }));
  routed.tell(17, leg(17, [0, 0], [0, 5])).tell(41, leg(42, [0, 5], [12, 0]));
  routed.tell(106, leg(107, [12, 0]));
  routed.run(140).endsSmoothlyAt([12, 0]);
});

it("an unanswered order takes the body a second's walk and no further, and a rider nowhere", () => {
  assert.equal(new Film().order(10, [12, 0], 999).run(100).walk.x, 4);
  const riding = new Film().tell(5, leg(5, [0, 0], [0, 8], { Flying: true })).order(10, [12, 0], 999);
  assert.deepEqual(riding.run(25).frames.at(-1), { x: 0, y: 0, z: 4 });
});

it("a body that is put elsewhere while it is guessed at jumps there", () => {
  const film = new Film().order(10, [12, 0], 999).tell(14, leg(15, [40, 0]));
  assert.deepEqual([film.run(30).xAt(15), film.xAt(30)], [40, 40]);
});

it("the clock takes a moment that is told many times as one reading", () => {
  const [once, often] = [1, 30].map((times) => {
    const clock = new Clock();
    clock.set(100, 1, 0);
    for (let i = 0; i < times; i++) clock.correct(102, 500);
    return clock.at(500);
  });
  assert.deepEqual([once, often], [107.6, 107.6]);
});
