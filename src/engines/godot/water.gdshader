// Water that darkens with its depth, and whose ripples run with the flow.
shader_type spatial;
render_mode diffuse_lambert, depth_draw_always;

#include "land.gdshaderinc"

const vec3 SHALLOW = vec3(0.035, 0.125, 0.13), DEEP = vec3(0.012, 0.055, 0.1);
const float FLOW_CYCLE = 2.0;  // seconds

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
	float depth = max(place.y - height_at(place.xz), 0.0);
	ALBEDO = from_linear(mix(SHALLOW, DEEP, smoothstep(1.0, 25.0, depth)));
	ALPHA = 1.0 - exp(-depth * (0.5 + 5.0 * min(length(UV2), 1.0)));
	NORMAL = normalize((VIEW_MATRIX * vec4(tilt.x, 1.0, tilt.y, 0.0)).xyz);
	ROUGHNESS = 0.12;
	SPECULAR = 0.3;
}
