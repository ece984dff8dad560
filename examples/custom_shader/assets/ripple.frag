// Sways the picture from side to side, and tints it as if it were under water.
uniform float time;
uniform vec4 color;

vec4 shade() {
    float sway = sin(ce_local.y * 14.0 + time * 4.0) * 0.03;
    vec4 own = ce_sample(ce_uv + vec2(sway, 0.0));
    return mix(own, color * own.a, 0.35) * ce_tint;
}
