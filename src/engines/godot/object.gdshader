// A solid model: a rock, a log, or the user's own building or tree.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, cull_disabled;

#include "land.gdshaderinc"
#include "leaves.gdshaderinc"

void fragment() {
	vec4 texel = leaf_at(UV);
	ALBEDO = from_linear(texel.rgb * COLOR.rgb);
	ALPHA = texel.a;  // a tree's coarsest mesh is cut out
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
