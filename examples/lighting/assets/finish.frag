// Adds the bloom, and bends what is brighter than white back into range.
uniform sampler2D bloom;

vec4 shade() {
    vec3 light = ce_sample(ce_uv).rgb + 1.5 * texture(bloom, ce_local).rgb;
    return vec4(1.0 - exp(-1.5 * light), 1.0);
}
