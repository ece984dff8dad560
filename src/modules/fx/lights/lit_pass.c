#include "modules/fx/lights/lit.h"

#include "base/check.h"

#include <ce/context.h>

enum {
    /* The relief is half as tall again, and every GPU has textures of 2048 by 2048. */
    MOST_COLUMNS = 2048,
    MOST_ROWS = 1364,
    MARGIN = 6, /* Texels around the view: for the filter, and for keeping to even ones. */
    OWN_PARAMETERS = 3
};

static ce_result draw_light_buffer(const cei_lit *lit, ce_pass *pass) {
    if (cei_lit_lists(lit)->lights.count == 0) return CE_OK;
    cei_shadow_atlas atlas = {lit->fx->programs.blank, 1, 1, 1};
    CE_TRY(cei_lit_find_shadows(lit, pass));
    if (cei_lit_lists(lit)->shadows.count > 0)
        CE_TRY(cei_lit_draw_atlas(lit, ce_pass_get_frame(pass), &atlas));
    return cei_lit_draw_lights(lit, &atlas);
}

static ce_result finish(void *data, ce_pass *pass) {
    const cei_lit *lit = data;
    return cei_fx_finished(lit->fx, draw_light_buffer(lit, pass));
}

ce_result cei_lit_of(ce_pass *pass, const char *call, cei_lit **lit) {
    void *data = NULL;
    const ce_result result = ce_pass_get_extension(pass, finish, &data);
    *lit = data;
    if (data) return CE_OK;
    if (result != CE_OK) return result;
    ce_pass_fail(pass, call,
                 ce_fail(CE_ERROR_STATE, "the pass is not from ce_fx_begin_lit_pass()"));
    return CE_ERROR_STATE;
}

ce_result cei_lit_find_output(ce_pass *pass, ce_pass **output) {
    void *data = NULL;
    CE_TRY(ce_pass_get_extension(pass, finish, &data));
    *output = data ? ((const cei_lit *)data)->output : pass;
    return CE_OK;
}

void cei_lit_get_transforms(const cei_lit *lit, const ce_pass *pass, cei_affine to_texels[2]) {
    ce_mat4 matrices[2];
    ce_pass_get_transform(pass, &matrices[0], &matrices[1]);
    const float scale = 1 / lit->texel;
    for (int i = 0; i < 2; i++) {
        const float *m = matrices[i].m;
        to_texels[i] =
            (cei_affine){{m[0] * scale, m[1] * scale},
                         {m[4] * scale, m[5] * scale},
                         {(m[12] - lit->origin.x) * scale, (m[13] - lit->origin.y) * scale}};
    }
}

/* It has some room to spare, for a camera that moves or shakes. */
static int side_for(int pixels, float detail, int most) {
    const int side = 2 * (int)ceilf(0.56f * (float)pixels * detail) + MARGIN + 2;
    return side < most ? side : most;
}

static float units_in_a_pixel(ce_camera camera, const ce_view *view) {
    camera.position = (ce_vec2){0, 0};
    camera.rotation = 0;
    const float left = ce_camera_screen_to_world(&camera, view, (ce_vec2){0, 0}).x;
    const float right = ce_camera_screen_to_world(&camera, view, (ce_vec2){1024, 0}).x;
    return (right - left) / (1024 * view->scale);
}

/* The size follows only the viewport, so that a steady game keeps its targets. The texels keep to
 * their places in the world while the camera moves, so that shadows do not crawl. */
static void lay_out(cei_lit *lit, const ce_lighting *lighting) {
    const ce_camera *camera = ce_pass_get_camera(lit->output);
    const ce_view *view = ce_pass_get_view(lit->output);
    const ce_region viewport = cei_fx_viewport(lit->output);
    const float detail =
        lighting->detail > 0
            ? fminf(lighting->detail, 1)
            : fminf(0.5f, 540 / fminf((float)view->pixel_width, (float)view->pixel_height));
    lit->width = side_for(viewport.width, detail, MOST_COLUMNS);
    lit->height = side_for(viewport.height, detail, MOST_ROWS);

    const ce_rect seen = ce_camera_bounds(camera, view);
    const float finest = units_in_a_pixel(*camera, view) / detail;
    const float needed = fmaxf(seen.width / (float)(lit->width - MARGIN),
                               seen.height / (float)(lit->height - MARGIN));
    lit->texel = finest * exp2f(fmaxf(ceilf(4 * log2f(needed / finest)), 0) / 4);
    const float pair = 2 * lit->texel;
    lit->origin = (ce_vec2){(floorf(seen.x / pair) - 1) * pair, (floorf(seen.y / pair) - 1) * pair};
    lit->seen_width =
        fminf(2 * ceilf((seen.x + seen.width - lit->origin.x) / pair) + 2, (float)lit->width);
    lit->seen_height =
        fminf(2 * ceilf((seen.y + seen.height - lit->origin.y) / pair) + 2, (float)lit->height);
    if (!isnormal(lit->texel) || !isfinite(lit->origin.x + lit->origin.y)) {
        lit->texel = 1;
        lit->origin = (ce_vec2){0, 0};
        lit->seen_width = lit->seen_height = 0;
    }
    lit->wall_depth = (lighting->wall_depth > 0 ? lighting->wall_depth : 16) / lit->texel;
}

static ce_result take_lists(cei_lit *lit) {
    ce_fx *fx = lit->fx;
    CE_TRY(CE_RESERVE(ce_context_get_allocator(fx->context), &fx->lists, fx->lists.count + 1));
    lit->slot = fx->lists.count++;
    cei_light_lists *lists = cei_lit_lists(lit);
    lists->lights.count = lists->casters.count = lists->points.count = 0;
    lists->sources.count = lists->text.count = lists->shadows.count = 0;
    return CE_OK;
}

typedef struct lit_textures {
    ce_texture colors, light, relief;
} lit_textures;

static ce_result take_textures(const cei_lit *lit, lit_textures *textures) {
    cei_fx_targets *targets = &lit->fx->targets;
    const ce_target_desc light = {"light", lit->width, lit->height, .high_range = true};
    const ce_target_desc relief = {"relief", lit->width / 2, lit->height / 2 * 3,
                                   .high_range = true};
    CE_TRY(cei_fx_targets_take_like(targets, lit->output, "unlit", &textures->colors));
    CE_TRY(cei_fx_targets_take(targets, light, &textures->light));
    return cei_fx_targets_take(targets, relief, &textures->relief);
}

static ce_parameter grid_parameter(const cei_lit *lit, const char *name) {
    return ce_parameter_vec4(name, lit->origin.x, lit->origin.y,
                             1 / (lit->texel * (float)lit->width),
                             1 / (lit->texel * (float)lit->height));
}

static ce_vec3 ambient_of(const ce_lighting *lighting) {
    return cei_fx_rgb(lighting->ambient, (float)lighting->ambient.a / 255);
}

/* It gives every material what a normal map needs. */
static ce_pass *begin_colors(const cei_lit *lit, ce_pass_desc desc, const ce_lighting *lighting,
                             const lit_textures *textures) {
    ce_parameter parameters[CE_PARAMETER_LIMIT];
    if (desc.parameter_count <= CE_PARAMETER_LIMIT - OWN_PARAMETERS &&
        (desc.parameters || desc.parameter_count == 0)) {
        for (size_t i = 0; i < desc.parameter_count; i++) parameters[i] = desc.parameters[i];
        parameters[desc.parameter_count++] =
            ce_parameter_texture("fx_relief", textures->relief, NULL);
        parameters[desc.parameter_count++] = grid_parameter(lit, "fx_light_grid");
        parameters[desc.parameter_count++] = ce_parameter_vec3("fx_ambient", ambient_of(lighting));
        desc.parameters = parameters;
    } else if (desc.parameters) {
        ce_pass_fail(lit->output, "a lit pass",
                     ce_fail(CE_ERROR_LIMIT, "normal maps need it to have at most %d parameters",
                             CE_PARAMETER_LIMIT - OWN_PARAMETERS));
    }
    if (!desc.target.id) desc.clear_color.a = 255;
    desc.target = textures->colors;
    return ce_frame_begin_pass(ce_pass_get_frame(lit->output), &desc);
}

/* The viewport in the camera's own space. If the frame is shown on a window of another size, its
 * colours are stretched, and this stretches the light with them. */
static ce_rect find_frustum(const ce_pass *pass) {
    ce_camera camera = *ce_pass_get_camera(pass);
    camera.position = (ce_vec2){0, 0};
    camera.rotation = 0;
    camera.zoom = 1;
    camera.has_previous = false;
    return ce_camera_bounds(&camera, ce_pass_get_view(pass));
}

static ce_result draw_output(const cei_lit *lit, const ce_pass *colors, const ce_lighting *lighting,
                             const lit_textures *textures) {
    const ce_region pixels = cei_fx_viewport(colors);
    const ce_parameter parameters[] = {ce_parameter_texture("colors", textures->colors, NULL),
                                       ce_parameter_vec4("area", (float)pixels.x, (float)pixels.y,
                                                         (float)pixels.width, (float)pixels.height),
                                       cei_fx_rect_parameter("frustum", find_frustum(colors)),
                                       ce_parameter_texture("light", textures->light, NULL),
                                       grid_parameter(lit, "light_grid"),
                                       ce_parameter_vec3("ambient", ambient_of(lighting)),
                                       ce_parameter_float("haze", lighting->haze)};
    return cei_fx_draw(lit->output, &lit->fx->programs, CEI_FX_LIT, parameters,
                       CE_COUNT_OF(parameters));
}

/* A pass that could not be begun has left its failure with the frame. */
static ce_result begin(cei_lit *lit, const ce_pass_desc *desc, ce_lighting lighting,
                       ce_pass **pass) {
    CEI_REQUIRE_AS(lit->fx, "fx");
    if (desc->projection) return ce_fail(CE_ERROR_ARGUMENT, "a lit pass cannot have a projection");
    if (!(lighting.haze >= 0 && lighting.wall_depth >= 0 && lighting.detail >= 0 &&
          isfinite(lighting.haze + lighting.wall_depth + lighting.detail))) {
        CE_TRY(ce_pass_skip_draw(lit->output, ce_fail(CE_ERROR_ARGUMENT,
                                                      "a lit pass's haze, wall_depth or detail is "
                                                      "negative or not finite")));
        lighting = (ce_lighting){.ambient = lighting.ambient};
    }
    lay_out(lit, &lighting);
    lit_textures textures;
    CE_TRY(take_textures(lit, &textures));
    CE_TRY(take_lists(lit));
    ce_frame_writer *frame = ce_pass_get_frame(lit->output);
    lit->light_pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){"lights", .target = textures.light});
    lit->relief_pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){"relief", .target = textures.relief});
    ce_pass *colors = begin_colors(lit, *desc, &lighting, &textures);
    if (!colors || !lit->light_pass || !lit->relief_pass) return CE_OK;
    CE_TRY(cei_fx_extend(lit->fx, colors, finish, lit, sizeof *lit, &(void *){NULL}));
    *pass = colors;
    return draw_output(lit, colors, &lighting, &textures);
}

ce_pass *ce_fx_begin_lit_pass(ce_fx *fx, ce_frame_writer *frame, const ce_pass_desc *desc,
                              const ce_lighting *lighting) {
    const ce_pass_desc given = desc ? *desc : (ce_pass_desc){0};
    const ce_pass_desc output = {"lighting", given.camera, given.clear, .target = given.target};
    cei_lit lit = {fx, .output = ce_frame_begin_pass(frame, &output)};
    if (!lit.output) return NULL;
    ce_pass *pass = NULL;
    ce_pass_fail(lit.output, __func__,
                 begin(&lit, &given, lighting ? *lighting : (ce_lighting){0}, &pass));
    return pass;
}

ce_result ce_fx_create_normal_material(ce_fx *fx, ce_texture normals, ce_material *material) {
    CEI_REQUIRE(material);
    material->id = 0;
    CEI_REQUIRE(fx);
    atomic_store(&fx->has_normal_maps, true);
    const ce_parameter map = ce_parameter_texture("normals", normals, NULL);
    const ce_material_desc desc = {
        .pipeline = fx->programs.normals, .parameters = &map, .parameter_count = 1};
    return ce_material_create(fx->context, &desc, material);
}
