// A stranger gets in a newcomer's way, and onto her land.

import { Program } from "./program";
import { DESKTOP, outing, type Visitor } from "./visitor";

const BLOCK = { Id: "box", Position: { X: 0, Y: 3, Z: 0 }, Scale: { X: 32, Y: 6, Z: 1 } };

outing("a stranger", ["World.Speed=Fast"], ({ server, step, visit }) => {
  let ada: Visitor;
  let bob: Program;

  step("walls in the common, and a newcomer jumps out", async () => {
    bob = await Program.join(server, "bob");
    const BlueprintId = await bob.design({ Name: "Rampart", Parts: [BLOCK] });
    for (const along of [-64, -32, 0, 32, 64])
      for (const side of [-66, 66]) {
        await bob.must({ action: "spawn_blueprint", BlueprintId, At: { X: along, Z: side } });
        await bob.must({ action: "spawn_blueprint", BlueprintId, At: { X: side, Z: along }, Yaw: 90 });
      }
    ada = await visit(DESKTOP, "/#zoom=70&tilt=70&turn=0");
    await ada.join("ada");
    // Wherever on the common she has arrived, this is within a plot that no wall touches.
    await ada.page.locator(".minimap").click({ position: { x: 71, y: 133 } });
    await ada.isTold("Rampart is in the way.");
    await ada.press("Jump past it");
    await ada.passes(97);
  });

  step("walks a block onto her claim, which she clears", async () => {
    await ada.open("Land");
    await ada.press("Nearest free plot");
    await ada.press("Claim 1 plot");
    await ada.sees(".whereabouts", "Your land");
    const { x, z } = await ada.place();
    const Components = { movement: { SpeedMetersPerSecond: 12 } };
    const BlueprintId = await bob.design({ Name: "Nuisance", Parts: [BLOCK], Components });
    const block = await bob.must({ action: "spawn_blueprint", BlueprintId, At: { X: x, Z: z + 64 } });
    await bob.must({ action: "move_entity", Entity: block.Entity?.Id, Target: { X: x, Z: z } });
    await bob.untilAtRest(block.Entity?.Id);
    await ada.inspect("Nuisance");
    await ada.press("Return");
    await ada.isTold("Nuisance is off your land.");
    await bob.hears(/^ada moved your "Nuisance" off their land/);
  });
});
