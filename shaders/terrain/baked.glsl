// The 8-bit encoding of the baked light, which bake.frag writes and distant.frag reads. Alpha is 1
// on water.

const float BRIGHTEST_BAKED = 3.0;

vec4 encode_baked(vec3 light, float wet) { return vec4(sqrt(light / BRIGHTEST_BAKED), wet); }
vec4 decode_baked(vec4 texel) { return vec4(texel.rgb * texel.rgb * BRIGHTEST_BAKED, texel.a); }
