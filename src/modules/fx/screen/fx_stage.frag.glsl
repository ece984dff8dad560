// All the effects that look at one pixel, in their order. LEVEL says how many are compiled in:
// 0 has the vignette and the fade, 1 also a source and its grade, 2 also bloom, and 3 everything.

uniform sampler2D source;
uniform vec4 source_area;
uniform float least_alpha; // 1 on the screen, which is black where nothing was drawn.
uniform sampler2D glow;
uniform float glow_strength;
uniform mat4 grade;
uniform sampler2D lut;
uniform float lut_amount;
uniform vec4 vignette; // Its colour and its strength.
uniform vec3 fade_color;
uniform sampler2D picture;
uniform vec4 picture_area;
uniform vec3 fade_line; // The fade is a plane plus the distance from a point.
uniform vec4 fade_ring;

in vec2 local;

out vec4 result;

vec3 look_up(vec3 color) {
    vec2 size = vec2(textureSize(lut, 0));
    vec3 cell = color * (size.y - 1.0);
    float square = floor(cell.b);
    vec2 at = (cell.rg + 0.5 + vec2(square * size.y, 0.0)) / size;
    return mix(textureLod(lut, at, 0.0).rgb, textureLod(lut, at + vec2(size.y / size.x, 0.0), 0.0).rgb,
               cell.b - square);
}

void main() {
    vec4 color = vec4(0.0);
#if LEVEL >= 1
    color = textureLod(source, source_area.xy + local * source_area.zw, 0.0);
    color.a = max(color.a, least_alpha);
#if LEVEL >= 2
    color.rgb += glow_strength * textureLod(glow, local, 0.0).rgb;
#endif
    color = clamp(grade * color, 0.0, 1.0);
#if LEVEL >= 3
    vec3 straight = min(color.rgb / max(color.a, 1e-3), 1.0);
    color.rgb = mix(color.rgb, look_up(straight) * color.a, lut_amount);
#endif
#endif

    float edge = smoothstep(0.35, 1.4142, length(2.0 * local - 1.0));
    color = mix(color, vec4(vignette.rgb, 1.0), min(vignette.a * edge * edge, 1.0));

    vec3 cover = fade_color;
#if LEVEL >= 3
    cover += textureLod(picture, picture_area.xy + local * picture_area.zw, 0.0).rgb;
#endif
    float faded = dot(vec3(local, 1.0), fade_line) + length((local - fade_ring.xy) * fade_ring.zw);
    color = mix(color, vec4(cover, 1.0), clamp(faded, 0.0, 1.0));

    // What shows through is dithered by way of alpha.
    float noise = dither() / 255.0;
    result = vec4(color.rgb + min(255.0 * color.rgb, 1.0) * noise,
                  color.a + min(64.0 * color.a * (1.0 - color.a), 3.0) * noise);
}
