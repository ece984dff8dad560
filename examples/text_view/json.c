#include "json.h"

#include <stdio.h>

static ce_result print_line(ce_context *context, ce_text_layout layout, size_t index,
                            const ce_text_line *line) {
    printf("%s{\"start\":%zu,\"end\":%zu,\"width\":%.3f,\"glyphs\":[", index > 0 ? ",\n" : "",
           line->start, line->end, (double)line->box.width);
    for (size_t i = 0; i < line->glyph_count; i++) {
        ce_text_glyph glyph;
        CE_TRY(ce_text_layout_get_glyph(context, layout, index, i, &glyph));
        printf("%s{\"cluster\":%zu,\"x\":%.3f,\"missing\":%s}", i > 0 ? "," : "", glyph.cluster,
               (double)glyph.x, glyph.missing ? "true" : "false");
    }
    printf("]}");
    return CE_OK;
}

ce_result json_print(ce_context *context, ce_text_layout layout) {
    ce_text_layout_info info;
    CE_TRY(ce_text_layout_get_info(context, layout, &info));
    printf("{\"lines\":[");
    for (size_t i = 0; i < info.line_count; i++) {
        ce_text_line line;
        CE_TRY(ce_text_layout_get_line(context, layout, i, &line));
        /* In a file, the last line end closes a line and does not start another. */
        if (i == 0 || line.start < line.end) CE_TRY(print_line(context, layout, i, &line));
    }
    printf("]}\n");
    if (fflush(stdout) != 0 || ferror(stdout))
        return ce_fail(CE_ERROR_IO, "cannot write the JSON to stdout");
    return CE_OK;
}
