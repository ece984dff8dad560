#include "resource/uniforms.h"

#include "resource/glsl_tokens.h"
#include "resource/parameter.h"

#include <string.h>

static cei_glsl_token next_uniform(const char *text) {
    cei_glsl_token token = cei_glsl_next(text);
    while (token.kind != CEI_GLSL_END && !cei_glsl_is(token, "uniform"))
        token = cei_glsl_next(token.end);
    return token;
}

/* Lines keep their numbers. */
static void blank(char *text, const char *start, const char *end) {
    for (char *byte = text + (start - text); byte < end; byte++) {
        if (*byte != '\n') *byte = ' ';
    }
}

static bool ends_declaration(cei_glsl_token token) {
    return token.kind == CEI_GLSL_END || token.kind == CEI_GLSL_DIRECTIVE ||
           cei_glsl_is_among(token, "; { ");
}

void cei_uniforms_drop_values(char *text) {
    for (cei_glsl_token token = next_uniform(text); token.kind != CEI_GLSL_END;
         token = next_uniform(token.end)) {
        bool in_value = false;
        for (int depth = 0; !ends_declaration(token); token = cei_glsl_next(token.end)) {
            depth += cei_glsl_is(token, "(") - cei_glsl_is(token, ")");
            if (depth == 0 && cei_glsl_is_among(token, "= , ")) in_value = *token.start == '=';
            if (in_value) blank(text, token.start, token.end);
        }
    }
}

/* Gives a parameter the first words that are free in one row. */
static bool pack(ce_pipeline_view *pipeline, uint8_t used[CE_PACKED_ROW_LIMIT], cei_glsl_token type,
                 cei_glsl_token name) {
    for (size_t i = 0; i < pipeline->desc.parameter_count; i++) {
        const ce_parameter *parameter = &pipeline->desc.parameters[i];
        if (!cei_glsl_is(name, parameter->name)) continue;
        if (parameter->type > CE_PARAMETER_INT || parameter->length > 0 ||
            !cei_glsl_is(type, cei_parameter_type_name(parameter->type)))
            return false;
        const size_t words = cei_parameter_words(parameter->type);
        for (uint32_t row = 0; row < CE_PACKED_ROW_LIMIT && pipeline->packed[i] < 0; row++) {
            if (used[row] + words > 4) continue;
            pipeline->packed[i] = (int8_t)(4 * row + used[row]);
            used[row] = (uint8_t)(used[row] + words);
            if (pipeline->packed_rows <= row) pipeline->packed_rows = row + 1;
        }
        return pipeline->packed[i] >= 0;
    }
    return false;
}

/* Returns the semicolon, or a token of the kind CEI_GLSL_END unless every name was packed. */
static cei_glsl_token pack_declaration(ce_pipeline_view *pipeline,
                                       uint8_t used[CE_PACKED_ROW_LIMIT], cei_glsl_token uniform) {
    cei_glsl_token type = cei_glsl_next(uniform.end);
    if (cei_glsl_is_among(type, "lowp mediump highp ")) type = cei_glsl_next(type.end);
    for (cei_glsl_token mark = type;;) {
        const cei_glsl_token name = cei_glsl_next(mark.end);
        mark = cei_glsl_next(name.end);
        if (!cei_glsl_is_among(mark, ", ; ") || !pack(pipeline, used, type, name))
            return (cei_glsl_token){CEI_GLSL_END, NULL, NULL};
        if (cei_glsl_is(mark, ";")) return mark;
    }
}

void cei_uniforms_pack(char *text, ce_pipeline_view *pipeline) {
    uint8_t used[CE_PACKED_ROW_LIMIT] = {0};
    for (cei_glsl_token uniform = next_uniform(text); uniform.kind != CEI_GLSL_END;
         uniform = next_uniform(uniform.end)) {
        ce_pipeline_view tried = *pipeline;
        uint8_t tried_used[CE_PACKED_ROW_LIMIT];
        memcpy(tried_used, used, sizeof used);
        const cei_glsl_token last = pack_declaration(&tried, tried_used, uniform);
        if (last.kind == CEI_GLSL_END) continue;
        blank(text, uniform.start, last.end);
        *pipeline = tried;
        memcpy(used, tried_used, sizeof used);
    }
}
