// Lights the stage, and lets a little of the light hang in the air in front of the backdrop.
uniform sampler2D light;
uniform vec4 ambient;

vec4 shade() {
    vec4 stage = ce_sample(ce_uv);
    vec3 glow = texture(light, ce_uv).rgb;
    vec2 edge = ce_uv - 0.5;
    float vignette = 1.0 - 0.6 * dot(edge, edge);
    vec3 color = stage.rgb * min(ambient.rgb + 1.15 * glow, 1.15) + 0.13 * glow;
    return vec4(color * vignette, 1.0 - (1.0 - stage.a) * vignette);
}
