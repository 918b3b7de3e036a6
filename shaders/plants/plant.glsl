// The instance data and the wind animation that trees, ground cover and debris share.
#include "common/clipmap.glsl"
#include "sky/clouds.glsl"

// One instance, unpacked from `Placement` in src/viewer/render/scene/plant_data.h.
struct Plant {
  vec3 foot;
  int kind;
  float width_scale;
  float height_scale;
  float rotation;  // turns, from 0 to 1
  float random;    // from 0 to 1
};

Plant unpack_plant(vec4 a, vec4 b) { return Plant(a.xyz, int(a.w), b.x, b.y, b.z, b.w); }

// The axes of an instance that is turned by `rotation` turns about `up`.
mat3 axes_of(float rotation, vec3 up) {
  vec3 east = normalize(cross(up, vec3(sin(TAU * rotation), 0.0, cos(TAU * rotation))));
  return mat3(east, up, cross(east, up));
}

// The wind's displacement of the top of a plant, as a share of its height. Gusts travel over the
// land, and each plant swings at about `pace` radians a second.
vec3 sway(vec3 foot, float random, float pace) {
#if QUALITY == 0
  return vec3(0.0);
#else
  const float GUST_SPEED = 6.0;  // metres a second
  float gust =
      ease(-0.5, 0.6, noise(foot.xz - frame.downwind * frame.time * GUST_SPEED, 256.0, 4.0).x);
  float swing = frame.time * pace * (0.8 + 0.4 * random) + 40.0 * random;
  vec2 push = frame.downwind * (gust + 0.4 * (0.3 + gust) * sin(swing)) +
              vec2(-frame.downwind.y, frame.downwind.x) * 0.2 * sin(0.7 * swing + 1.0);
  return vec3(push.x, 0.0, push.y) * frame.wind;
#endif
}
