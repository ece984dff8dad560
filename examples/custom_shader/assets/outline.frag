// Draws a line around the picture, one texel wide.
uniform vec4 color;

vec4 shade() {
    vec4 own = ce_sample(ce_uv);
    float near = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 side = vec2(i == 0, i == 1) - vec2(i == 2, i == 3);
        near = max(near, ce_sample(ce_uv + side * ce_texel).a);
    }
    return (own + color * near * (1.0 - own.a)) * ce_tint;
}
