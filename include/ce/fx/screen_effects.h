/** @file
 * Bloom, blur, colour grading, vignettes, fades and wipes. Part of ce::fx.
 *
 * An effect changes the picture within the viewport of the pass that you give it. That includes
 * what every other pass begun so far draws there. Passes that are begun afterwards, such as a HUD,
 * are drawn on top untouched. Effects apply in the order of the calls, and are cheapest in the
 * order of this header. One with no strength costs nothing.
 *
 * These are draw calls, so the rules in frame.h apply: you need not check them, and one with a bad
 * value is skipped and reported. They do not work in a paint pass or within
 * ce_pass_record_parallel(). */
#ifndef CE_SCREEN_EFFECTS_H
#define CE_SCREEN_EFFECTS_H

#include <ce/fx/fx_state.h>

CE_EXTERN_C_BEGIN

typedef struct ce_bloom {
    /** Colours start to glow where their brightest channel passes this. White is 1, and lights and
     * additive draws can go beyond it. The default is 0.7. */
    float threshold;
    float spread; /**< Scales the width of the glow, from 0.5 to 4. The default is 1. */
} ce_bloom;

/** Makes bright things glow. A `strength` of 1 is a clear glow. `bloom` may be NULL. */
ce_result ce_fx_bloom(ce_fx *fx, ce_pass *pass, float strength, const ce_bloom *bloom);

/** Applies a Gaussian blur to the picture. `radius` is twice its standard deviation, in logical
 * pixels. */
ce_result ce_fx_blur(ce_fx *fx, ce_pass *pass, float radius);

/** The settings for colour grading. They apply in the order of the members, and a member that is
 * zero changes nothing. */
typedef struct ce_grade {
    float exposure;   /**< In stops: 1 doubles each channel, and -1 halves it. */
    float contrast;   /**< -1 is flat grey, and 1 doubles the distance from it. */
    float saturation; /**< -1 is black and white, and 1 doubles the colour. */
    ce_color tint;    /**< Multiplies the picture, as strongly as its alpha says. */
    /** A colour lookup table: a row of N squares of N by N pixels, such as 256 by 16. In each
     * square red grows to the right and green downwards, and blue grows from square to square. */
    ce_texture lut;
    float lut_amount; /**< From 0 to 1. The table is used only if this is above zero. */
} ce_grade;

/** Changes the picture's exposure, contrast, saturation and colours. */
ce_result ce_fx_grade(ce_fx *fx, ce_pass *pass, const ce_grade *grade);

/** Shades the edges of the picture with a colour, which is usually black. At a `strength` of 1 the
 * corners have only that colour. Its alpha is not used. */
ce_result ce_fx_vignette(ce_fx *fx, ce_pass *pass, float strength, ce_color color);

typedef enum ce_fade_kind {
    CE_FADE_EVEN, /**< All of the picture fades together. */
    CE_FADE_WIPE, /**< A straight edge crosses the picture. */
    CE_FADE_IRIS  /**< A circle closes on a point. */
} ce_fade_kind;

/** What the picture fades to, and how. All zero is an even fade to black. */
typedef struct ce_fade {
    ce_fade_kind kind;
    ce_color color; /**< Its alpha is not used. */
    /** If set, this takes the place of the colour. It is stretched over the whole window, or the
     * whole target. Use ce_fx_capture() to fade between two screens. */
    ce_texture picture;
    float direction; /**< The angle in which a wipe moves. Zero is from left to right. */
    /** Where an iris closes, in the pass's world. With NULL it closes on the middle of the
     * picture. */
    const ce_vec2 *center;
    /** The width of the edge of a wipe or an iris, as a fraction of the distance that it travels.
     * Zero gives a sharp edge. */
    float softness;
} ce_fade;

/** Fades or wipes the picture to a colour or to another picture. An `amount` of 0 changes nothing,
 * and 1 covers it completely. `fade` may be NULL. */
ce_result ce_fx_fade(ce_fx *fx, ce_pass *pass, float amount, const ce_fade *fade);

/** Redirects the screen's passes so far into a texture of the window's size, and returns that
 * texture. Those passes no longer draw on the screen. The texture is valid only in this frame. Pass
 * it to ce_fx_fade(), or to ce_draw_cover() with a shader of your own. On failure it returns the
 * null texture. */
ce_texture ce_fx_capture(ce_fx *fx, ce_frame_writer *frame);

CE_EXTERN_C_END

#endif
