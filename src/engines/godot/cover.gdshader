// Stands each tuft, flower or rock on the ground, or hides it, by the density there.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, cull_disabled;

#include "land.gdshaderinc"
#include "leaves.gdshaderinc"

const int GRASS = 0, ROCKS = 2;
const float TUFT_HEIGHT = 0.45;  // metres
const vec3 TUFT_COLOUR = vec3(0.15, 0.22, 0.055);  // the mean of its picture

uniform sampler2D densities : filter_linear, repeat_disable;
uniform int kind;
uniform float cell_size;  // metres
uniform float reach;      // metres
uniform vec3 centre;      // the node's own position
uniform mat4 world_to_land;

varying vec3 lit_normal;
varying vec3 tint;

void vertex() {
	vec2 home = (world_to_land * MODEL_MATRIX[3]).xz;
	vec2 offset = home - centre.xz;
	ivec2 cell = ivec2(round(home / cell_size)) + 977 * kind;
	vec4 random = random4(cell), lot = random4(cell + 9001);
	vec2 place = home + (random.xy - 0.5) * cell_size;
	vec3 channel = vec3(equal(ivec3(kind), ivec3(0, 1, 2)));
	float density = dot(textureLod(densities, sample_uv(place), 0.0).rgb, channel);
	bool on_land = place == clamp(place, origin, origin + land_size());
	float size = kind == ROCKS ? 0.2 + 1.1 * pow(random.z, 4.0) : 0.65 + 0.55 * random.z;
	// In a field, tufts stand for the crop, and take its colour.
	float crop = texelFetch(yards, ivec2(sample_uv(place) * vec2(textureSize(yards, 0))), 0).b * 2.55;
	bool is_crop = kind == GRASS && crop > 0.0;
	if (is_crop) {
		density = 1.0;
		size *= crop / TUFT_HEIGHT;
	}
	size *= 1.0 - smoothstep(0.75, 1.0, length(offset) / (reach * (0.5 + 0.5 * lot.y)));
	size *= on_land && lot.x < density && past_paving(place) > 0.2 + 0.7 * lot.z ? 1.0 : 0.0;
	vec2 turn = vec2(cos(TAU * random.w), sin(TAU * random.w));
	mat2 spin = mat2(turn, vec2(-turn.y, turn.x));
	VERTEX.xz = spin * VERTEX.xz * min(size, 1.3) + place - home;
	VERTEX.y = VERTEX.y * size + height_at(place) - centre.y;
	NORMAL.xz = spin * NORMAL.xz;
	lit_normal = MODELVIEW_NORMAL_MATRIX * NORMAL;
	tint = COLOR.rgb * (kind == GRASS ? vec3(0.85, 0.8, 0.65) : vec3(1.0)) * (0.85 + 0.3 * lot.w);
	if (is_crop) tint = to_linear(paint_at(place).rgb) / TUFT_COLOUR * (0.85 + 0.3 * lot.w);
}

void fragment() {
	vec4 leaf = leaf_at(UV);
	ALBEDO = from_linear(leaf.rgb * tint);
	ALPHA = leaf.a;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	NORMAL = normalize(lit_normal);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
