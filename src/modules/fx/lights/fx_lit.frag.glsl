// Multiplies what a lit pass drew by its light.

uniform sampler2D colors;
uniform sampler2D light;
uniform vec3 ambient;
uniform float haze;

in vec2 in_colors;
in vec2 in_light;

out vec4 result;

void main() {
    vec4 color = texelFetch(colors, ivec2(in_colors), 0);
    vec3 lamps = 2.0 * textureLod(light, in_light, 0.0).rgb;

    // Past white it bends towards twice that, so a crowd of lights does not burn the picture out.
    vec3 total = ambient + lamps;
    total = min(total, 2.0 - 1.0 / max(total, 1.0));

    vec3 lit = color.rgb * total + haze * (total - ambient);
    result = vec4(lit + min(lit, 1.0 / 255.0) * dither(), color.a);
}
