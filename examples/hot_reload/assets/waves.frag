// Change a number and save. Then make a mistake: the last good version stays.
uniform float time;

vec4 shade() {
    vec4 own = ce_sample(ce_uv);
    float band = 0.5 + 0.5 * sin(ce_local.y * 9.0 - time * 3.0);
    vec3 glow = vec3(0.3, 0.8, 1.0) * own.a;
    return vec4(mix(own.rgb, glow, 0.6 * band), own.a) * ce_tint;
}
