// The ground's material: the two heaviest layers, blended by their heights, with fields and roads
// over them. A shader includes land.gdshaderinc first.

const float MACRO_SCALE = 8.0;  // each texture is also laid this many times larger
const float FINISH_SIZE = 3.2;  // metres
const vec3 EARTH = vec3(0.29, 0.22, 0.125), GRAVEL = vec3(0.4, 0.34, 0.24);
const vec3 COBBLE = vec3(0.34, 0.29, 0.22);

uniform sampler2DArray weights : filter_linear_mipmap, repeat_disable;  // four layers to a picture
uniform sampler2D furrows : filter_nearest, repeat_disable;
uniform int layer_count;
uniform sampler2DArray colours : source_color, filter_linear_mipmap_anisotropic;
uniform sampler2DArray normals : filter_linear_mipmap;
uniform sampler2D cobbles : source_color, filter_linear_mipmap_anisotropic;
uniform sampler2D gravel : source_color, filter_linear_mipmap_anisotropic;
uniform vec3 looks[16];  // of each layer: repeats per metre, 1 for rock, and its large copy's strength
uniform float stretches[16];  // each texture's repeats down its picture, over those across

struct Ground {
	vec3 colour;  // linear
	vec3 normal;
	float roughness;
};

// At the land's edge, the slope is that of its last cell.
vec3 normal_at(ivec2 cell) {
	vec2 cells = vec2(min(cell + 1, textureSize(heights, 0) - 1) - max(cell - 1, 0));
	vec2 fall = vec2(sample_height(cell - ivec2(1, 0)) - sample_height(cell + ivec2(1, 0)),
			sample_height(cell - ivec2(0, 1)) - sample_height(cell + ivec2(0, 1))) / max(cells, 1.0);
	return normalize(vec3(fall.x, spacing, fall.y));
}

// A field's colour with its rows, and with the tracks of wheels that show from further off.
// `footprint` is the metres in a pixel.
vec3 with_rows(vec3 colour, vec2 place, float footprint) {
	const float ROW_GAP = 0.9, TRACK_GAP = 7.2;  // metres
	const vec3 TILTH = vec3(0.17, 0.12, 0.072);
	float turns = texelFetch(furrows, ivec2(sample_uv(place) * vec2(textureSize(furrows, 0))), 0).r;
	if (turns == 0.0) return colour;
	float angle = turns * 255.0 / 512.0 * TAU;
	vec2 along = vec2(cos(angle), sin(angle));
	float across = dot(place, vec2(-along.y, along.x));
	float rows = sin(across * TAU / ROW_GAP) * smoothstep(0.5 * ROW_GAP, 0.1 * ROW_GAP, footprint);
	float tracks = smoothstep(0.4 + footprint, 0.0, abs(fract(across / TRACK_GAP) - 0.5) * TRACK_GAP);
	tracks *= 0.6 / (0.6 + footprint);
	float streaks = noise4(vec2(across / 2.5, dot(place, along) / 40.0)).x + noise4(place / 17.0).y;
	return mix(colour * (1.0 + 0.22 * rows + 0.3 * streaks), 0.7 * TILTH, 0.6 * tracks);
}

// From 0 near the eye to 1 far from it.
float farness(vec3 from_eye) { return smoothstep(30.0, 400.0, length(from_eye)); }

vec3 mean_of(int layer) {
	return to_linear(textureLod(colours, vec3(0.5, 0.5, float(layer)), 13.0).rgb);
}

// The colour and height of a layer at two scales, so that its tiling shows at no distance.
vec4 layer_at(int layer, vec2 plane, vec4 slopes, float far) {
	vec2 frequency = looks[layer].x * vec2(1.0, stretches[layer]);
	vec4 detail = textureGrad(colours, vec3(plane * frequency, float(layer)),
			slopes.xy * frequency, slopes.zw * frequency);
	frequency /= MACRO_SCALE;
	vec4 macro = textureGrad(colours, vec3(plane * frequency, float(layer)),
			slopes.xy * frequency, slopes.zw * frequency);
	vec3 variation = to_linear(macro.rgb) / max(mean_of(layer), 0.002);
	float strength = mix(mix(0.3, 0.2, far), 0.9, looks[layer].y) * looks[layer].z;
	return vec4(to_linear(detail.rgb) * mix(vec3(1.0), variation, strength),
			detail.a + (macro.a - 0.5) * looks[layer].z);
}

Ground ground_at(vec3 place, vec3 upward, float far) {
	vec2 uv = sample_uv(place.xz);
	vec4 four = vec4(0.0);
	ivec2 layers = ivec2(0);
	vec3 top = vec3(0.0);  // the three greatest weights
	vec3 mean = vec3(0.0);
	for (int layer = 0; layer < layer_count; layer++) {
		if (layer % 4 == 0) four = texture(weights, vec3(uv, float(layer / 4)));
		float weight = four[layer % 4];
		if (weight > 0.0) mean += weight * mean_of(layer);
		if (weight > top.x) {
			top = vec3(weight, top.xy);
			layers = ivec2(layer, layers.x);
		} else if (weight > top.y) {
			top.yz = vec2(weight, top.y);
			layers.y = layer;
		} else {
			top.z = max(top.z, weight);
		}
	}
	vec2 shares = top.xy - top.z;

	// A cliff is textured from the side that it faces.
	vec3 facing = abs(upward) + 0.15 * noise4(place.xz * 0.4).xyz;
	bool is_level = facing.y > 0.8 * max(facing.x, facing.z);
	vec3 east = is_level || facing.z > facing.x ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
	vec3 south = is_level ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0);
	vec4 patches = noise4(place.xz / 23.0) + noise4(place.xz / 131.0);
	vec2 plane = vec2(dot(place, east), dot(place, south)) + 3.0 * patches.zw;
	vec4 slopes = vec4(dot(dFdx(place), east), dot(dFdx(place), south),
			dot(dFdy(place), east), dot(dFdy(place), south));
	vec4 first = layer_at(layers.x, plane, slopes, far);
	vec4 second = layer_at(layers.y, plane, slopes, far);
	float blend = shares.y / max(shares.x + shares.y, 0.001);
	blend = clamp(blend + 9.0 * blend * (1.0 - blend) * (second.a - first.a), 0.0, 1.0);
	vec4 ground = mix(first, second, blend);
	vec3 colour = mean - shares.x * mean_of(layers.x) - shares.y * mean_of(layers.y) +
			(shares.x + shares.y) * ground.rgb;
	colour *= 1.0 + 0.18 * patches.x + vec3(0.25, 0.05, 0.0) * patches.y * step(colour.r, colour.g);

	vec4 painted = texture(paint, land_uv(place.xz, textureSize(paint, 0)));
	vec3 overlay = to_linear(painted.rgb) * (0.62 + 0.55 * ground.a + 0.12 * patches.x);
	colour = mix(colour, with_rows(overlay, place.xz, 0.5 * length(slopes)), painted.a);

	float paving = texture(yards, uv).r;
	vec3 unpaved = mix(EARTH, GRAVEL, min(2.0 * paving, 1.0));
	unpaved *= to_linear(texture(gravel, place.xz / FINISH_SIZE).rgb);
	vec3 stones = COBBLE * to_linear(texture(cobbles, place.xz / FINISH_SIZE).rgb);
	float blur = 0.05 + 0.5 * length(slopes.xy);
	float paved = 1.0 - smoothstep(-blur, blur, past_paving(place.xz) + 0.6 * (ground.a - 0.5));
	float laid = smoothstep(0.7, 0.8, paving + 0.35 * (ground.a - 0.5));
	colour = mix(colour, mix(unpaved, stones, laid), paved);

	int bumpy = blend < 0.5 ? layers.x : layers.y;
	vec2 frequency = looks[bumpy].x * vec2(1.0, stretches[bumpy])
			/ (looks[bumpy].y > 0.0 && far > 0.1 ? MACRO_SCALE : 1.0);
	vec4 surface = textureGrad(normals, vec3(plane * frequency, float(bumpy)),
			slopes.xy * frequency, slopes.zw * frequency);
	vec2 tilt = surface.xy * 2.0 - 1.0;
	vec3 normal = normalize(upward + (east * tilt.x - south * tilt.y) * 0.7 * (1.0 - paved));
	return Ground(colour, normal, mix(surface.a, 1.0, max(paved, painted.a)));
}
