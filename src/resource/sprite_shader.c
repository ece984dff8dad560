#include "resource/sprite_shader.h"

#include "resource/glsl_tokens.h"

#include <string.h>

static int line_of(const ce_shader *shader, cei_glsl_token token) {
    int line = shader->line;
    for (const char *byte = shader->text; byte < token.start; byte++) line += *byte == '\n';
    return line;
}

/* How much deeper the text after this token is within brackets and #if. */
static int nesting_of(cei_glsl_token token) {
    if (token.kind != CEI_GLSL_DIRECTIVE)
        return cei_glsl_is_among(token, "( { ") - cei_glsl_is_among(token, ") } ");
    const cei_glsl_token word = cei_glsl_next(token.start + 1);
    return cei_glsl_is_among(word, "if ifdef ifndef ") - cei_glsl_is(word, "endif");
}

static bool is_used(cei_glsl_token name) {
    const size_t length = (size_t)(name.end - name.start);
    for (cei_glsl_token token = cei_glsl_next(name.end); token.kind != CEI_GLSL_END;
         token = cei_glsl_next(token.end)) {
        if ((size_t)(token.end - token.start) == length && !memcmp(token.start, name.start, length))
            return true;
    }
    return false;
}

ce_result cei_sprite_shader_check(const ce_shader *shader) {
    /* Each input costs a search of the text, and no real shader has more. */
    int depth = 0, inputs_left = 32;
    bool in_input = false;
    cei_glsl_token read = {0}, last = {0};
    for (cei_glsl_token token = cei_glsl_next(shader->text); token.kind != CEI_GLSL_END;
         last = token, token = cei_glsl_next(token.end)) {
        depth += nesting_of(token);
        if (depth != 0) continue;
        if (cei_glsl_is(token, "main") && cei_glsl_is(cei_glsl_next(token.end), "("))
            return ce_fail(CE_ERROR_FORMAT,
                           "%s:%d: a sprite's shader has no main(): define `vec4 shade()`, which "
                           "returns the colour, such as `ce_sample(ce_uv) * ce_tint`",
                           shader->path, line_of(shader, token));
        if (in_input && cei_glsl_is(token, ";") && inputs_left-- > 0 && !read.start &&
            is_used(last))
            read = last;
        if (cei_glsl_is_among(token, "in varying ; ")) in_input = *token.start != ';';
    }
    if (!read.start) return CE_OK;
    return ce_fail(CE_ERROR_FORMAT,
                   "%s:%d: nothing sets the input `%.*s`: a sprite's shader gets ce_uv, ce_tint, "
                   "ce_local and ce_position",
                   shader->path, line_of(shader, read), (int)(read.end - read.start), read.start);
}
