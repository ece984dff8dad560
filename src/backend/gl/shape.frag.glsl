// Colours a pixel by how much of it a rounded rectangle covers.

uniform bool ce_hard;

in vec2 v_point;
flat in vec4 v_half_size_pixel;
flat in vec2 v_radius_stroke;
flat in vec4 v_color;

out vec4 o_color;

// Exact for an upright rectangle, however thin.
float coverage(vec2 half_size, float radius) {
    vec2 pixel = v_half_size_pixel.zw;
    vec2 point = abs(v_point);
    vec2 sides = clamp((half_size - point) / pixel + 0.5, 0.0, 1.0) -
                 clamp((-half_size - point) / pixel + 0.5, 0.0, 1.0);
    vec2 in_corner = point - half_size + radius;
    if (radius <= 0.0 || in_corner.x < 0.0 || in_corner.y < 0.0) return sides.x * sides.y;
    float rounded = (radius - length(in_corner)) / (0.5 * (pixel.x + pixel.y)) + 0.5;
    return clamp(rounded, 0.0, sides.x * sides.y);
}

void main() {
    float radius = v_radius_stroke.x;
    float stroke = v_radius_stroke.y;
    float covered = coverage(v_half_size_pixel.xy, radius);
    if (stroke > 0.0) covered -= coverage(max(v_half_size_pixel.xy - stroke, 0.0), radius - stroke);
    if (ce_hard && covered < 0.5) discard;
    o_color = ce_hard ? v_color : v_color * max(covered, 0.0);
}
