// Shades water over the scene drawn so far, with refraction, screen-space reflections and foam.
#include "common/pixel.glsl"
#include "common/shadow.glsl"
#include "picture/depth.glsl"
#include "sky/clouds.glsl"
#include "water/water.glsl"
#include "water/waves.glsl"

const vec3 FOAM_COLOUR = vec3(0.8, 0.84, 0.84);

in vec3 v_position;
in vec4 v_haze;
out vec4 o_colour;

bool is_in_picture(vec3 seen) { return seen.z > 0.0 && seen.xy == clamp(seen.xy, 0.0, 1.0); }

// An approximate colour for reflected land that is off screen or hidden.
vec3 unseen_land(vec3 position) {
  ClipmapCoord coord = locate(position.xz);
  vec3 albedo =
      mix(mean_colour(weights_at(coord, 2.0)), vec3(0.03, 0.05, 0.022), cover_at(coord).canopy);
  vec4 light =
      shade(albedo, lighting_at(coord, 2.0).normal, 0.7 * land_light(coord, position.y + 8.0), 1.0);
  return through_haze(light, v_haze).rgb;
}

// Marches a reflected ray in growing steps: against the depth buffer while the ray is on screen,
// and against the height field otherwise. Returns the sky if it hits nothing.
vec3 reflected_light(vec3 from, vec3 ray, float blur) {
  const int STEPS = QUALITY > 1 ? 26 : 16;
  const float GROWTH = QUALITY > 1 ? 1.33 : 1.58;
  float near = 0.0;
  float far = (0.8 + 0.004 * distance(from, frame.eye)) * pow(GROWTH, dither());
  for (int i = 0; i < STEPS && from.y + ray.y * near < frame.relief + 60.0;
       ++i, near = far, far *= GROWTH) {
    vec3 point = from + ray * far;
    vec3 seen = project(point);
    float behind = is_in_picture(seen) ? seen.z - scene_depth(seen.xy) : 1e9;
    if (behind < 0.0) continue;
    if (behind < 1.5 * (far - near) + 1.0) {
      for (int k = 0; k < 4; ++k) {
        vec3 middle = project(from + ray * 0.5 * (near + far));
        bool is_behind = middle.z > scene_depth(middle.xy);
        if (is_behind) seen = middle;
        if (is_behind) far = 0.5 * (near + far); else near = 0.5 * (near + far);
      }
      return textureLod(u_picture, seen.xy, 0.0).rgb;
    }
    if (point.y < surface_at(locate(point.xz))) return unseen_land(point);
  }
  return clouded_sky(ray, blur);
}

// The colour of the bed, refracted by the waves. The offset is dropped where it would sample
// something in front of the water.
vec3 refracted_bed(vec2 uv, vec2 tilt, float depth) {
  float own_depth = project(v_position).z;
  vec2 bent = uv + tilt * min(depth, 1.5) * 0.9 / own_depth;
  return textureLod(u_picture, scene_depth(bent) > own_depth ? bent : uv, 0.0).rgb;
}

// The sun's specular highlight. It widens with distance, to stand for waves smaller than a pixel.
vec3 sun_glint(vec3 normal, vec3 to_eye, float footprint) {
  float shininess = mix(1600.0, 90.0, ease(0.03, 2.5, footprint));
  vec3 halfway = normalize(to_eye + frame.to_sun);
  float lobe = pow(saturate(dot(normal, halfway)), shininess) * shininess / 14.0;
  return frame.sun_colour * min(lobe * fresnel(dot(halfway, to_eye)), 3.0);
}

void main() {
  float footprint = pixel_footprint(v_position);
  vec3 face_normal = normalize(cross(dFdx(v_position), dFdy(v_position)));
  ClipmapCoord coord = locate(v_position.xz);
  float depth = features_at(coord).water_depth;
  if (depth < 0.3) depth += 0.1 * noise(v_position.xz, 64.0, footprint).z * ease(0.3, 0.0, depth);
  float wet = wetness(depth, footprint);
  if (wet == 0.0) discard;

  // Coarse triangles climb the shore, so the water level is read from the texture instead.
  float level = surface_at(coord);
  Waves waves = waves_at(vec3(v_position.x, level, v_position.z), coord, depth, footprint);
  vec3 to_eye = normalize(frame.eye - v_position);
  vec3 normal = normalize(vec3(waves.tilt.x, 1.0, waves.tilt.y));
  float sunlight = land_light(coord, v_position.y) * cloud_light(v_position) *
                   object_light(v_position, UP, dither());
  float sky_view = lighting_at(coord, 0.0).sky_view;

  // The colours below include haze, since the bed and reflections that are read from the scene do.
  vec2 uv = gl_FragCoord.xy / vec2(textureSize(u_picture, 0));
  Medium medium = medium_of(depth, level);
  vec3 transmittance = exp(-max(depth, 0.0) * medium.absorption * (1.25 - 0.3 * to_eye.y));
  vec3 body = shade(medium.scattering, UP, mix(0.12, 1.0, sunlight), sky_view).rgb;
  vec3 light = mix(through_haze(vec4(body, 0.0), v_haze).rgb, refracted_bed(uv, waves.tilt, depth),
                   transmittance);

  // From afar, the sides of waves that face the eye show more than those that face away.
  float lean = 0.12 * (0.2 + frame.wind) * ease(0.05, 3.0, footprint);
  vec3 mirrored = reflect(-to_eye, normal);
  mirrored.y = abs(mirrored.y) + 0.004 + lean;
  float reflectance = fresnel(dot(normal, to_eye) + lean) * (1.0 - v_haze.a);
  float blur = 0.15 + 0.85 * ease(0.05, 1.2, footprint);
  light = mix(light, reflected_light(v_position, normalize(mirrored), blur), reflectance);
  light += sun_glint(normal, to_eye, footprint) * sunlight * (1.0 - v_haze.a);

  vec4 foam = shade(FOAM_COLOUR, normalize(normal + face_normal * sign(face_normal.y)),
                    0.75 * sunlight, 0.6 + sky_view);
  light = mix(light, through_haze(foam, v_haze).rgb, waves.foam);
  o_colour = vec4(mix(textureLod(u_picture, uv, 0.0).rgb, light, wet), 0.0);
}
