// A disc that is brighter than white, so that it blooms.
vec4 shade() {
    float inside = 1.0 - smoothstep(0.5, 1.0, length(2.0 * ce_local - 1.0));
    return vec4((6.0 * ce_tint.rgb + 0.8) * inside, 0.0);
}
