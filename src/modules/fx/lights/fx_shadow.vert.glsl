// Spreads a fan over all that one edge may shade, within its light's circle. Lengths are in texels
// of the atlas, and points are relative to the light. The shadow is on the right of the edge.

uniform float wall_depth;

in vec2 corner;

out vec2 point;
out vec2 from_middle; // Of the caster: along the edge and behind it.
out vec2 in_tile;     // From -1 to 1.
flat out vec4 ends;
flat out vec4 caster; // Half its length, its radius, the lamp's size, and 1 where light enters.
flat out vec2 ramp;   // One over the wall depth, and 1 if the lamp is on the edge's line.

const float PI = 3.14159265;

// The direction in which the outer rim of the penumbra leaves an end of the edge, as an angle from
// the edge towards its shadow.
float rim_angle(vec2 end, float size, float side) {
    float angle = atan(end.y, end.x);
    if (angle < -0.5 * PI) angle += 2.0 * PI;
    float spread = length(end) > size ? asin(size / length(end)) : 2.0 * PI;
    return clamp(angle + side * spread, 0.0, PI);
}

vec2 leave_circle(vec2 start, float angle, float radius) {
    vec2 way = vec2(cos(angle), sin(angle));
    float along = dot(start, way);
    float far = sqrt(max(along * along - dot(start, start) + radius * radius, 0.0)) - along;
    return start + max(far, 0.0) * way;
}

void main() {
    mat4 values = ce_model;
    vec2 light = vec2(values[0].z, values[1].z);
    vec3 circle = values[2].xyz;
    // The fan's far side is made of chords, which must stay outside the light's circle.
    float radius = 1.12 * values[3].x, size = values[3].y, enters = values[3].z;

    // From here on x runs along the edge, and y towards its shadow.
    vec2 edge = values[1].xy - values[0].xy;
    vec2 along = edge / max(length(edge), 1e-6);
    mat2 axes = mat2(along, -along.y, along.x);
    vec2 a = values[0].xy * axes, b = values[1].xy * axes;
    float chord = sqrt(max(radius * radius - a.y * a.y, 0.0));
    a.x = clamp(a.x, -chord, chord);
    b = vec2(clamp(b.x, -chord, chord), a.y);

    // One texel more on each side leaves room for smoothing a sharp shadow.
    float angle_a = rim_angle(a, size, 1.0), angle_b = rim_angle(b, size, -1.0);
    vec2 near_a = vec2(max(a.x - 1.0 / max(sin(angle_a), 0.12), -chord), a.y);
    vec2 near_b = vec2(min(b.x + 1.0 / max(sin(angle_b), 0.12), chord), a.y);
    vec2 far_a = leave_circle(near_a, angle_a, radius), far_b = leave_circle(near_b, angle_b, radius);

    int number = int(corner.x);
    vec2 at = number == 0 ? near_a : number == 5 ? far_b : number == 6 ? near_b : far_a;
    vec2 across = far_b - far_a;
    if (number >= 2 && number <= 4 && length(across) > 0.75 * radius) {
        vec2 middle = radius * normalize(vec2(-across.y, across.x));
        at = radius * normalize(middle + (number == 2 ? far_a : number == 4 ? far_b : middle));
    }
    if (b.x <= a.x || a.y < -size - 1.0) at = vec2(0.0);

    point = axes * at;
    ends = vec4(axes * a, axes * b);
    bool is_circle = circle.z > 0.0;
    from_middle = is_circle ? point - circle.xy : at - 0.5 * (a + b);
    // A circle's shadow sets in just within its rim, or the ground behind it would have a halo.
    caster = vec4(is_circle ? vec2(0.0, circle.z - 1.2) : vec2(0.5 * (b.x - a.x), 0.0), size, enters);
    ramp = vec2(1.0 / wall_depth, clamp(1.0 - a.y / (size + 1.0), 0.0, 1.0));

    vec4 tile = ce_instance_data;
    in_tile = (2.0 * (light + point) - tile.xy - tile.zw) / (tile.zw - tile.xy);
    gl_Position = ce_projection * ce_view * vec4(light + point, 0.0, 1.0);
}
