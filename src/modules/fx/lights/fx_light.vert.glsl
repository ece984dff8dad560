// Places a light's rectangle. Lengths are in texels of the light buffer.
//
// With a panel height, it draws the relief instead: three panels of half the size, one below the
// other. They hold the light, and the light weighted by the x and the y of where it comes from.

uniform vec2 to_atlas;
uniform float panel_height;

in vec2 corner;

out vec2 point; // From the light, in radii.
out vec2 in_atlas;
flat out vec4 color; // Its alpha is 1 if it has shadows.
flat out vec4 cone;  // Its direction, and how brightness follows the cosine of the angle from that.
flat out vec4 weights;

void main() {
    mat4 values = ce_model;
    vec2 at = mix(ce_instance_data.xy, ce_instance_data.zw, corner);
    point = (at - values[0].xy) / values[1].x;
    in_atlas = at * to_atlas + values[3].xy;
    color = vec4(values[2].xyz, ce_instance_color.r);
    cone = vec4(cos(values[0].z), sin(values[0].z), values[1].yz);

    float height = values[3].z / values[1].x, panel = floor(255.0 * ce_instance_color.g + 0.5);
    // Light is stored at half its value, so that it can pass white even in 8 bits.
    weights.xyz = panel == 0.0 ? vec3(0.0, 0.0, 0.5)
                : panel == 1.0 ? vec3(-0.25, 0.0, 0.25) : vec3(0.0, -0.25, 0.25);
    weights.w = 4.0 * height * height;
    if (panel_height > 0.0) at = 0.5 * at + vec2(0.0, panel * panel_height);
    gl_Position = ce_projection * ce_view * vec4(at, 0.0, 1.0);
}
