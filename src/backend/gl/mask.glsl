// How much of this pixel the batch's masks let through. Each channel of the texture holds how
// transparent one of them is, and the scale and the bias choose its side or leave it out.

uniform sampler2D ce_mask;
uniform vec4 ce_mask_scale, ce_mask_bias;
uniform vec2 ce_mask_origin;

float ce_masked() {
    if (ce_mask_scale.x == 0.0) return 1.0;
    vec4 each = texelFetch(ce_mask, ivec2(gl_FragCoord.xy - ce_mask_origin), 0);
    each = each * ce_mask_scale + ce_mask_bias;
    return each.x * each.y * each.z * each.w;
}

