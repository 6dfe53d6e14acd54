// What the inspector says of the order or the routine that a walker follows.
import { useEffect } from "preact/hooks";
import type { Order, RoutinePlace } from "../../protocol/actions";
import type { Movement } from "../../protocol/entities";
import { useGame } from "../hooks";
import { counted } from "../parts";

const spot = ({ X, Z }: RoutinePlace) => `${Math.round(X)}, ${Math.round(Z)}`;

function summary({ Places, Routine, Random, Members = 0, Arrived = 0, Blocked = 0 }: Order): string {
  const what = Routine
    ? `It follows a routine of ${counted(Places.length, "place")}, ${Random ? "at random" : "in order"}`
    : `It follows an order to go to ${Places.map(spot).join()}`;
  const ended = [Arrived > 0 && !Routine && ` ${Arrived} arrived.`, Blocked > 0 && ` ${Blocked} could not get there.`];
  return `${what}${Members > 1 ? `, with ${counted(Members - 1, "other")}` : ""}.${ended.filter(Boolean).join("")}`;
}

/** `told` is absent for one who may not see the order, and may be of an earlier one. */
export function FollowedOrder({ movement, told }: { movement: Movement; told?: Order }) {
  const { inspected } = useGame().command;
  const order = told?.Id === movement.Order ? told : undefined;
  useEffect(() => {
    inspected.value = order;
    return () => {
      inspected.value = undefined;
    };
  }, [order]);
  if (!order) return <p>It follows an order or a routine.</p>;
  return (
    <section class="inset order" aria-label="Its order">
      <p>{summary(order)}</p>
      {order.Routine && (
        <ol>
          {order.Places.map((place, i) => (
            <li key={i} aria-current={i === (movement.Stop ?? 0) ? "step" : undefined}>
              {spot(place)} {place.WaitSeconds ? <small>waits {place.WaitSeconds} s</small> : null}
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
