// What all the materials of one stage share, and how it gets into three's shaders.
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  type Material,
  MathUtils,
  RedFormat,
  RepeatWrapping,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import { AIR, RELIEF } from "./shaders";

const NOISE_TEXELS = 64;

function noiseTexture(): DataTexture {
  const texels = Uint8Array.from({ length: NOISE_TEXELS ** 2 }, (_, i) => 255 * MathUtils.seededRandom(i === 0 ? 1 : undefined));
  const texture = new DataTexture(texels, NOISE_TEXELS, NOISE_TEXELS, RedFormat);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

/** Code to put in place of three's chunks, by their names. `common` is added to, and `$&` stands for a chunk itself. */
type Splices = Record<string, string>;

export class Air {
  readonly uniforms = {
    focus: { value: new Vector3() },
    hazeMeters: { value: new Vector2(1e6, 2e6) },
    hazeColour: { value: new Vector3(0.8, 0.88, 0.93) },
    seconds: { value: 0 },
    noise: { value: noiseTexture() },
    /** The point that must stay in sight, and the radius of the hole that is cut to keep it so. */
    cutaway: { value: new Vector4(0, 0, 0, 0) },
    relief: { value: null as Texture | null },
    reliefOffset: { value: new Vector2() },
    squareMeters: { value: 2 },
    plots: { value: null as Texture | null },
    surveying: { value: 0 },
  };

  /** Gives a material the haze, the relief and `vPlace`, its fragment's position, besides some code of its own. */
  splice<M extends Material>(material: M, name: string, vertex: Splices, fragment: Splices): M {
    const spliced = (source: string, { common = "", ...rest }: Splices) =>
      Object.entries({ common: `$&\nvarying vec3 vPlace;\n${AIR}\n${RELIEF}\n${common}`, ...rest }).reduce(
        (code, [chunk, replacement]) => code.replace(`#include <${chunk}>`, replacement),
        source,
      );
    material.customProgramCacheKey = () => name;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = spliced(shader.vertexShader, {
        fog_vertex: "vPlace = (instanceMatrix * vec4(transformed, 1)).xyz;",
        ...vertex,
      });
      shader.fragmentShader = spliced(shader.fragmentShader, {
        fog_fragment: "gl_FragColor.rgb = hazed(gl_FragColor.rgb, vPlace);",
        ...fragment,
      });
    };
    return material;
  }
}
