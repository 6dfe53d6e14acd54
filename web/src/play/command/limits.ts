// How large an order this world takes.
import { call } from "../../net/http";

/** An id in a list, with its quotes and its comma. */
const ID_BYTES = 39;
/** All of an order but its ids is less than this. */
const REST_BYTES = 8192;

export interface OrderLimits {
  walkers: number;
  places: number;
  waitSeconds: number;
}

/** Until the world's limits are known, it is left to refuse what is over them. */
export const UNKNOWN_LIMITS: OrderLimits = { walkers: Infinity, places: Infinity, waitSeconds: Infinity };

export async function fetchOrderLimits(): Promise<OrderLimits> {
  const { settings, limits } = await call<Record<"settings" | "limits", { name: string; value: unknown }[]>>("/schema.json");
  const figure = (wanted: string) => Number([...settings, ...limits].find(({ name }) => name === wanted)?.value ?? Infinity);
  // A message that is too long is not refused: it costs the connection.
  const bytes = figure("Transport.MaxMessageBytes");
  const fitting = Math.floor(Math.max(bytes - REST_BYTES, bytes / 2) / ID_BYTES);
  return {
    walkers: Math.min(figure("Limits.MaxGroupSize"), fitting),
    places: figure("MaxStops"),
    waitSeconds: figure("MaxRoutineWaitSeconds"),
  };
}
