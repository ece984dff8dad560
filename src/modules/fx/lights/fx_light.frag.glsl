uniform sampler2D shadows;

in vec2 point;
in vec2 in_atlas;
flat in vec4 color;
flat in vec4 cone;
flat in vec4 weights;

out vec4 result;

void main() {
    float squared = dot(point, point);
    float left = max(1.0 - squared, 0.0);
    float light = left * left / (1.0 + 3.0 * squared);
    light *= smoothstep(0.0, 1.0, dot(point, cone.xy) * inversesqrt(squared + 1e-12) * cone.z + cone.w);

    // Edges add up in 8 bits, so a full shadow may fall a little short of 1.
    vec2 hidden = textureLod(shadows, in_atlas, 0.0).rg;
    light *= max(1.0 - 1.015 * color.a * max(hidden.x, hidden.y), 0.0);

    light *= weights.z + dot(weights.xy, point) * inversesqrt(squared + weights.w);
    result = vec4(color.rgb * light, 0.0);
}
