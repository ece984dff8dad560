// Averages a square of taps, each of which covers four pixels. With a threshold, it keeps only what
// is bright.

uniform sampler2D source;
uniform vec4 area;
uniform vec2 spacing;
uniform int taps;
uniform float threshold;

in vec2 local;

out vec4 result;

void main() {
    // No tap may reach into the viewport next to this one.
    vec2 inset = 0.5 / vec2(textureSize(source, 0));
    vec2 low = area.xy + inset, high = area.xy + area.zw - inset;
    vec2 first = area.xy + local * area.zw - 0.5 * float(taps - 1) * spacing;
    vec4 sum = vec4(0.0);
    for (int y = 0; y < taps; y++) {
        for (int x = 0; x < taps; x++) {
            vec2 at = clamp(first + vec2(float(x), float(y)) * spacing, low, high);
            vec4 color = clamp(textureLod(source, at, 0.0), 0.0, 8.0);
            float brightest = max(color.r, max(color.g, color.b));
            sum += color * smoothstep(0.0, 0.4, brightest - threshold);
        }
    }
    result = sum / float(taps * taps);
}
