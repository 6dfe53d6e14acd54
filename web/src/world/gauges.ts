// Quantities that the server sends as a value, a rate and a moment.
import { type Components, type Readout, TICKS_PER_SECOND } from "../protocol/entities";

export interface Gauge {
  value: number;
  /** 0 if it has none. */
  max: number;
}

function running(ticks: number, value = 0, max = 0, perSecond = 0, since = 0): Gauge {
  const now = value + (perSecond * Math.max(0, ticks - since)) / TICKS_PER_SECOND;
  return { value: max > 0 ? Math.min(Math.max(now, 0), max) : now, max };
}

/** Returns one of the numbers that the world keeps for a thing, if the thing has it. */
export function gaugeOf(source: Readout["Source"], has: Components, ticks: number): Gauge | undefined {
  const { health, energy_storage: battery, growth, water } = has;
  switch (source) {
    case "Health":
      return health && running(ticks, health.Current, health.Max, health.RegenPerSecond, health.Since);
    case "Energy":
      return battery && running(ticks, battery.Joules, battery.CapacityJoules, battery.NetWatts, battery.Since);
    case "Water":
      return water && running(ticks, water.Litres, water.CapacityLitres, water.LitresPerSecond, water.Since);
    case "Growth":
      return (
        growth &&
        (growth.SecondsToMature ? running(ticks, 0, 1, 1 / growth.SecondsToMature, growth.PlantedAt) : { value: 1, max: 1 })
      );
    default:
      return undefined;
  }
}

export function readingOf(readout: Readout, has: Components, ticks: number): Gauge {
  return gaugeOf(readout.Source, has, ticks) ?? running(ticks, readout.Value, readout.Max, readout.RatePerSecond, readout.Since);
}

export const shareOf = ({ value, max }: Gauge): number => Math.min(Math.max(value / (max || 1), 0), 1);

export const figure = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 }).format;
