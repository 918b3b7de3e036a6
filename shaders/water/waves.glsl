// The normals and foam of the water's surface.
#include "common/clipmap.glsl"

uniform sampler2DArray u_flow;

// A texel of the flow map, decoded from `pack_flow` in src/viewer/render/scene/flow.h.
struct Flow {
  vec2 velocity;  // metres a second
  float white;    // white water, from 0 when calm to 1 in a waterfall
};

struct Waves {
  vec2 tilt;  // the normal's x and z, where its y is 1
  float foam;  // 0 to 1
};

Flow flow_at(ClipmapCoord coord) {
  const float FASTEST = 4.0;
  vec4 texel = textureLod(u_flow, coord.uv, 0.0);
  return Flow((texel.xy * 255.0 - 128.0) / 127.5 * FASTEST, texel.z);
}

// Noise advected by the current and stretched into streaks. Two copies are cross-faded, since each
// distorts more the longer it drifts (flow mapping, Vlachos 2010).
vec4 carried_noise(vec2 place, vec2 velocity, float period, float footprint) {
  const float CYCLE = 2.0;  // seconds
  float phase = fract(frame.time / CYCLE + 0.3 * noise(place, 256.0, 8.0).z);
  vec4 sum = vec4(0.0);
  for (int copy = 0; copy < 2; ++copy) {
    float age = fract(phase + 0.5 * float(copy));
    vec2 drifted = place - velocity * CYCLE * (age - 0.5) + 11.0 * float(copy);
    vec2 streak = velocity * period / 220.0;
    vec4 streaked = noise(drifted - streak, period, footprint) + noise(drifted, period, footprint) +
                    noise(drifted + streak, period, footprint);
    sum += streaked * 0.55 * (1.0 - abs(2.0 * age - 1.0));
  }
  return sum;
}

// The tilt of wind waves: ripples in gusty patches, and a swell where the sea is deep.
vec2 wind_waves(vec2 place, float depth, float is_sea, float footprint) {
  vec2 drift = frame.downwind * frame.time;
  vec4 gusts = noise(place - 3.0 * drift, 2048.0, footprint + 8.0);
  vec4 swell = noise((place - 2.0 * drift) * vec2(2.0, 1.0), 512.0, footprint);
  vec4 chop =
      noise((place - 0.9 * drift) * vec2(2.0, 1.0) + 3.0 * swell.xy, 128.0, footprint + 0.3);
  vec4 ripples = noise((place - 0.4 * drift.yx) * vec2(1.0, 2.0) + chop.xy, 32.0, footprint + 0.07);
  float ruffled = (0.04 + frame.wind) * mix(0.55, 1.0, is_sea) *
                  mix(0.2, 1.0, max(ease(-0.1, 0.35, gusts.x + 0.4 * gusts.z), 0.6 * is_sea));
  return ruffled *
         (0.22 * swell.zw * ease(0.0, 5.0, depth) * is_sea + 0.16 * chop.zw + 0.14 * ripples.zw);
}

// The foam near a shore, from 0 to 1: rolling breakers at the sea, and only a thin rim on a lake.
float shore_foam(vec2 place, float depth, float bed_grade, float is_sea, float footprint) {
  float to_shore = max(depth, 0.0) / max(bed_grade, 0.06);  // metres
  if (to_shore > 16.0) return 0.0;
  vec4 along = noise(place, 256.0, footprint);
  vec4 lace = noise(place + 0.3 * frame.time, 32.0, footprint);
  float crest = fract(to_shore / 6.5 + 0.125 * frame.time + 1.1 * along.x + 0.08 * along.z);
  float breaker = ease(0.0, 0.05, crest) * ease(0.5, 0.05, crest) * ease(15.0, 4.0, to_shore) *
                  ease(-0.35, 0.2, along.y) * ease(2.5, 0.6, footprint) * is_sea;
  float rim = ease(0.5 + 1.3 * is_sea, 0.0, to_shore) * mix(0.35, 0.8, is_sea);
  float amount = max(breaker, rim) * (0.65 + 0.7 * frame.wind);
  return ease(0.0, 0.6, amount + 0.7 * lace.z - 0.2) * ease(0.0, 0.25, amount) *
         mix(0.4, 0.9, is_sea);
}

Waves waves_at(vec3 position, ClipmapCoord coord, float depth, float footprint) {
  Flow flow = flow_at(coord);
  float running = ease(0.05, 0.35, length(flow.velocity));
  float is_sea = ease(0.3, 0.05, position.y - frame.sea_level) * (1.0 - running);
  vec3 bed_normal = lighting_at(coord, 0.0).normal;
  Waves waves = Waves(
      wind_waves(position.xz, depth, is_sea, footprint) * (1.0 - 0.6 * running),
      shore_foam(position.xz, depth, length(bed_normal.xz) / bed_normal.y, is_sea, footprint) *
          (1.0 - running));
  if (running == 0.0) return waves;
  vec4 current = carried_noise(position.xz, flow.velocity, 32.0, footprint + 0.04);
  waves.tilt += running * current.zw * (0.09 + 0.3 * flow.white);
  // A steep stream falls in steps, with a dark pool between each and the next.
  float fall = ease(0.55, 0.15, abs(fract(position.y / 2.2 + 0.25 * current.x) - 0.5) * 2.0);
  float white = flow.white * mix(0.55 + 0.7 * fall, 1.0,
                                 max(ease(0.5, 2.0, footprint), flow.white * flow.white));
  if (white == 0.0) return waves;
  vec4 spray = carried_noise(position.xz, 2.5 * flow.velocity, 16.0, footprint);
  float churn = 0.3 * current.z + 0.25 * current.y + 0.75 * spray.z;
  float froth = ease(0.2, 1.35, min(white, 0.9) + churn * ease(0.0, 0.3, white));
  waves.foam = max(waves.foam, froth * ease(-0.02, 0.14, depth + 0.1 * spray.w));
  waves.tilt += white * 0.5 * spray.zw;
  return waves;
}
