// Shades rock. Its faces wear a rock layer, its ledges what would lie on level ground, and its
// foot the ground's own material, so that no line shows where the two meet.
#include "common/light.glsl"
#include "terrain/surface.glsl"

const int GRANITE = 0, LIMESTONE = 1, SANDSTONE = 2;
const vec3 LICHEN_TINT = vec3(1.25, 1.24, 0.98), LAMP_COLOUR = vec3(1.0, 0.8, 0.55);

uniform int u_rock_type;

in vec3 v_position;
in vec3 v_normal;
in vec2 v_look;  // the share of the daylight, and half the factor on the colour
in vec4 v_haze;
flat in ivec2 v_layers;  // of the face and of the top

out vec4 o_colour;

// Weathers a bare face: water stains run down it, thin beds run along it, and lichen spots it.
Material weathered(Material face, vec3 normal, float footprint) {
  float along = v_position.x + v_position.z;
  float upright = ease(0.75, 0.3, abs(normal.y));
  vec4 streaks = noise(vec2(along * 8.0, v_position.y * 0.5), 512.0, 8.0 * footprint);
  vec4 blotches = noise(v_position.xz + v_position.y, 128.0, footprint);
  float stain = upright * ease(0.0, 0.7, streaks.z + 0.8 * blotches.x);
  face.colour *= mix(1.12, u_rock_type == LIMESTONE ? 0.45 : 0.62, stain);

  vec4 laminae = noise(vec2(along * 0.25, v_position.y * 8.0 + 6.0 * blotches.y), 256.0, 8.0 * footprint);
  float bedded = upright * (u_rock_type == GRANITE ? 0.0 : u_rock_type == LIMESTONE ? 0.45 : 1.0);
  face.colour *= 1.0 + bedded * laminae.z * vec3(0.2, 0.25, 0.3);
  face.bump.y += 0.6 * bedded * laminae.w;

  float lichen = ease(0.25, 0.5, blotches.z + 0.6 * blotches.y + 0.3 * normal.y) * v_look.x;
  face.colour *= mix(vec3(1.0), LICHEN_TINT, lichen * (u_rock_type == SANDSTONE ? 0.0 : 0.6));
  face.colour *= 2.0 * v_look.y;
  return face;
}

Material mixed(Material under, Material over, float share) {
  return Material(mix(under.colour, over.colour, share), mix(under.height, over.height, share),
                  mix(under.bump, over.bump, share));
}

// A dim light at the eye, by which to find one's way where daylight fails.
vec3 lamp_light(vec3 normal) {
  const float REACH = 8.0;  // metres
  vec3 to_eye = frame.eye - v_position;
  float range = length(to_eye);
  return 0.9 / frame.exposure * LAMP_COLOUR * saturate(0.25 + 0.75 * dot(normal, to_eye) / range) *
         ease(0.25, 0.03, v_look.x) / (1.0 + range * range / (REACH * REACH));
}

void main() {
  float footprint = pixel_footprint(v_position);
  note_gradients(v_position);
  vec3 facet = normalize(cross(g_step_right, g_step_up));
  vec3 normal = normalize(mix(normalize(v_normal), facet, u_rock_type == GRANITE ? 0.35 : 0.65));
  ClipmapCoord coord = locate(v_position.xz);
  Mottle mottle = mottle_at(v_position.xz, footprint);
  vec3 warped = warped_position(v_position, mottle.medium);
  // A texture is laid finer on rock than on the ground, where it must also stand for the blocks.
  const float FINENESS = 2.0;
  g_step_right *= FINENESS;
  g_step_up *= FINENESS;
  Material rock = sample_layer(v_layers.x, FINENESS * v_position, choose_plane(normal), FINENESS * footprint);
  g_step_right /= FINENESS;
  g_step_up /= FINENESS;
  rock.bump *= 0.6;
  rock = weathered(rock, normal, footprint);

  float daylit = ease(0.35, 0.7, v_look.x);
  float ragged = 0.3 * (rock.height - 0.5) + 0.22 * mottle.fine.z + 0.25 * mottle.medium.z;
  float covered = ease(0.8, 0.9, normal.y - ragged) * daylit;
  if (covered > 0.0) {
    Material top = sample_layer(v_layers.y, warped, Plane(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0)), footprint);
    top.colour = with_patches(top.colour, mottle);
    rock = mixed(rock, top, covered);
  }

  // Rock is wet and dark just over the sea.
  rock.colour *= mix(0.45, 1.0, ease(0.8, 2.2, v_position.y - frame.sea_level + 2.0 * ragged));
  normal = normalize(normal + rock.bump);

  Site site = site_on(coord, v_position.y, footprint);
  float above = (v_position.y - surface_at(coord)) * site.lighting.normal.y;
  float sunlight = site.sunlight * cloud_light(v_position) * object_light(v_position, facet, dither());
  float sky_view = mix(site.lighting.sky_view, 1.0, ease(0.0, 15.0, above));
  float at_foot = ease(0.8, 0.45, abs(above) + 0.5 * ragged) * ease(0.3, 0.7, dot(facet, site.lighting.normal)) * daylit;
  if (at_foot > 0.0) {
    Ground ground = ground_at(v_position, coord, site, footprint, 0.0);
    rock.colour = mix(rock.colour, ground.albedo, at_foot);
    normal = normalize(mix(normal, ground.normal, at_foot));
    sky_view = mix(sky_view, ground.sky_view, at_foot);
  }
  vec4 light = shade(rock.colour, normal, sunlight * ease(0.1, 0.4, v_look.x), sky_view * v_look.x);
  light.rgb += rock.colour * lamp_light(normal);
  o_colour = through_haze(light, v_haze);
}
