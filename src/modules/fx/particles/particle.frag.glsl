// Colours a particle or its trail. particle.vert.glsl says what the inputs are.

uniform int look;

in vec2 v_point;
in vec4 v_color;
flat in vec4 v_frame;

out vec4 o_color;

const int SQUARE = 1, CIRCLE = 2, PICTURE = 3;

void main() {
    float squared = dot(v_point, v_point);
    float inside = max(1.0 - squared, 0.0);
    vec4 shape = vec4(inside * inside);
    if (look == SQUARE) {
        shape = vec4(1.0);
    } else if (look == CIRCLE) {
        float pixel = max(length(vec2(dFdx(v_point.y), dFdy(v_point.y))), 1e-6);
        shape = vec4(clamp((1.0 - sqrt(squared)) / pixel, 0.0, 1.0));
    } else if (look == PICTURE) {
        vec4 texel = texture(ce_texture, min(max(v_point, v_frame.xy), v_frame.zw));
        if (v_frame.x >= 0.0) shape = texel;
    }
    o_color = v_color * shape;
}
