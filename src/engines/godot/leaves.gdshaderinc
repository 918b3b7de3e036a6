// Cut-out leaves, for trees and ground cover.

uniform sampler2D atlas : source_color, filter_linear_mipmap;

// The smaller mipmaps blur thin leaves away, so their alpha is raised to keep a crown as dense.
vec4 leaf_at(vec2 uv) {
	vec2 texels = fwidth(uv) * vec2(textureSize(atlas, 0));
	float level = clamp(log2(max(texels.x, texels.y)), 0.0, 5.0);
	vec4 texel = textureLod(atlas, uv, level);
	return vec4(to_linear(texel.rgb), texel.a * (1.0 + 0.16 * level));
}
