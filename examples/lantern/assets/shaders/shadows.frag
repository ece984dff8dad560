// Darkens the lantern's light by how much wall it has crossed. The sprite is the picture of the walls.
uniform vec2 source; // The flame, in that picture.

vec4 shade() {
    const int STEPS = 12;
    const float REACH = 150.0; // In pixels. No light is left to darken beyond it.
    float pixels = length((source - ce_uv) / ce_texel);
    if (pixels > REACH) discard;

    // Neighbours sample at different places, which turns bands into dither.
    float offset = fract(dot(floor(ce_uv / ce_texel), vec2(0.5, 0.25)));
    float wall = 0.0;
    for (int i = 0; i < STEPS; i++)
        wall += ce_sample(mix(ce_uv, source, (float(i) + offset) / float(STEPS))).a;
    return vec4(vec3(exp(-wall / float(STEPS) * pixels / 22.0)), 1.0);
}
