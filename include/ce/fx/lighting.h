/** @file
 * Lights, soft shadows and normal maps. Part of ce::fx.
 *
 * Begin a lit pass, and draw sprites, lights and shadow casters into it in any order. Passes before
 * and after it are not lit. These are draw calls, so the rules in frame.h apply: you need not check
 * them, and one with a bad value is skipped and reported. Transforms apply to lights and casters,
 * but clips, masks and layers do not. */
#ifndef CE_LIGHTING_H
#define CE_LIGHTING_H

#include <ce/fx/fx_state.h>
#include <ce/outline.h>

CE_EXTERN_C_BEGIN

/** The maximum number of lights that may be in view in one pass. Further ones are skipped and
 * reported. */
#define CE_LIGHT_LIMIT 2048

/** The maximum number of shadows in one pass, where each edge of a caster counts once for each
 * light that reaches it. Further ones are skipped and reported. */
#define CE_SHADOW_LIMIT 262144

typedef struct ce_lighting {
    ce_color ambient; /**< The light that is everywhere. White leaves colours as they were drawn. */
    /** How much light shows in the air, even where the pass drew nothing. Try 0.1. */
    float haze;
    /** How far light reaches into a caster, in world units, so that a wall's face is lit. It never
     * comes out on the other side. The default is 16. */
    float wall_depth;
    /** The resolution of the lighting, as a fraction of the picture's, up to 1. A lower value is
     * faster and blurrier. The default is 0.5, or less on a screen of more than 1080 rows. */
    float detail;
} ce_lighting;

/** Begins a pass in which everything that is drawn is multiplied by the light that falls on it.
 * Otherwise it works like ce_frame_begin_pass(). The pass needs a 2D camera, not a `projection`.
 * `desc` may be NULL, and so may `lighting`, which gives no ambient light. For a split screen,
 * begin one for each camera and draw the lights into both. */
ce_pass *ce_fx_begin_lit_pass(ce_fx *fx, ce_frame_writer *frame, const ce_pass_desc *desc,
                              const ce_lighting *lighting);

/** A point light, or a cone of light. Only the first three members are needed. */
typedef struct ce_light {
    ce_vec2 position;
    float radius;   /**< The light fades to nothing at this distance. */
    ce_color color; /**< Its alpha dims the light. */
    float boost;    /**< Extra brightness: 1 makes the light twice as bright. */

    /** The angle from one edge of the cone to the other. With zero, the light shines all around. */
    float cone;
    float direction; /**< Where the cone points. Zero is to the right. */

    /** The radius of the lamp itself. A larger one casts softer shadows. The default is 1/32 of
     * `radius`, and the maximum is a quarter of it. */
    float size;
    bool no_shadows; /**< The light shines through casters, which is cheaper. */
    /** How far it is above the ground, for normal maps. The default is a quarter of `radius`. */
    float height;

    /** How far it has moved and turned since one step ago. With fixed timing, both are
     * interpolated. */
    ce_vec2 moved;
    float turned;
} ce_light;

/** Adds a light to a lit pass. One that is out of view costs almost nothing. */
ce_result ce_draw_light(ce_pass *pass, const ce_light *light);

/** Makes a map's layer or a physics world cast shadows in a lit pass. Pass it the result of
 * ce_map_outlines() or ce_physics_outlines(). Only the parts near lights are searched. That happens
 * just after prepare_render_frame returns, so the map, the world or your own `object` must outlive
 * the hook. The strings in `outlines` are copied. */
ce_result ce_draw_casters(ce_pass *pass, ce_outlines outlines);

/** Adds one shape that casts shadows in a lit pass. A caster is not visible itself, and one that is
 * out of view still shades what is in view. A polygon or a circle casts no shadow from a light that
 * is inside it. Give `previous_points` to interpolate a caster that moves. */
ce_result ce_draw_caster(ce_pass *pass, const ce_outline *outline);

/** Adds a segment, a rectangle, a circle or a polygon that stands still and casts shadows. These
 * are short forms of ce_draw_caster(). */
ce_result ce_draw_caster_segment(ce_pass *pass, ce_vec2 from, ce_vec2 to);
ce_result ce_draw_caster_rectangle(ce_pass *pass, ce_rect rectangle);
ce_result ce_draw_caster_circle(ce_pass *pass, ce_vec2 center, float radius);
ce_result ce_draw_caster_polygon(ce_pass *pass, const ce_vec2 *points, size_t count);

/** Creates a material that gives a sprite, a sheet or a map's tiles the relief of a normal map.
 * `normals` is laid out like the texture that is drawn, with red pointing right and green up. The
 * relief turns and flips with the sprite. Use it in the lit passes of the same `fx`. Outside a lit
 * pass the material draws plain sprites. Release it with ce_material_release(). Callable from any
 * thread. */
ce_result ce_fx_create_normal_material(ce_fx *fx, ce_texture normals, ce_material *material);

CE_EXTERN_C_END

#endif
