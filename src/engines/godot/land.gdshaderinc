// What every shader knows of the land. A place is x and z in the Landscape node's own space.

uniform sampler2D heights : filter_nearest, repeat_disable;
uniform sampler2D ways : filter_linear, repeat_disable;
uniform sampler2D yards : filter_linear, repeat_disable;
uniform sampler2D paint : source_color, filter_linear_mipmap_anisotropic, repeat_disable;
uniform vec2 origin;
uniform float spacing;

// The Compatibility renderer works with sRGB colours, and the others with linear ones.
vec3 from_linear(vec3 colour) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return pow(0.55 * colour, vec3(1.0 / 2.2));  // it also adds its lights there, which is brighter
#else
	return colour;
#endif
}

vec3 to_linear(vec3 sampled) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return pow(sampled, vec3(2.2));
#else
	return sampled;
#endif
}

vec2 land_size() { return vec2(textureSize(heights, 0) - 1) * spacing; }

// For a raster whose first and last texels lie on the edges of the land.
vec2 land_uv(vec2 place, ivec2 texels) {
	return ((place - origin) / land_size() * vec2(texels - 1) + 0.5) / vec2(texels);
}

vec2 sample_uv(vec2 place) { return land_uv(place, textureSize(heights, 0)); }

vec4 paint_at(vec2 place) { return textureLod(paint, land_uv(place, textureSize(paint, 0)), 0.0); }

float sample_height(ivec2 cell) {
	return texelFetch(heights, clamp(cell, ivec2(0), textureSize(heights, 0) - 1), 0).r;
}

// Cells are split from north-west to south-east.
float height_at(vec2 place) {
	vec2 cell = (place - origin) / spacing;
	ivec2 first = ivec2(floor(cell));
	vec2 inside = fract(cell);
	float a = sample_height(first);
	float b = sample_height(first + (inside.x > inside.y ? ivec2(1, 0) : ivec2(0, 1)));
	float c = sample_height(first + 1);
	return a + (b - a) * max(inside.x, inside.y) + (c - b) * min(inside.x, inside.y);
}

// Metres beyond the edge of the nearest road, lane or paved yard; negative on it.
float past_paving(vec2 place) {
	const float OFFSET_SPAN = 12.0, STEPS_PER_METRE = 32.0;
	vec2 uv = sample_uv(place);
	vec3 way = textureLod(ways, uv, 0.0).rgb;
	float half_width = way.b * 255.0 / STEPS_PER_METRE;
	float off_centre = length(way.rg * 2.0 - 1.0) * OFFSET_SPAN;
	// The filtered offset also passes through zero midway between two roads, where no sample is near.
	vec2 nearest = texelFetch(ways, ivec2(uv * vec2(textureSize(ways, 0))), 0).rg;
	off_centre = max(off_centre, length(nearest * 2.0 - 1.0) * OFFSET_SPAN - 0.75 * spacing);
	float yard = (0.5 - textureLod(yards, uv, 0.0).g) * 2.0 * spacing;
	return min(half_width > 0.5 ? off_centre - half_width : OFFSET_SPAN, yard);
}

// Four numbers from 0 to 1 for a cell.
vec4 random4(ivec2 cell) {
	uint h = uint(cell.x) * 2376512323u ^ uint(cell.y) * 3625334849u;
	h = (h ^ (h >> 15u)) * 739982445u;
	h = (h ^ (h >> 13u)) * 695872825u;
	return vec4((uvec4(h ^ (h >> 16u)) >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)) / 256.0;
}

// Smooth noise from -0.5 to 0.5.
vec4 noise4(vec2 place) {
	ivec2 cell = ivec2(floor(place));
	vec2 share = smoothstep(0.0, 1.0, fract(place));
	return mix(mix(random4(cell), random4(cell + ivec2(1, 0)), share.x),
			mix(random4(cell + ivec2(0, 1)), random4(cell + 1), share.x), share.y) - 0.5;
}
