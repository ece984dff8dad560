// Smooths one level of a bloom, and mixes in the smaller level below it.

uniform sampler2D fine;
uniform sampler2D coarse;
uniform float coarse_share;

in vec2 local;

out vec4 result;

vec4 smoothed(sampler2D level, float texels) {
    vec4 reach = vec4(1.0, 1.0, -1.0, -1.0) * texels / vec2(textureSize(level, 0)).xyxy;
    return 0.25 * (textureLod(level, local + reach.xy, 0.0) + textureLod(level, local + reach.zy, 0.0) +
                   textureLod(level, local + reach.xw, 0.0) + textureLod(level, local + reach.zw, 0.0));
}

void main() {
    result = mix(smoothed(fine, 0.75), smoothed(coarse, 0.6), coarse_share);
}
