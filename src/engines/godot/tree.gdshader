shader_type spatial;
render_mode diffuse_lambert_wrap, specular_disabled, cull_disabled;

#include "land.gdshaderinc"
#include "leaves.gdshaderinc"

varying vec3 crown_normal;
varying vec3 tint;

void vertex() {
	vec4 random = random4(ivec2(MODEL_MATRIX[3].xz * 8.0));
	tint = COLOR.rgb * (0.95 + 0.4 * random.x) * (1.0 + (random.y - 0.5) * vec3(0.42, 0.14, 0.0));
	crown_normal = MODELVIEW_NORMAL_MATRIX * NORMAL;
}

void fragment() {
	vec4 leaf = leaf_at(UV);
	ALBEDO = from_linear(leaf.rgb * tint);
	ALPHA = leaf.a;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	NORMAL = normalize(crown_normal);  // the same from both sides
	BACKLIGHT = vec3(0.3, 0.34, 0.18);  // light passes through leaves
	ROUGHNESS = 0.6;
	SPECULAR = 0.0;
}
