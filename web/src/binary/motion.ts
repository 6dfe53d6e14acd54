// Places and walkers' motions in binary frames. All is in millimetres until it is handed out.
// As in JSON, a yaw or a moment of 0 is left out.
import type { BlockReason, Components, Motion, Vec3 } from "../protocol/entities";
import { Field, type Reader } from "./reader";
import { stringOf, type Templates } from "./texts";

const ROUGH_MILLIMETERS = 250;

function readOffset(reader: Reader, field: Field): Vec3 {
  const X = reader.signed(field);
  const Z = reader.signed(field);
  return { X, Y: reader.signed(Field.height), Z };
}

const readYaw = (reader: Reader) => (reader.flag() ? reader.signed(Field.yaw) : reader.signed(Field.yaw) / 1000);

const headingOf = ({ X, Z }: Vec3) => Math.floor((Math.atan2(X, Z) * 180) / Math.PI + 0.5);

const plus = (a: Vec3, b: Vec3): Vec3 => ({ X: a.X + b.X, Y: a.Y + b.Y, Z: a.Z + b.Z });

const inMeters = ({ X, Y, Z }: Vec3): Vec3 => ({ X: X / 1000, Y: Y / 1000, Z: Z / 1000 });

export function readTransform(reader: Reader, origin: Vec3): Components["transform"] {
  return { Position: inMeters(plus(origin, readOffset(reader, Field.place))), Yaw: readYaw(reader) || undefined };
}

export function readMotion(reader: Reader, templates: Templates, Id: string, origin: Vec3, ticks: number): Motion {
  const Since = ticks - reader.number(Field.age) || undefined;
  const Order = templates.readOrder(reader);
  return reader.flag() ? readRough(reader, Id, origin, Since, Order) : readExact(reader, Id, origin, Since, Order);
}

function readRough(reader: Reader, Id: string, origin: Vec3, Since?: number, Order?: string): Motion {
  const X = origin.X + ROUGH_MILLIMETERS * reader.signed(Field.roughPlace);
  const Z = origin.Z + ROUGH_MILLIMETERS * reader.signed(Field.roughPlace);
  const from = { X, Y: origin.Y + ROUGH_MILLIMETERS * reader.signed(Field.roughHeight), Z };
  const leg = {
    X: ROUGH_MILLIMETERS * reader.signed(Field.roughReach),
    Y: 0,
    Z: ROUGH_MILLIMETERS * reader.signed(Field.roughReach),
  };
  return { Id, Position: inMeters(from), Yaw: headingOf(leg) || undefined, Since, Target: inMeters(plus(from, leg)), Order };
}

function readExact(reader: Reader, Id: string, origin: Vec3, Since?: number, Order?: string): Motion {
  const from = plus(origin, readOffset(reader, Field.place));
  const stop = Order !== undefined && reader.flag() ? reader.number(Field.stop) + 1 : 0;
  const goal = reader.flag() ? readOffset(reader, Field.reach) : undefined;
  const leg = reader.flag() ? readLeg(reader, goal) : undefined;
  const yaw = leg && reader.flag() ? headingOf(leg) : readYaw(reader);
  const motion: Motion = {
    Id,
    Position: inMeters(from),
    Yaw: yaw || undefined,
    Since,
    Target: leg && inMeters(plus(from, leg)),
    Order,
  };
  if (stop) motion.Stop = stop;
  if (goal) motion.Goal = inMeters(plus(from, goal));
  if (!reader.flag()) return motion;
  if (reader.flag()) motion.Routed = true;
  if (reader.flag()) motion.Flying = true;
  if (reader.flag()) motion.Home = inMeters(plus(from, readOffset(reader, Field.reach)));
  if (reader.flag())
    motion.Blocked = { Reason: stringOf(reader.text()) as BlockReason, Entity: reader.flag() ? readGuid(reader) : undefined };
  return motion;
}

function readLeg(reader: Reader, goal: Vec3 | undefined): Vec3 {
  if (!goal) return readOffset(reader, Field.reach);
  if (reader.flag()) return goal;
  const alongX = Math.abs(goal.X) > Math.abs(goal.Z);
  const greater = alongX ? goal.X : goal.Z;
  const lesser = alongX ? goal.Z : goal.X;
  const along = reader.signed(Field.reach);
  const across = reader.signed(Field.miss) + (greater === 0 ? 0 : Math.floor((along * lesser) / greater));
  return { X: alongX ? along : across, Y: reader.signed(Field.height), Z: alongX ? across : along };
}

function readGuid(reader: Reader): string {
  const digits = Array.from(reader.bytes(16), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
