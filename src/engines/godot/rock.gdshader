// Rock wears a rock layer on its faces, another layer on its ledges, and the ground's own material
// at its foot. The kit's manual says what its vertices hold.
shader_type spatial;
render_mode diffuse_lambert;

#include "land.gdshaderinc"
#include "ground.gdshaderinc"

const float FINENESS = 2.0;  // textures repeat this many times as often as on the ground

uniform float facet_share = 0.65;  // of a triangle's own normal, beside the smooth one
uniform float bedding = 0.45;  // the strength of thin beds in the colour
uniform mat4 world_to_land;

varying vec3 place;
varying vec3 outward;
varying flat ivec2 own_layers;  // of the faces and of the ledges

void vertex() {
	place = (world_to_land * MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	outward = NORMAL;
	int both = int(round(UV.x));
	own_layers = ivec2(both % 16, both / 16);
}

vec4 layer_on(int layer, vec3 at, vec3 east, vec3 south, float far) {
	vec4 slopes = vec4(dot(dFdx(at), east), dot(dFdx(at), south),
			dot(dFdy(at), east), dot(dFdy(at), south));
	return layer_at(layer, vec2(dot(at, east), dot(at, south)), slopes, far);
}

void fragment() {
	float sky = COLOR.a;
	float far = farness(VERTEX);
	vec3 facet = normalize(cross(dFdx(place), dFdy(place)));
	vec3 normal = normalize(mix(normalize(outward), facet * sign(dot(facet, outward)), facet_share));

	vec4 patches = noise4(place.xz * 0.4 + place.y * 0.3);
	vec3 facing = abs(normal) + 0.1 * patches.xyz;
	bool is_level = facing.y > max(facing.x, facing.z);
	vec3 east = is_level || facing.z > facing.x ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
	vec3 south = is_level ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0);
	vec4 face = layer_on(own_layers.x, FINENESS * place, east, south, far);
	float along = place.x + place.z;
	float upright = 1.0 - smoothstep(0.3, 0.75, abs(normal.y));
	float stain = smoothstep(0.0, 0.4, noise4(vec2(along * 0.7, place.y * 0.06)).x + 0.4 * patches.w);
	float laminae = bedding * noise4(vec2(along * 0.05, place.y * 2.5)).y;
	vec3 colour = face.rgb * 2.0 * UV.y * (1.1 + upright * (0.6 * laminae - 0.5 * stain));

	float daylit = smoothstep(0.35, 0.7, sky);
	float ragged = 0.3 * (face.a - 0.5) + 0.3 * patches.w;
	vec4 top = layer_on(own_layers.y, place, vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), far);
	colour = mix(colour, top.rgb, smoothstep(0.8, 0.9, normal.y - ragged) * daylit);

	vec3 upward = normal_at(ivec2(round((place.xz - origin) / spacing)));
	Ground ground = ground_at(place, upward, far);
	float above = abs(place.y - height_at(place.xz)) * upward.y;
	float at_foot = (1.0 - smoothstep(0.45, 0.8, above + 0.5 * ragged)) *
			smoothstep(0.3, 0.7, dot(normal, upward)) * daylit;
	ALBEDO = from_linear(mix(colour, ground.colour, at_foot));
	NORMAL = normalize((VIEW_MATRIX * MODEL_MATRIX * vec4(mix(normal, ground.normal, at_foot), 0.0)).xyz);
	// Only the ambient light is dimmed, so a game's own lamps light a cave.
	AO = sky;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
