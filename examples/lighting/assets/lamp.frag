// The light of one lamp, which is the sprite's tint.
vec4 shade() {
    float away = length(2.0 * ce_local - 1.0);
    float edge = 1.0 - smoothstep(0.4, 1.0, away);
    return vec4(ce_tint.rgb * edge * 2.2 / (1.0 + 34.0 * away * away), 1.0);
}
