// A building's finish, times its own colour.
shader_type spatial;
render_mode diffuse_lambert, cull_disabled;

#include "land.gdshaderinc"

uniform sampler2D pattern : source_color, filter_linear_mipmap_anisotropic;
uniform float roughness;

void fragment() {
	ALBEDO = from_linear(COLOR.rgb * to_linear(texture(pattern, UV).rgb));
	ROUGHNESS = roughness;
	SPECULAR = 0.6 * (1.0 - roughness);
}
