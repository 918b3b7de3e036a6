// Water that darkens with its depth, and whose ripples run with the flow.
shader_type spatial;
render_mode diffuse_lambert, depth_draw_always;

#include "land.gdshaderinc"

// Albedos. Fresh water carries silt and peat, and is greener and less clear than the sea.
const vec3 SHALLOW_SEA = vec3(0.02, 0.095, 0.1), DEEP_SEA = vec3(0.008, 0.04, 0.075);
const vec3 SHALLOW_FRESH = vec3(0.024, 0.048, 0.04), DEEP_FRESH = vec3(0.009, 0.034, 0.044);
const vec3 FOAM = vec3(0.7, 0.74, 0.74);
const float OFFING = 400.0;  // metres over which the sea deepens to meet the open sea
const float FLOW_CYCLE = 2.0;  // seconds

uniform float sea_level;
uniform vec4 level_bounds = vec4(-1e9, -1e9, 1e9, 1e9);  // the least and greatest x and z of all land
uniform bool is_open_sea;  // beyond the land, where no depth is known

varying vec3 place;

void vertex() {
	place = VERTEX + vec3(origin.x, 0.0, origin.y);
}

vec2 ripples(vec2 at) { return noise4(at * 1.3).xy + 0.6 * noise4(at * 3.7 + TIME * 0.4).zw; }

void fragment() {
	// Two copies drift with the flow in turn, and each fades out before it is stretched.
	float phase = fract(TIME / FLOW_CYCLE);
	vec2 drift = (UV2 + vec2(0.12, 0.05)) * FLOW_CYCLE;
	vec2 tilt = mix(ripples(place.xz - drift * phase),
			ripples(place.xz - drift * fract(phase + 0.5) + 17.0), abs(2.0 * phase - 1.0));
	tilt *= 0.16 / (1.0 + length(VERTEX) / 80.0);
	float depth = is_open_sea ? 100.0 : max(place.y - height_at(place.xz), 0.0);
	float freshness = smoothstep(0.0, 1.0, place.y - sea_level);
	vec2 inside = min(place.xz - level_bounds.xy, level_bounds.zw - place.xz);
	float offing = smoothstep(OFFING, 0.0, min(inside.x, inside.y)) * (1.0 - freshness);
	depth *= 1.0 + 40.0 * offing * offing;
	vec3 body = mix(mix(SHALLOW_SEA, DEEP_SEA, smoothstep(2.0, 30.0, depth)),
			mix(SHALLOW_FRESH, DEEP_FRESH, smoothstep(0.5, 6.0, depth)), freshness);
	float churn = noise4(place.xz * 1.1 - drift * phase).z + noise4(place.xz * 3.1 + TIME).w;
	float surf = (1.0 - freshness) * smoothstep(0.5, 0.1, depth);
	float stir = max(surf, smoothstep(1.5, 4.0, length(UV2)));
	float foam = smoothstep(-0.1, 0.5, churn) * stir / (1.0 + length(VERTEX) / 300.0);
	ALBEDO = from_linear(mix(body, FOAM, foam));
	ALPHA = max(1.0 - exp(-depth * mix(0.45, 2.2, freshness)), foam * min(10.0 * depth, 1.0));
	NORMAL = normalize((VIEW_MATRIX * vec4(tilt.x, 1.0, tilt.y, 0.0)).xyz);
	ROUGHNESS = 0.12;
	SPECULAR = 0.3;
}
