// Burns the picture away texel by texel, and brings it back.
uniform float time;
uniform vec4 color;

vec4 shade() {
    vec2 texel = floor(ce_uv / ce_texel);
    float noise = fract(sin(dot(texel, vec2(41.3, 17.9))) * 913.7);
    float left = 0.4 * noise + 0.6 * texel.y * ce_texel.y - (0.4 - 0.5 * cos(time * 1.5));
    vec4 own = ce_sample(ce_uv) * ce_tint;
    return left < 0.0 ? vec4(0.0) : left < 0.08 ? color * own.a : own;
}
