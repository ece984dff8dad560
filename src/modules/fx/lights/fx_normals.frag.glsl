// Scales a sprite's colour by how much more or less light its slopes catch than a flat one would.
// The lit pass then multiplies it by that flat light, as it does everything else.

uniform sampler2D normals;
uniform sampler2D fx_relief;
uniform vec4 fx_light_grid;
uniform vec3 fx_ambient;

vec2 direction_of(vec2 way) {
    return way * inversesqrt(max(dot(way, way), 1e-36));
}

vec4 shade() {
    // The directions in the world in which the texture's own x and y grow.
    vec2 across = dFdx(ce_position), down = dFdy(ce_position);
    vec2 uv_across = dFdx(ce_uv), uv_down = dFdy(ce_uv);
    float handed = sign(uv_across.x * uv_down.y - uv_across.y * uv_down.x);
    vec2 right = handed * direction_of(across * uv_down.y - down * uv_across.y);
    vec2 below = handed * direction_of(down * uv_across.x - across * uv_down.x);

    vec4 texel = texture(normals, ce_uv);
    vec3 normal = mix(vec3(0.0, 0.0, 1.0), 2.0 * texel.rgb / max(texel.a, 1e-3) - 1.0, texel.a);
    vec2 slope = normal.x * right - normal.y * below;

    vec2 at = (ce_position - fx_light_grid.xy) * fx_light_grid.zw / vec2(1.0, 3.0);
    vec3 flat_light = 2.0 * textureLod(fx_relief, at, 0.0).rgb;
    vec3 from_x = 8.0 * textureLod(fx_relief, at + vec2(0.0, 1.0 / 3.0), 0.0).rgb - 2.0 * flat_light;
    vec3 from_y = 8.0 * textureLod(fx_relief, at + vec2(0.0, 2.0 / 3.0), 0.0).rgb - 2.0 * flat_light;
    vec3 caught = max(normal.z * flat_light + slope.x * from_x + slope.y * from_y, 0.0);

    vec4 color = ce_sample(ce_uv) * ce_tint;
    return vec4(color.rgb * (fx_ambient + caught + 1e-3) / (fx_ambient + flat_light + 1e-3), color.a);
}
