/* The shaders of lights and screen effects. All but one draw meshes, because a mesh pipeline is
 * compiled in full when it is created. */
#ifndef CEI_FX_PROGRAMS_H
#define CEI_FX_PROGRAMS_H

#include <ce/mesh.h>

typedef enum cei_fx_program {
    CEI_FX_SHADOW,
    CEI_FX_LIGHT,
    CEI_FX_LIT,
    CEI_FX_SHRINK,
    CEI_FX_TENT,
    CEI_FX_GAUSS,
    /* One shader, with more of it left in each time: a software renderer runs every branch. */
    CEI_FX_OVERLAY,
    CEI_FX_GRADE,
    CEI_FX_BLOOM,
    CEI_FX_EVERYTHING,
    CEI_FX_PROGRAM_COUNT
} cei_fx_program;

typedef struct cei_fx_programs {
    ce_material materials[CEI_FX_PROGRAM_COUNT];
    ce_pipeline normals;
    ce_geometry corners;
    ce_texture blank; /* Transparent, and the default of every texture parameter. */
} cei_fx_programs;

/* `programs` is zeroed. Call the next even if this fails. */
ce_result cei_fx_programs_init(cei_fx_programs *programs, ce_context *context);
void cei_fx_programs_deinit(const cei_fx_programs *programs, ce_context *context);

/* A draw of the program's own shape: a shadow, a light, or else the whole viewport. */
ce_mesh cei_fx_mesh(const cei_fx_programs *programs, cei_fx_program program,
                    const ce_parameter *parameters, size_t count);

/* Draws that once. */
ce_result cei_fx_draw(ce_pass *pass, const cei_fx_programs *programs, cei_fx_program program,
                      const ce_parameter *parameters, size_t count);

/* The pixels of the pass's viewport. */
ce_region cei_fx_viewport(const ce_pass *pass);

/* The same in texture coordinates of what the pass draws on. */
ce_rect cei_fx_area(const ce_pass *pass);

static inline ce_parameter cei_fx_rect_parameter(const char *name, ce_rect rect) {
    return ce_parameter_vec4(name, rect.x, rect.y, rect.width, rect.height);
}

static inline ce_vec3 cei_fx_rgb(ce_color color, float factor) {
    factor /= 255;
    return (ce_vec3){(float)color.r * factor, (float)color.g * factor, (float)color.b * factor};
}

#endif
