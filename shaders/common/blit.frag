// Copies a picture pixel for pixel.
uniform sampler2D u_picture;
in vec2 v_screen;
out vec4 o_colour;

void main() { o_colour = vec4(texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0).rgb, 1.0); }
