// Lifts a chunk's grid, shades it, and leaves out the cells that touch a hole.
shader_type spatial;
render_mode diffuse_lambert;

#include "land.gdshaderinc"
#include "ground.gdshaderinc"

const float SKIRT_CELLS = 4.0;

uniform sampler2D holes : hint_default_black, filter_linear, repeat_disable;
uniform mat4 world_to_land;

varying vec3 place;
varying vec3 upward;

void vertex() {
	vec2 corner = round(((world_to_land * MODEL_MATRIX[3]).xz - origin) / spacing);
	ivec2 cell = min(ivec2(round(VERTEX.xz / spacing + corner)), textureSize(heights, 0) - 1);
	float height = sample_height(cell);
	VERTEX = vec3(vec2(cell).x - corner.x, 0.0, vec2(cell).y - corner.y) * spacing +
			vec3(0.0, height + SKIRT_CELLS * VERTEX.y, 0.0);
	place = vec3(origin.x + float(cell.x) * spacing, height, origin.y + float(cell.y) * spacing);
	upward = normal_at(cell);
	NORMAL = upward;
}

void fragment() {
	Ground ground = ground_at(place, upward, farness(VERTEX));
	if (textureLod(holes, sample_uv(place.xz), 0.0).r > 0.002) discard;
	ALBEDO = from_linear(ground.colour);
	NORMAL = normalize((VIEW_MATRIX * MODEL_MATRIX * vec4(ground.normal, 0.0)).xyz);
	ROUGHNESS = ground.roughness;
	SPECULAR = 0.5 * (1.0 - smoothstep(0.8, 1.0, ROUGHNESS));
}
