// Covers the viewport, wherever the camera looks.

in vec2 corner;

out vec2 local; // From (0, 0) at the top left to (1, 1).

void main() {
    vec2 clip = (2.0 * corner - 1.0) * vec2(1.0, sign(ce_projection[1][1]));
    local = corner;
    gl_Position = vec4(clip, 0.0, 1.0);
}
