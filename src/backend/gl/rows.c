/* Vertex shaders read a frame's rows from a texture, which unlike a large buffer they can do in
 * WebGL 2 as well. */
#include "backend/gl/gl.h"

static ce_result grow(cei_gl *gl, uint32_t lines) {
    const cei_gl_api *api = &gl->api;
    GLint most = 0;
    api->GetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    lines += lines / 4;
    if (lines > (uint32_t)most) lines = (uint32_t)most;
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    api->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, CE_ROWS_IN_A_LINE, (GLsizei)lines, 0,
                    GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
    gl->rows.lines = 0;
    CE_TRY(cei_gl_check(gl, "allocating", "memory for a frame's values"));
    gl->rows.lines = lines;
    return CE_OK;
}

ce_result cei_gl_rows_upload(cei_gl *gl, const ce_frame_view *frame, bool is_painting) {
    const cei_gl_api *api = &gl->api;
    cei_gl_rows *rows = &gl->rows;
    if (!rows->texture) api->GenTextures(1, &rows->texture);
    api->ActiveTexture(GL_TEXTURE0 + CEI_GL_ROWS_UNIT);
    api->BindTexture(GL_TEXTURE_2D, rows->texture);
    api->BindSampler(CEI_GL_ROWS_UNIT, 0);
    if (!frame->rows && rows->lines > 0) return CE_OK;

    uint32_t lines = 1;
    for (const ce_row_span *span = frame->rows; span; span = span->next) {
        if (lines <= span->first / CE_ROWS_IN_A_LINE) lines = span->first / CE_ROWS_IN_A_LINE + 1;
    }
    cei_gl_reset_pixel_store(api);
    const bool is_new = is_painting || frame->serial != rows->serial;
    rows->serial = 0;
    if (rows->lines < lines) CE_TRY(grow(gl, lines));
    for (const ce_row_span *span = frame->rows; span; span = span->next) {
        if (span->count > 0 && (is_new || span->changes))
            api->TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)(span->first % CE_ROWS_IN_A_LINE),
                               (GLint)(span->first / CE_ROWS_IN_A_LINE), (GLsizei)span->count, 1,
                               GL_RGBA_INTEGER, GL_UNSIGNED_INT, span->rows);
    }
    if (!is_painting) rows->serial = frame->serial;
    return CE_OK;
}

void cei_gl_rows_stop(cei_gl *gl) {
    gl->api.DeleteTextures(1, &gl->rows.texture);
    gl->rows = (cei_gl_rows){0};
}
