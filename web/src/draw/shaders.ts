// The GLSL that is spliced into three's own materials.

/** Nothing that moves is ever cut away, nor is anything this near the middle of the player's body, or this far below it. */
export const SPARED_METERS = 0.1;
export const SPARED_BELOW_METERS = 0.45;

/** Shared by all that is drawn. Positions are relative to the stage's origin. */
export const AIR = /* glsl */ `
uniform vec3 focus;
uniform vec2 hazeMeters;
uniform vec3 hazeColour;
uniform float seconds;
uniform sampler2D noise;
float noiseAt(vec2 place, float meters) { return texture(noise, place / (meters * 64.0)).r; }
// The haze closes in round the place that is watched, and not the camera, since that is where the view ends.
vec3 hazed(vec3 colour, vec3 place) {
  return mix(colour, hazeColour, smoothstep(hazeMeters.x, hazeMeters.y, distance(place.xz, focus.xz)));
}`;

/** Reads the terrain from the textures that `Relief` keeps. */
export const RELIEF = /* glsl */ `
uniform highp sampler2D relief;
uniform vec2 reliefOffset;
uniform float squareMeters;
vec2 inSquares(vec2 place) { return place / squareMeters + reliefOffset; }
vec4 reliefAt(vec2 point) { return texelFetch(relief, ivec2(mod(point + 0.5, vec2(textureSize(relief, 0)))), 0); }
float groundAt(vec2 place) {
  vec2 at = inSquares(place), corner = floor(at), d = at - corner;
  float near = reliefAt(corner).a, far = reliefAt(corner + 1.0).a;
  float side = reliefAt(corner + (d.x < d.y ? vec2(0, 1) : vec2(1, 0))).a;
  return near + (side - near) * max(d.x, d.y) + (far - side) * min(d.x, d.y);
}`;

/** Draws the borders of claims. A plot's alpha has a bit for each edge that is one, and 16 if it is to be filled. */
export const PLOTS = /* glsl */ `
uniform sampler2D plots;
uniform float surveying;
vec3 withBorders(vec3 colour, vec2 place) {
  vec2 at = inSquares(place) / 16.0;
  vec4 plot = texelFetch(plots, ivec2(mod(at, vec2(textureSize(plots, 0)))), 0);
  int bits = int(plot.a * 255.0 + 0.5);
  vec4 toEdges = vec4(fract(at), 1.0 - fract(at)) * 16.0 * squareMeters;
  vec4 toBorders = toEdges + 99.0 * vec4(equal(ivec4(1, 2, 4, 8) & bits, ivec4(0)));
  float edge = min(min(toEdges.x, toEdges.y), min(toEdges.z, toEdges.w));
  float border = min(min(toBorders.x, toBorders.y), min(toBorders.z, toBorders.w));
  float pixel = length(fwidth(place)) * 0.6;
  colour = mix(colour, vec3(1), surveying * 0.4 * smoothstep(0.06 + pixel, 0.03, edge));
  float fill = (bits & 16) != 0 ? 0.32 * surveying : 0.0;
  return mix(colour, plot.rgb, max(max(fill, 0.22 * smoothstep(1.6, 0.0, border)), (0.65 + 0.3 * surveying) * smoothstep(0.2 + pixel, 0.18, border)));
}`;

export const THING_VERTEX = /* glsl */ `
attribute vec4 finish;     // glow, shine, dye, height of a course
attribute vec4 upperHinge; // y, z, swing, draped
attribute vec4 lowerHinge; // y, z, swing, bend
attribute vec4 gait;       // phase, pace, turn of hue, whether it is spared from the cutaway
varying vec4 vFinish;
varying float vSpared;
vec2 turned(vec2 v, float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * v; }
// Swings a point, or with a weight of 0 a direction.
vec3 swung(vec3 v, float weight) {
  if (upperHinge.z * gait.y == 0.0) return v;
  float knee = lowerHinge.w + lowerHinge.z * max(0.0, -sign(upperHinge.z) * cos(gait.x));
  v.yz = turned(v.yz - lowerHinge.xy * weight, knee * gait.y) + lowerHinge.xy * weight;
  v.yz = turned(v.yz - upperHinge.xy * weight, upperHinge.z * sin(gait.x) * gait.y) + upperHinge.xy * weight;
  return v;
}
// A dye above 0 turns the hue, and one below 0 lightens or darkens.
vec3 dyed(vec3 colour) {
  if (finish.z < 0.0) return pow(colour, vec3(0.92 + 0.42 * sin(finish.z * gait.z)));
  const vec3 grey = vec3(0.57735), bright = vec3(0.3, 0.6, 0.1);
  float angle = finish.z * gait.z;
  vec3 other = max(mix(grey * dot(grey, colour), colour, cos(angle)) + cross(grey, colour) * sin(angle), 0.0);
  // Cloth is muted, or half of these hues would glare.
  return mix(other, vec3(dot(other + colour, bright) / 2.0), 0.3 * min(finish.z, 1.0));
}`;

export const THING_PLACE = /* glsl */ `
vec3 transformed = swung(position, 1.0);
vSpared = gait.w;
if (upperHinge.w > 0.0) transformed.y += groundAt((instanceMatrix * vec4(transformed, 1)).xz) - instanceMatrix[3].y;
vFinish = vec4(finish.xy, finish.w > 0.0 && abs(normal.y) < 0.95 ? vec2(position.y / finish.w, 1) : vec2(0));`;

export const THING_COLOUR = /* glsl */ `
// What hides the player's body from the camera is cut away, as a screen of dots at the rim.
if (cutaway.w > 0.0 && vSpared == 0.0 && vPlace.y > cutaway.y - ${SPARED_BELOW_METERS}) {
  vec3 sight = cutaway.xyz - cameraPosition, here = vPlace - cameraPosition;
  float along = dot(here, sight) / dot(sight, sight);
  float off = length(here / along - sight) / cutaway.w;
  float dots = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.0058))));
  if ((1.0 - along) * length(sight) > ${SPARED_METERS} && off < 1.0 - 0.12 * dots) discard;
}
float course = fract(vFinish.z), blur = fwidth(vFinish.z);
diffuseColor.rgb *= 1.0 + vFinish.w * smoothstep(0.5, 0.15, blur) * (0.08 - 0.3 * smoothstep(0.7, 1.0, course) * smoothstep(1.0, 1.0 - blur, course));`;

export const TERRAIN_NORMAL = /* glsl */ `
vec2 point = floor(inSquares(instanceMatrix[3].xz) + 0.5) + position.xz;
vec4 sampled = reliefAt(point);
vec3 objectNormal = normalize(vec3(
  reliefAt(point - vec2(1, 0)).a - reliefAt(point + vec2(1, 0)).a,
  2.0 * squareMeters,
  reliefAt(point - vec2(0, 1)).a - reliefAt(point + vec2(0, 1)).a));
vGround = mix(vec3(0.27, 0.24, 0.2), sampled.rgb, smoothstep(0.68, 0.86, objectNormal.y));`;

export const TERRAIN_COLOUR = /* glsl */ `
float drifts = noiseAt(vPlace.xz, 16.0) + 0.5 * noiseAt(vPlace.zx, 4.0) - 0.75;
float grain = noiseAt(vPlace.xz, 0.5) + noiseAt(vPlace.zx, 0.125) - 1.0;
float green = smoothstep(0.0, 0.1, vGround.g - vGround.r);
vec3 ground = vGround * (1.0 + drifts * mix(vec3(0.34, 0.36, 0.3), vec3(0.6, 0.25, 0.1), green) + 0.14 * grain);
// Flowers in the grass, and pebbles elsewhere: at most one to a half-metre cell, in drifts, fading before they shimmer.
vec2 cell = floor(vPlace.xz * 2.0);
float lot = texelFetch(noise, ivec2(cell) & 63, 0).r, pixel = length(fwidth(vPlace.xz));
float off = length(vPlace.xz * 2.0 - cell - 0.2 - 0.6 * fract(lot * vec2(37.3, 91.7))) / 2.0;
float speck = step(fract(lot * 53.1), 0.03 + 0.9 * drifts) * smoothstep(0.04 + pixel / 2.0, 0.035 - pixel / 2.0, off) * smoothstep(0.3, 0.05, pixel);
vec3 petal = lot < 0.5 ? vec3(0.9, 0.9, 0.8) : lot < 0.85 ? vec3(0.95, 0.7, 0.08) : vec3(0.55, 0.35, 0.85);
ground = mix(ground, mix(ground * 0.6, petal, green), speck);
diffuseColor.rgb = withBorders(ground * mix(0.72, 1.0, smoothstep(0.0, 0.3, vPlace.y)), vPlace.xz);`;

export const WATER_COLOUR = /* glsl */ `
float depth = -groundAt(vPlace.xz);
vec2 ripple = vec2(noiseAt(vPlace.xz + seconds * 0.35, 1.0), noiseAt(vPlace.zx - seconds * 0.5, 2.0)) - 0.5;
// Foam keeps to the shore however gently that shelves.
float shelving = clamp(fwidth(depth) / length(fwidth(vPlace.xz)), 0.01, 0.3);
float foam = smoothstep(0.7, 0.2, depth / shelving + 0.6 * ripple.x + 0.2 * sin(seconds));
float glancing = pow(1.0 - normalize(cameraPosition - vPlace).y, 4.0);
vec3 water = mix(vec3(0.05, 0.42, 0.55), vec3(0.02, 0.17, 0.38), smoothstep(0.0, 4.0, depth));
water = mix(water, vec3(0.4, 0.6, 0.8), 0.6 * glancing) * (1.0 + 0.2 * (ripple.x + ripple.y));
diffuseColor = vec4(withBorders(mix(water, vec3(0.9), foam), vPlace.xz), max(0.6 + 0.36 * smoothstep(0.0, 2.5, depth + 2.0 * glancing), 0.8 * foam));`;

/** The floor under a design that is shown alone, ruled in metres. */
export const FLOOR_COLOUR = /* glsl */ `
vec2 blur = fwidth(vPlace.xz), toLines = abs(fract(vPlace.xz + 0.5) - 0.5) / blur;
diffuseColor.rgb *= 1.0 - 0.3 * smoothstep(1.0, 0.0, min(toLines.x, toLines.y)) * smoothstep(0.4, 0.1, length(blur));`;

export const SKY_VERTEX = /* glsl */ `
varying vec3 vWay;
void main() {
  vWay = position;
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1)).xyww;
}`;

/** Its colours are as the screen shows them, so that the horizon is the very colour of the haze. */
export const SKY_FRAGMENT = /* glsl */ `
${AIR}
uniform vec3 sunward;
varying vec3 vWay;
void main() {
  vec3 way = normalize(vWay);
  float up = max(way.y, 0.0), sun = max(dot(way, sunward), 0.0);
  vec3 colour = mix(hazeColour, vec3(0.33, 0.58, 0.9), 1.0 - exp(-4.5 * up));
  vec2 overhead = way.xz / (up + 0.16) + seconds * 0.004;
  float cloud = 0.58 * noiseAt(overhead, 0.6) + 0.28 * noiseAt(overhead.yx, 0.23) + 0.14 * noiseAt(overhead, 0.08);
  colour = mix(colour, vec3(1), 0.85 * smoothstep(0.53, 0.7, cloud) * smoothstep(0.0, 0.14, up));
  gl_FragColor = vec4(colour + vec3(1, 0.9, 0.65) * (0.22 * pow(sun, 24.0) + smoothstep(0.9988, 0.9994, sun)), 1);
}`;
