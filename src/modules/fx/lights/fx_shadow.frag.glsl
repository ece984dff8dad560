// Adds the share of the lamp that one edge hides. Neighbouring edges add up exactly, so there are
// no seams. Red is for edges where light enters a solid, whose shadows set in slowly so that the
// face is lit. Green is for edges where it would come out, which stop it at once.

in vec2 point;
in vec2 from_middle;
in vec2 in_tile;
flat in vec4 ends;
flat in vec4 caster;
flat in vec2 ramp;

out vec4 result;

void main() {
    // From here on x runs from the light to this point, and y across.
    float far = max(length(point), 1e-4);
    vec2 way = point / far;
    vec2 x = way.x * ends.xz + way.y * ends.yw;
    vec2 y = way.x * ends.yw - way.y * ends.xz;

    // Only the part of the edge that is between the two counts.
    vec2 between = clamp(x, 0.0, far);
    float run = x.y - x.x;
    y += (between - x) * ((y.y - y.x) / (abs(run) < 1e-5 ? 1e-5 : run));

    // Where each end appears on the lamp, from -1 to 1, and how much of the lamp is before that.
    // This point counts as a texel wide, which smooths a shadow that would be sharp.
    vec2 on_lamp = clamp(y / mix(vec2(caster.z + 1e-3), vec2(1.0), between / far), -1.0, 1.0);
    vec2 before = on_lamp * (0.75 - 0.25 * on_lamp * on_lamp);
    float hidden = max(before.x - before.y, 0.0);

    // In a solid, light fades along its way. A face that it only grazes would show as a thin line,
    // so there it goes up to four times as far. None of this may depend on where the edge ends.
    float crossing = clamp(y.x / max(y.x - y.y, 1e-5), 0.0, 1.0);
    float travelled = (far - mix(between.x, between.y, crossing)) * ramp.x;
    float depth = min(travelled + ramp.y, max(3.0 * ramp.x * from_middle.y, 0.25 * travelled));
    float away = length(vec2(max(abs(from_middle.x) - caster.x, 0.0), from_middle.y)) - caster.y;
    hidden *= smoothstep(0.0, 1.0, min(max(depth, 1.0 - caster.w), 0.6 * away));

    hidden *= step(max(abs(in_tile.x), abs(in_tile.y)), 1.0);
    result = vec4(hidden * caster.w, hidden * (1.0 - caster.w), 0.0, 0.0);
}
