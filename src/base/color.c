#include <ce/math.h>

#include <math.h>

static uint8_t to_byte(float level) {
    return (uint8_t)lrintf(ce_clamp(level, 0, 255));
}

ce_color ce_color_lerp(ce_color from, ce_color to, float fraction) {
    fraction = ce_clamp(fraction, 0, 1);
    if (fraction == 0 || fraction == 1) return fraction == 0 ? from : to;
    const float alpha = ce_lerp(from.a, to.a, fraction);
    const float share = alpha > 0 ? (float)to.a * fraction / alpha : fraction;
    return (ce_color){to_byte(ce_lerp(from.r, to.r, share)), to_byte(ce_lerp(from.g, to.g, share)),
                      to_byte(ce_lerp(from.b, to.b, share)), to_byte(alpha)};
}

ce_color ce_color_fade(ce_color color, float opacity) {
    color.a = to_byte((float)color.a * ce_clamp(opacity, 0, 1));
    return color;
}

/* A channel is full within a sixth of a turn from its own hue, and fades over the next sixth. */
static uint8_t channel_of(ce_hsv hsv, float own_hue) {
    const float away = 6 * fabsf(ce_repeat(hsv.hue - own_hue, -0.5f, 0.5f));
    return to_byte(255 * hsv.value * (1 - hsv.saturation * ce_clamp(away - 1, 0, 1)));
}

ce_color ce_color_from_hsv(ce_hsv hsv) {
    hsv = (ce_hsv){ce_repeat(hsv.hue, 0, 1), ce_clamp(hsv.saturation, 0, 1),
                   ce_clamp(hsv.value, 0, 1)};
    return (ce_color){channel_of(hsv, 0), channel_of(hsv, 1.0f / 3), channel_of(hsv, 2.0f / 3),
                      255};
}

ce_hsv ce_color_to_hsv(ce_color color) {
    const float r = color.r, g = color.g, b = color.b;
    const float most = fmaxf(r, fmaxf(g, b));
    const float range = most - fminf(r, fminf(g, b));
    if (range == 0) return (ce_hsv){0, 0, most / 255};
    const float sixths = most == r   ? (g - b) / range
                         : most == g ? 2 + (b - r) / range
                                     : 4 + (r - g) / range;
    return (ce_hsv){ce_repeat(sixths / 6, 0, 1), range / most, most / 255};
}
