// The way out for a player who is shut in: a jump to the first free ground beyond what stopped them.
import type { Vector3 } from "three";
import type { View } from "../world/view";
import type { Notices } from "./notices";
import type { Session } from "./session";

/** How far beyond the place that was aimed at each try is. The last ones clear several plots. */
const TRIES_METERS = [0, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1024, 2048];

/** A refused try costs the player nothing, so the server is left to judge each place. */
export async function jumpTowards(session: Session, view: View, notices: Notices, from: Vector3, aim: Vector3): Promise<void> {
  const heading = aim.clone().sub(from).setY(0).normalize();
  for (const meters of TRIES_METERS) {
    const { x, z } = aim.clone().addScaledVector(heading, meters);
    const claim = view.claims.on(view.ground.chunkAt(x, z));
    if (claim && claim.Owner !== session.player.peek()?.Owner) continue;
    const action = { action: "return_home", At: { X: x, Z: z } } as const;
    const result = await session.connection.ask(action);
    if (result.Code === "out_of_bounds") break;
    if (result.Code !== "forbidden" && result.Code !== "conflict") return void session.heed(action, result);
  }
  notices.refuse("There is no free ground that way. Try another direction.");
}
