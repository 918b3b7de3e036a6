// The pool on a ledge, and the streaks of water that fall from it.
shader_type spatial;
render_mode diffuse_lambert_wrap, cull_disabled;

#include "land.gdshaderinc"

const vec3 POOL = vec3(0.02, 0.06, 0.06), FOAM = vec3(0.8, 0.84, 0.86);
const float FALL_SPEED = 8.0;  // metres a second

varying vec3 place;
varying float falling;

void vertex() {
	place = VERTEX;
	falling = 1.0 - smoothstep(0.6, 0.95, NORMAL.y);
}

void fragment() {
	vec2 down = vec2(UV.x, 0.06 * (place.y + FALL_SPEED * TIME));
	float streaks = noise4(down * 3.0).x + 0.7 * noise4(down * 8.0).y;
	float eddies = noise4(place.xz * 1.5 + TIME).x + noise4(place.zx * 3.0 - TIME).y;
	float broken = mix(eddies, streaks, falling);
	float foam = smoothstep(0.3, 0.9, UV.y + 0.7 * broken);
	ALBEDO = from_linear(mix(POOL, FOAM, foam));
	ALPHA = smoothstep(0.0, 0.9, COLOR.a + falling * broken) * mix(0.9, mix(0.25, 0.95, foam), falling);
	ROUGHNESS = mix(0.12, 1.0, foam);
}
