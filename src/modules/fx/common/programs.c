#include "modules/fx/common/programs.h"

#include <ce/context.h>
#include <ce/memory.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

extern const unsigned char cei_fx_dither_fragment_shader[], cei_fx_viewport_vertex_shader[];
extern const unsigned char cei_fx_shadow_vertex_shader[], cei_fx_shadow_fragment_shader[];
extern const unsigned char cei_fx_light_vertex_shader[], cei_fx_light_fragment_shader[];
extern const unsigned char cei_fx_lit_vertex_shader[], cei_fx_lit_fragment_shader[];
extern const unsigned char cei_fx_normals_fragment_shader[];
extern const unsigned char cei_fx_shrink_fragment_shader[], cei_fx_tent_fragment_shader[];
extern const unsigned char cei_fx_gauss_fragment_shader[], cei_fx_stage_fragment_shader[];

// clang-format off
static const ce_vec2 corners[] = {
    /* A triangle that covers the viewport. */
    {0, 0}, {2, 0}, {0, 2},
    /* A light's rectangle. */
    {0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1},
    /* A shadow is a fan of seven points, which its shader knows by number. */
    {0, 0}, {1, 0}, {2, 0}, {0, 0}, {2, 0}, {3, 0}, {0, 0}, {3, 0}, {4, 0},
    {0, 0}, {4, 0}, {5, 0}, {0, 0}, {5, 0}, {6, 0}};
// clang-format on

static const ce_vertex_layout layout = {sizeof(ce_vec2), {{"corner", CE_ATTRIBUTE_VEC2, 0}}};

typedef struct uniform {
    const char *name; /* NULL ends a list. */
    ce_parameter_type type;
} uniform;

#define FLOAT(name) \
    { name, CE_PARAMETER_FLOAT }
#define VEC2(name) \
    { name, CE_PARAMETER_VEC2 }
#define VEC3(name) \
    { name, CE_PARAMETER_VEC3 }
#define VEC4(name) \
    { name, CE_PARAMETER_VEC4 }
#define TEXTURE(name) \
    { name, CE_PARAMETER_TEXTURE }
#define UNIFORMS(...) ((const uniform[]){__VA_ARGS__, FLOAT(NULL)})

static const uniform stage_uniforms[] = {
    TEXTURE("source"),  VEC4("source_area"),    FLOAT("least_alpha"),
    TEXTURE("glow"),    FLOAT("glow_strength"), {"grade", CE_PARAMETER_MAT4},
    TEXTURE("lut"),     FLOAT("lut_amount"),    VEC4("vignette"),
    VEC3("fade_color"), TEXTURE("picture"),     VEC4("picture_area"),
    VEC3("fade_line"),  VEC4("fade_ring"),      FLOAT(NULL)};

typedef struct recipe {
    const char *label;
    const unsigned char *vertex, *fragment; /* With no vertex shader, it is for sprites. */
    const uniform *uniforms;
    ce_blend blend;
    int level; /* The fragment shader sees it as LEVEL. */
} recipe;

static const recipe recipes[CEI_FX_PROGRAM_COUNT] = {
    {"shadows", cei_fx_shadow_vertex_shader, cei_fx_shadow_fragment_shader,
     UNIFORMS(FLOAT("wall_depth")), CE_BLEND_ADD, 0},
    {"lights", cei_fx_light_vertex_shader, cei_fx_light_fragment_shader,
     UNIFORMS(TEXTURE("shadows"), VEC2("to_atlas"), FLOAT("panel_height")), CE_BLEND_ADD, 0},
    {"lit", cei_fx_lit_vertex_shader, cei_fx_lit_fragment_shader,
     UNIFORMS(TEXTURE("colors"), VEC4("area"), VEC4("frustum"), TEXTURE("light"),
              VEC4("light_grid"), VEC3("ambient"), FLOAT("haze")),
     CE_BLEND_ALPHA, 0},
    {"shrink", cei_fx_viewport_vertex_shader, cei_fx_shrink_fragment_shader,
     UNIFORMS(TEXTURE("source"), VEC4("area"), VEC2("spacing"), {"taps", CE_PARAMETER_INT},
              FLOAT("threshold")),
     CE_BLEND_OPAQUE, 0},
    {"tent", cei_fx_viewport_vertex_shader, cei_fx_tent_fragment_shader,
     UNIFORMS(TEXTURE("fine"), TEXTURE("coarse"), FLOAT("coarse_share")), CE_BLEND_OPAQUE, 0},
    {"gauss", cei_fx_viewport_vertex_shader, cei_fx_gauss_fragment_shader,
     UNIFORMS(TEXTURE("source"), VEC2("texel"), FLOAT("sigma")), CE_BLEND_OPAQUE, 0},
    {"overlay", cei_fx_viewport_vertex_shader, cei_fx_stage_fragment_shader, stage_uniforms,
     CE_BLEND_ALPHA, 0},
    {"grade", cei_fx_viewport_vertex_shader, cei_fx_stage_fragment_shader, stage_uniforms,
     CE_BLEND_ALPHA, 1},
    {"bloom", cei_fx_viewport_vertex_shader, cei_fx_stage_fragment_shader, stage_uniforms,
     CE_BLEND_ALPHA, 2},
    {"effects", cei_fx_viewport_vertex_shader, cei_fx_stage_fragment_shader, stage_uniforms,
     CE_BLEND_ALPHA, 3}};

static const recipe normals = {
    "normal map",
    NULL,
    cei_fx_normals_fragment_shader,
    UNIFORMS(TEXTURE("normals"), TEXTURE("fx_relief"), VEC4("fx_light_grid"), VEC3("fx_ambient")),
    CE_BLEND_ALPHA,
    0};

static ce_result create_pipeline(ce_context *context, const recipe *from, ce_texture blank,
                                 ce_pipeline *pipeline) {
    ce_parameter parameters[CE_COUNT_OF(stage_uniforms)];
    size_t count = 0;
    for (const uniform *each = from->uniforms; each->name; each++) {
        parameters[count++] = each->type == CE_PARAMETER_TEXTURE
                                  ? ce_parameter_texture(each->name, blank, NULL)
                                  : (ce_parameter){each->name, .type = each->type};
    }
    const char *dither = (const char *)cei_fx_dither_fragment_shader;
    const size_t size = strlen(dither) + strlen((const char *)from->fragment) + 64;
    char *text = ce_allocate(ce_context_get_allocator(context), size);
    if (!text) return CE_ERROR_MEMORY;
    snprintf(text, size, "#define LEVEL %d\n%s#line 1\n%s", from->level, dither,
             (const char *)from->fragment);
    ce_pipeline_desc desc = {from->label, .fragment = {from->label, text, 1}, .blend = from->blend,
                             .parameters = parameters, .parameter_count = count};
    if (from->vertex) {
        desc.kind = CE_PIPELINE_MESH;
        desc.vertex = (ce_shader){from->label, (const char *)from->vertex, 1};
        desc.layout = layout;
    }
    const ce_result result = ce_pipeline_create(context, &desc, pipeline);
    ce_free(ce_context_get_allocator(context), text);
    return result;
}

ce_result cei_fx_programs_init(cei_fx_programs *programs, ce_context *context) {
    const ce_image nothing = {.width = 1, .height = 1, .pixels = (uint8_t[4]){0}};
    CE_TRY(ce_texture_create(context, &nothing, &(ce_texture_desc){.label = "blank"},
                             &programs->blank));
    const ce_geometry_desc geometry = {"effects", layout, corners,
                                       .vertex_count = CE_COUNT_OF(corners)};
    CE_TRY(ce_geometry_create(context, &geometry, &programs->corners));
    for (size_t i = 0; i < CEI_FX_PROGRAM_COUNT; i++) {
        ce_pipeline pipeline = {0};
        CE_TRY(create_pipeline(context, &recipes[i], programs->blank, &pipeline));
        const ce_result result = ce_material_create(
            context, &(ce_material_desc){.pipeline = pipeline}, &programs->materials[i]);
        ce_pipeline_release(context, pipeline);
        CE_TRY(result);
    }
    return create_pipeline(context, &normals, programs->blank, &programs->normals);
}

void cei_fx_programs_deinit(const cei_fx_programs *programs, ce_context *context) {
    for (size_t i = 0; i < CEI_FX_PROGRAM_COUNT; i++)
        ce_material_release(context, programs->materials[i]);
    ce_pipeline_release(context, programs->normals);
    ce_geometry_release(context, programs->corners);
    ce_texture_release(context, programs->blank);
}

ce_mesh cei_fx_mesh(const cei_fx_programs *programs, cei_fx_program program,
                    const ce_parameter *parameters, size_t count) {
    return (ce_mesh){programs->corners,
                     .first = program == CEI_FX_SHADOW  ? 9
                              : program == CEI_FX_LIGHT ? 3
                                                        : 0,
                     .count = program == CEI_FX_SHADOW  ? 15
                              : program == CEI_FX_LIGHT ? 6
                                                        : 3,
                     .material = programs->materials[program],
                     .parameters = parameters,
                     .parameter_count = count};
}

ce_result cei_fx_draw(ce_pass *pass, const cei_fx_programs *programs, cei_fx_program program,
                      const ce_parameter *parameters, size_t count) {
    const ce_mesh mesh = cei_fx_mesh(programs, program, parameters, count);
    return ce_draw_mesh(pass, &mesh);
}

ce_region cei_fx_viewport(const ce_pass *pass) {
    const ce_view *view = ce_pass_get_view(pass);
    const ce_rect logical = ce_camera_viewport(ce_pass_get_camera(pass), view);
    return (ce_region){(int)lroundf(logical.x * view->scale), (int)lroundf(logical.y * view->scale),
                       (int)lroundf(logical.width * view->scale),
                       (int)lroundf(logical.height * view->scale)};
}

ce_rect cei_fx_area(const ce_pass *pass) {
    const ce_view *view = ce_pass_get_view(pass);
    const ce_region pixels = cei_fx_viewport(pass);
    const float width = (float)view->pixel_width, height = (float)view->pixel_height;
    return (ce_rect){(float)pixels.x / width, (float)pixels.y / height, (float)pixels.width / width,
                     (float)pixels.height / height};
}
