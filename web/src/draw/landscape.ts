// The ground, the sea and the sky: one draw call each.
import {
  BackSide,
  Box3,
  BoxGeometry,
  type BufferGeometry,
  type Frustum,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  MeshPhongMaterial,
  PlaneGeometry,
  ShaderMaterial,
  type Vector3,
} from "three";
import type { Ground } from "../world/ground";
import { SQUARES } from "../world/patch";
import type { Air } from "./air";
import { upload } from "./batches";
import { PLOTS, SKY_FRAGMENT, SKY_VERTEX, TERRAIN_COLOUR, TERRAIN_NORMAL, WATER_COLOUR } from "./shaders";
import { SUNWARD } from "./stage";

/** The chunks in the widest view that a world can be set to, with those that it is about to lose. */
const MAX_CHUNKS = 35 * 35;

/** A level chunk, measured in squares. The quarter turn lays each diagonal as the server does, from the low corner. */
const chunkGrid = (cuts: number) =>
  new PlaneGeometry(SQUARES, SQUARES, cuts, cuts)
    .rotateX(-Math.PI / 2)
    .rotateY(Math.PI / 2)
    .translate(SQUARES / 2, 0, SQUARES / 2);

function tiles(grid: BufferGeometry, material: Material): InstancedMesh {
  return Object.assign(new InstancedMesh(grid, material, MAX_CHUNKS), { frustumCulled: false, receiveShadow: true });
}

function land(air: Air): InstancedMesh {
  const vertex = {
    common: "varying vec3 vGround;",
    beginnormal_vertex: TERRAIN_NORMAL,
    begin_vertex: "vec3 transformed = vec3(position.x * squareMeters, sampled.a, position.z * squareMeters);",
  };
  const fragment = { common: `varying vec3 vGround;\n${PLOTS}`, color_fragment: TERRAIN_COLOUR };
  return tiles(chunkGrid(SQUARES), air.splice(new MeshLambertMaterial(), "land", vertex, fragment));
}

function sea(air: Air): InstancedMesh {
  const vertex = { begin_vertex: "vec3 transformed = position * squareMeters;" };
  const fragment = {
    common: PLOTS,
    color_fragment: WATER_COLOUR,
    normal_fragment_maps: "normal = normalize(normal + mat3(viewMatrix) * vec3(ripple.x, 0, ripple.y) * 0.3);",
  };
  const material = new MeshPhongMaterial({ transparent: true, specular: 0x666666, shininess: 220 });
  return Object.assign(tiles(chunkGrid(1), air.splice(material, "sea", vertex, fragment)), { renderOrder: -1 });
}

function sky(air: Air): Mesh {
  const uniforms = { ...air.uniforms, sunward: { value: SUNWARD } };
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: SKY_VERTEX,
    fragmentShader: SKY_FRAGMENT,
    side: BackSide,
    depthWrite: false,
  });
  // Drawn last of all that is opaque, it shades only what nothing covers.
  return Object.assign(new Mesh(new BoxGeometry(99, 99, 99), material), { frustumCulled: false, renderOrder: 1 });
}

export class Landscape extends Group {
  private readonly land: InstancedMesh;
  private readonly sea: InstancedMesh;

  constructor(air: Air) {
    super();
    [this.land, this.sea] = [land(air), sea(air)];
    this.add(this.land, this.sea, sky(air));
  }

  update(ground: Ground, origin: Vector3, frustum: Frustum): void {
    const [corner, box, side] = [new Matrix4(), new Box3(), ground.chunkMeters];
    this.land.count = this.sea.count = 0;
    for (const { chunk, lowest, highest } of ground.patches.values()) {
      box.min.set(chunk.X * side - origin.x, lowest, chunk.Z * side - origin.z);
      box.max.set(box.min.x + side, Math.max(highest, 0), box.min.z + side);
      if (!frustum.intersectsBox(box)) continue;
      corner.setPosition(box.min.x, 0, box.min.z);
      this.land.setMatrixAt(this.land.count++, corner);
      if (lowest < 0) this.sea.setMatrixAt(this.sea.count++, corner);
    }
    for (const { instanceMatrix, count } of [this.land, this.sea]) if (count > 0) upload(instanceMatrix, count);
  }
}
