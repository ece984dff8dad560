// Expands one ce_shape_record into a quad that reaches a pixel past the shape.

layout(location = 0) in vec4 a_centre_half_size;
layout(location = 1) in vec4 a_axis_back;
layout(location = 2) in vec2 a_radius_stroke;
layout(location = 3) in vec4 a_color;

uniform mat4 ce_to_clip;
uniform vec2 ce_viewport;
uniform float ce_back;

out vec2 v_point; // From the centre, along the shape's own axes.
flat out vec4 v_half_size_pixel;
flat out vec2 v_radius_stroke;
flat out vec4 v_color;

void main() {
    vec2 centre = a_centre_half_size.xy + ce_back * a_axis_back.zw;
    mat2 axes = mat2(a_axis_back.xy, -a_axis_back.y, a_axis_back.x);
    mat2 in_pixels = mat2(ce_to_clip[0].xy * ce_viewport, ce_to_clip[1].xy * ce_viewport) * axes;
    vec2 pixel = abs((ce_to_clip * vec4(centre, 0.0, 1.0)).w) / vec2(length(in_pixels[0]), length(in_pixels[1]));

    v_point = (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0) * (a_centre_half_size.zw + pixel);
    gl_Position = ce_to_clip * vec4(centre + axes * v_point, 0.0, 1.0);
    v_half_size_pixel = vec4(a_centre_half_size.zw, pixel);
    v_radius_stroke = a_radius_stroke;
    v_color = vec4(a_color.rgb * a_color.a, a_color.a);
}
