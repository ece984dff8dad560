// Colours a particle or its trail. particle.vert.glsl says what the inputs are.

in vec2 v_point;
in vec4 v_color;
flat in vec4 v_frame;
flat in int v_look;

out vec4 o_color;

const int DOT = 0, CIRCLE = 2, PICTURE = 3;

void main() {
    float squared = dot(v_point, v_point);
    vec4 slopes = vec4(dFdx(v_point), dFdy(v_point));
    o_color = v_color;
    if (v_look == DOT) {
        float inside = max(1.0 - squared, 0.0);
        o_color *= inside * inside;
    } else if (v_look == CIRCLE) {
        o_color *= clamp((1.0 - sqrt(squared)) / max(length(slopes.yw), 1e-6), 0.0, 1.0);
    } else if (v_look == PICTURE) {
        // It keeps half a texel inside the frame, so that filtering does not reach the next one.
        vec2 margin = 0.5 / vec2(textureSize(ce_texture, 0));
        vec2 point = min(max(v_point, v_frame.xy + margin), v_frame.xy + v_frame.zw - margin);
        o_color *= textureGrad(ce_texture, point, slopes.xy, slopes.zw);
    }
}
