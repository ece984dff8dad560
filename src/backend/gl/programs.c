/* A GPU skips the code that a quad does not need, and building a program in the middle of a game
 * would drop a frame. So a few variants are built ahead, and a batch takes the leanest that serves.
 * A software renderer runs every branch, and does most of its compiling at the first draw anyway.
 * It gets the variant that a batch needs, when it needs it. */
#include "backend/gl/gl.h"

#include "resource/pipeline.h"

#include <string.h>

enum {
    WHOLE_SPRITES = CE_HAS_SPRITES | CE_HAS_UNSHADED | CEI_GL_COLORS | CEI_GL_SMOOTH,
    ANY_SPRITES = WHOLE_SPRITES | CE_HAS_CUTS | CEI_GL_GLYPHS,
    SHAPES = CE_HAS_SHAPES | CE_HAS_UNSHADED,
    MIXTURE = ANY_SPRITES | SHAPES,
    MOVING = CE_HAS_MOTION | CE_HAS_STRETCH,
    EVERYTHING = MIXTURE | MOVING | CE_HAS_OUTLINES | CE_HAS_CORNERS | CE_HAS_ACCENTS |
                 CE_HAS_CLIPS | CE_HAS_TRANSFORMS | CEI_GL_MIPMAPS | CEI_GL_MASKED,
    SHADED_SPRITES = ANY_SPRITES & ~CE_HAS_UNSHADED
};

static ce_result add(cei_gl *gl, const ce_pipeline_view *user, cei_gl_pipeline *pipeline,
                     cei_gl_variant variant) {
    CE_TRY(CE_RESERVE(&gl->allocator, &pipeline->programs, pipeline->programs.count + 1));
    cei_gl_program *program = &pipeline->programs.items[pipeline->programs.count++];
    *program = (cei_gl_program){.variant = variant};
    return cei_gl_build_program(gl, user, program);
}

/* A shader that reads an instance's members will draw instances. A mistake in it is left for the
 * plain variant or the first draw to report. */
static ce_result add_instanced_ahead(cei_gl *gl, const ce_pipeline_view *user,
                                     cei_gl_pipeline *pipeline) {
    if (!user->desc.vertex.text || !strstr(user->desc.vertex.text, "ce_instance_")) return CE_OK;
    const ce_result result =
        add(gl, user, pipeline, (cei_gl_variant){CEI_GL_MESH | CEI_GL_INSTANCED, 1});
    if (result != CE_ERROR_FORMAT) return result;
    pipeline->programs.count--;
    return CE_OK;
}

ce_result cei_gl_programs_build(cei_gl *gl, const ce_pipeline_view *user,
                                cei_gl_pipeline *pipeline) {
    static const cei_gl_variant built_in[] = {
        {WHOLE_SPRITES, 1},
        {WHOLE_SPRITES | CE_HAS_MOTION, 1},
        {ANY_SPRITES, 1},
        {ANY_SPRITES | MOVING, 1},
        {WHOLE_SPRITES, CE_BATCH_TEXTURES},
        {WHOLE_SPRITES | CE_HAS_MOTION, CE_BATCH_TEXTURES},
        {ANY_SPRITES | MOVING, CE_BATCH_TEXTURES},
        {SHAPES, 1},
        {SHAPES | CE_HAS_OUTLINES | CE_HAS_MOTION, 1},
        {MIXTURE, 2},
        {MIXTURE | CE_HAS_CLIPS, 2},
        {MIXTURE | MOVING | CE_HAS_OUTLINES, CE_BATCH_TEXTURES},
        {EVERYTHING, CE_BATCH_TEXTURES},
        {CEI_GL_MESH, 1}};
    if (!user) {
        for (size_t i = 0; !gl->in_software && i < CE_COUNT_OF(built_in); i++)
            CE_TRY(add(gl, NULL, pipeline, built_in[i]));
        return CE_OK;
    }
    if (user->desc.kind == CE_PIPELINE_MESH) {
        if (!gl->in_software) CE_TRY(add_instanced_ahead(gl, user, pipeline));
        return add(gl, user, pipeline, (cei_gl_variant){CEI_GL_MESH, 1});
    }
    if (!gl->in_software) {
        CE_TRY(add(gl, user, pipeline, (cei_gl_variant){SHADED_SPRITES, 1}));
        CE_TRY(add(gl, user, pipeline,
                   (cei_gl_variant){SHADED_SPRITES | MOVING, cei_pipeline_batch_textures(user)}));
    }
    return add(gl, user, pipeline, (cei_gl_variant){EVERYTHING, cei_pipeline_batch_textures(user)});
}

void cei_gl_programs_delete(const cei_gl *gl, cei_gl_pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->programs.count; i++)
        gl->api.DeleteProgram(pipeline->programs.items[i].object);
    CEI_EMPTY(&gl->allocator, &pipeline->programs);
}

static cei_gl_variant variant_for(const ce_batch *batch, bool custom) {
    cei_gl_variant variant = {batch->features | (batch->state.mask ? CEI_GL_MASKED : 0u), 1};
    if (batch->state.kind > CE_BATCH_COVERS) {
        variant.features |=
            CEI_GL_MESH | (batch->state.kind == CE_BATCH_INSTANCES ? CEI_GL_INSTANCED : 0u);
        return variant;
    }
    for (uint32_t i = 0; i < batch->texture_count; i++) {
        const ce_texture_view *texture = batch->textures[i].texture;
        const ce_filter filter = batch->textures[i].sampler.filter;
        variant.features |=
            (texture && texture->format == CE_PIXEL_COVERAGE ? CEI_GL_GLYPHS : CEI_GL_COLORS) |
            (filter != CE_FILTER_NEAREST ? CEI_GL_SMOOTH : 0u) |
            (filter == CE_FILTER_MIPMAP ? CEI_GL_MIPMAPS | CE_HAS_CUTS : 0u);
    }
    while (variant.textures < batch->texture_count) variant.textures *= 2;
    /* A game's shader may sample anywhere, and a ribbon keeps off its texture's far side. */
    if (batch->texture_count > 0 && (custom || (batch->features & CE_HAS_CORNERS)))
        variant.features |= CE_HAS_CUTS;
    if (!custom) variant.features |= CE_HAS_UNSHADED;
    /* One clip for all is the scissor's job. */
    if (!(batch->features & CE_HAS_STYLES)) variant.features &= ~(uint32_t)CE_HAS_CLIPS;
    variant.features &= ~(uint32_t)CE_HAS_STYLES;
    return variant;
}

/* Batches that mix come in too many variants to build each, so they share a few. */
static cei_gl_variant widened(cei_gl_variant variant, const ce_pipeline_view *user) {
    const uint32_t kinds = variant.features & (CE_HAS_SPRITES | CE_HAS_SHAPES | CE_HAS_CORNERS);
    const uint32_t rare = CE_HAS_CORNERS | CE_HAS_ACCENTS | CEI_GL_MASKED | CEI_GL_MIPMAPS;
    const bool mixes = (kinds & (kinds - 1)) || (user && (variant.features & CE_HAS_UNSHADED));
    if (!mixes) return variant;
    if (user || (variant.features & rare))
        return (cei_gl_variant){EVERYTHING, cei_pipeline_batch_textures(user)};
    variant.features |= CE_HAS_MOTION | CE_HAS_CUTS | CEI_GL_GLYPHS;
    return variant;
}

static const cei_gl_program *search(const cei_gl_pipeline *pipeline, cei_gl_variant wanted,
                                    bool exact) {
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        const cei_gl_program *program = &pipeline->programs.items[i];
        const cei_gl_variant has = program->variant;
        if (exact ? has.features == wanted.features && has.textures == wanted.textures
                  : program->object && !(wanted.features & ~has.features) &&
                        has.textures >= wanted.textures)
            return program;
    }
    return NULL;
}

ce_result cei_gl_find_program(cei_gl *gl, const ce_batch *batch, const cei_gl_program **program) {
    const ce_pipeline_view *user = batch->state.pipeline;
    if (user && !user->object) user = NULL;
    cei_gl_pipeline *pipeline = user ? cei_gl_object(user->object) : &gl->built_in;
    const cei_gl_variant wanted = widened(variant_for(batch, user != NULL), user);
    const bool is_mesh = wanted.features & CEI_GL_MESH;
    *program = search(pipeline, wanted, is_mesh || gl->in_software);
    if (!*program) {
        const ce_result result = add(gl, user, pipeline, wanted);
        if (result != CE_OK && (!user || result != CE_ERROR_FORMAT)) return result;
        /* It did build as a plain mesh, so its own inputs have the locations that ours need. */
        if (result != CE_OK)
            cei_warn(&gl->warnings, "the pipeline '%s' cannot draw this: %s", user->desc.label,
                     ce_error_message());
        *program = &pipeline->programs.items[pipeline->programs.count - 1];
    }
    if (!(*program)->object) *program = is_mesh ? NULL : search(pipeline, wanted, false);
    return CE_OK;
}
