// Multiplies what a lit pass drew by its light.

uniform sampler2D colors;
uniform vec4 area;
uniform sampler2D light;
uniform vec4 light_grid;
uniform vec3 ambient;
uniform float haze;

in vec2 local;
in vec2 world;

out vec4 result;

void main() {
    vec4 color = textureLod(colors, area.xy + local * area.zw, 0.0);
    vec3 lamps = 2.0 * textureLod(light, (world - light_grid.xy) * light_grid.zw, 0.0).rgb;

    // Past white it bends towards twice that, so a crowd of lights does not burn the picture out.
    vec3 total = ambient + lamps;
    total = min(total, 2.0 - 1.0 / max(total, 1.0));

    vec3 lit = color.rgb * total + haze * (total - ambient);
    result = vec4(lit + min(lit, 1.0 / 255.0) * dither(), color.a);
}
