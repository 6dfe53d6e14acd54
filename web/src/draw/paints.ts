// The materials of things.
import { type Material, MeshDepthMaterial, MeshPhongMaterial, type MeshPhongMaterialParameters } from "three";
import type { Coat } from "../model/mesher";
import type { Air } from "./air";
import { THING_COLOUR, THING_PLACE, THING_VERTEX } from "./shaders";
import { surfaceTexture } from "./surfaces";

export class Paints {
  /** Casts the shadow of a thing as it is drawn, limbs and all. */
  readonly shadow: Material;
  private readonly inUse = new Map<string, { material: MeshPhongMaterial; users: number }>();

  /** `changed` is called when a surface has loaded. */
  constructor(
    private readonly air: Air,
    private readonly changed: () => void,
  ) {
    this.shadow = air.splice(new MeshDepthMaterial(), "shadow", { common: THING_VERTEX, begin_vertex: THING_PLACE }, {});
  }

  make(parameters: MeshPhongMaterialParameters): MeshPhongMaterial {
    return this.air.splice(
      new MeshPhongMaterial({ vertexColors: true, specular: 0x777777, shininess: 36, ...parameters }),
      "thing",
      {
        common: THING_VERTEX,
        color_vertex: "$&\nvColor.rgb = dyed(vColor.rgb);",
        beginnormal_vertex: "vec3 objectNormal = swung(normal, 0.0);",
        begin_vertex: THING_PLACE,
      },
      {
        common: "uniform vec4 cutaway;\nvarying vec4 vFinish;\nvarying float vSpared;",
        color_fragment: `$&\n${THING_COLOUR}`,
        specularmap_fragment: "float specularStrength = vFinish.y;",
        emissivemap_fragment:
          "totalEmissiveRadiance += diffuseColor.rgb * vFinish.x;\ndiffuseColor.rgb *= 1.0 - 0.6 * vFinish.x;",
      },
    );
  }

  /** Returns the material for a coat, which must be handed back. */
  take(coat: Coat): Material {
    const { translucent, svg } = coat;
    const entry = this.inUse.get(keyOf(coat)) ?? {
      material: this.make({
        transparent: translucent,
        depthWrite: !translucent,
        map: svg ? surfaceTexture(svg, this.changed) : null,
      }),
      users: 0,
    };
    this.inUse.set(keyOf(coat), entry);
    entry.users++;
    return entry.material;
  }

  handBack(coat: Coat): void {
    const entry = this.inUse.get(keyOf(coat));
    // The plain ones are kept, or their shaders would be compiled again.
    if (!entry || --entry.users > 0 || !coat.svg) return;
    entry.material.map?.dispose();
    entry.material.dispose();
    this.inUse.delete(keyOf(coat));
  }
}

const keyOf = ({ translucent, svg = "" }: Coat) => `${translucent}${svg}`;
