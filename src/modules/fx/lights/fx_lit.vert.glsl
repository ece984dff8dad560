// Covers the viewport, and finds each point of it in the colours and in the light buffer.

uniform vec4 area;    // The viewport, in pixels of the colours.
uniform vec4 frustum; // The viewport, in the camera's space.
uniform vec4 light_grid;

in vec2 corner;

out vec2 in_colors;
out vec2 in_light;

void main() {
    vec2 world = inverse(mat2(ce_view)) * (frustum.xy + corner * frustum.zw - ce_view[3].xy);
    in_colors = area.xy + corner * area.zw;
    in_light = (world - light_grid.xy) * light_grid.zw;
    gl_Position = vec4((2.0 * corner - 1.0) * vec2(1.0, sign(ce_projection[1][1])), 0.0, 1.0);
}
