#include "text/style.h"

#include "base/color.h"
#include "resource/texture.h"
#include "text/fonts.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    SIZE_LIMIT = 1000000,
    LINE_HEIGHT_LIMIT = 100
};

#define SMALLEST_SCALE 0.01f
#define LARGEST_SCALE 100.0f
#define FARTHEST_SWAY 10.0f

_Static_assert(sizeof(cei_rules) == 32, "the rules have no padding");

ce_text_style ce_text_style_default(void) {
    return (ce_text_style){.size = 20,
                           .color = {255, 255, 255, 255},
                           .outline_color = {0, 0, 0, 255},
                           .shadow_color = {0, 0, 0, 160},
                           .scale = 1,
                           .has_scale = true};
}

static ce_result check_length(const char *name, float value, float limit) {
    if (value >= 0 && value <= limit) return CE_OK;
    if (value > limit)
        return ce_fail(CE_ERROR_LIMIT, "the style's %s is %.9g, and the limit is %.9g", name,
                       (double)value, (double)limit);
    return ce_fail(CE_ERROR_ARGUMENT, "the style's %s is %g and must be zero or more", name,
                   (double)value);
}

ce_result cei_paint_check(const ce_text_style *style) {
    if (!isfinite(style->shadow_offset.x) || !isfinite(style->shadow_offset.y))
        return ce_fail(CE_ERROR_ARGUMENT, "the style's shadow_offset is not finite");
    if (!isfinite(style->rotation) || !isfinite(style->scale))
        return ce_fail(CE_ERROR_ARGUMENT, "the style's rotation or scale is not finite");
    return check_length("outline", style->outline, FLT_MAX);
}

static ce_result check_font(cei_table *table, ce_font font, cei_request *request) {
    if (!font.id) return CE_OK;
    cei_version version;
    CE_TRY(cei_version_find(table, &cei_font_type, font.id, &version));
    request->rules.revisions += version.revision;
    request->is_loading |= version.state == CE_PROXY_LOADING;
    cei_version_drop(table, version);
    return CE_OK;
}

/* A sheet changes with the texture that it is cut from. */
static ce_result check_image(cei_table *table, const cei_resource_type *type, uint64_t id,
                             cei_request *request) {
    if (!id) return CE_OK;
    cei_version named;
    CE_TRY(cei_version_find(table, type, id, &named));
    request->rules.revisions += named.revision;
    cei_resource *proxy = named.entry ? ((const cei_grid *)named.entry->payload)->proxy : NULL;
    if (proxy) {
        const cei_version texture = cei_version_take(table, proxy);
        request->rules.revisions += texture.revision;
        cei_version_drop(table, texture);
    }
    cei_version_drop(table, named);
    return CE_OK;
}

static ce_result check_picture(cei_table *table, const ce_text_span *span, cei_request *request) {
    const ce_text_picture *picture = &span->picture;
    if (span->start == span->end)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "its picture needs some text to stand for, such as a space");
    if (!picture->texture.id == !picture->sheet.id)
        return ce_fail(CE_ERROR_ARGUMENT, "its picture needs either a texture or a sheet");
    request->has_pictures = true;
    CE_TRY(check_image(table, &cei_texture_type, picture->texture.id, request));
    CE_TRY(check_image(table, &cei_sheet_type, picture->sheet.id, request));
    return check_image(table, &cei_texture_type, picture->pixel_texture.id, request);
}

static ce_result check_language(const char *language) {
    const size_t length =
        strspn(language, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    if (language[length] == 0 && length < CEI_LANGUAGE_SIZE) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT,
                   "the language '%.60s' is not a tag such as 'pt-BR', of up to %d characters",
                   language, CEI_LANGUAGE_SIZE - 1);
}

static ce_result check_span(cei_table *table, const ce_text_span *span, size_t from,
                            cei_request *request) {
    const size_t length = request->length;
    if (span->start > span->end || span->end > length)
        return ce_fail(CE_ERROR_ARGUMENT, "%zu to %zu is no range of the text's %zu bytes",
                       span->start, span->end, length);
    if (span->start < from)
        return ce_fail(CE_ERROR_ARGUMENT, "it starts at %zu, and the one before it ends at %zu",
                       span->start, from);
    if (span->scale != 0 && !(span->scale >= SMALLEST_SCALE && span->scale <= LARGEST_SCALE))
        return ce_fail(CE_ERROR_ARGUMENT, "its scale is %g, and the range is 0.01 to 100",
                       (double)span->scale);
    if (span->weight < 0 || span->weight > 1000)
        return ce_fail(CE_ERROR_ARGUMENT, "its weight is %d, and the range is 1 to 1000",
                       span->weight);
    if (span->wave != 0 || span->shake != 0) {
        CE_TRY(check_length("wave", span->wave, FARTHEST_SWAY));
        CE_TRY(check_length("shake", span->shake, FARTHEST_SWAY));
        request->with_graphemes = true;
    }
    if (cei_span_has_picture(span)) CE_TRY(check_picture(table, span, request));
    return check_font(table, span->font, request);
}

static ce_result check_spans(cei_table *table, const ce_text_style *style, cei_request *request) {
    if (!style->spans) return ce_fail(CE_ERROR_ARGUMENT, "the style's spans are NULL");
    for (size_t i = 0, from = 0; i < style->span_count; from = style->spans[i++].end) {
        const ce_result result = check_span(table, &style->spans[i], from, request);
        if (result != CE_OK) return ce_fail(result, "span %zu: %s", i, ce_error_message());
    }
    return CE_OK;
}

static ce_result check_style(cei_table *table, const ce_text_style *style, cei_request *request) {
    CE_TRY(check_length("size", style->size, SIZE_LIMIT));
    CE_TRY(check_length("width", style->width, FLT_MAX));
    CE_TRY(check_length("line_height", style->line_height, LINE_HEIGHT_LIMIT));
    if (style->max_lines < 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the style's max_lines is %d and must be zero or more",
                       style->max_lines);
    if ((unsigned)style->align > CE_TEXT_ALIGN_JUSTIFY)
        return ce_fail(CE_ERROR_ARGUMENT, "the style's align, %d, is unknown", (int)style->align);
    if ((unsigned)style->direction > CE_TEXT_DIRECTION_RIGHT_TO_LEFT)
        return ce_fail(CE_ERROR_ARGUMENT, "the style's direction, %d, is unknown",
                       (int)style->direction);
    if (style->language) CE_TRY(check_language(style->language));
    if (style->span_count > 0) CE_TRY(check_spans(table, style, request));
    return check_font(table, style->font, request);
}

static float width_in_ems(const ce_text_style *style) {
    if (style->width == 0 || style->size == 0) return 0;
    return fminf(fmaxf(style->width / style->size, FLT_MIN), FLT_MAX);
}

ce_result cei_request_make(cei_table *table, const char *utf8, size_t length,
                           const ce_text_style *style, cei_request *request) {
    if (!utf8) return ce_fail(CE_ERROR_ARGUMENT, "the text is NULL");
    if (length == CE_TEXT_TERMINATED) length = strlen(utf8);
    if (length > CE_TEXT_LENGTH_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the text is %zu bytes long, and the limit is %zu", length,
                       CE_TEXT_LENGTH_LIMIT);
    *request = (cei_request){.rules = {.font = style->font,
                                       .width = width_in_ems(style),
                                       .line_height = style->line_height,
                                       .max_lines = (uint32_t)style->max_lines,
                                       .align = (uint8_t)style->align,
                                       .direction = (uint8_t)style->direction,
                                       .shrink = style->shrink,
                                       .no_system_fonts = style->no_system_fonts},
                             .utf8 = utf8,
                             .length = (uint32_t)length,
                             .language = style->language ? style->language : "",
                             .spans = style->spans,
                             .span_count = style->span_count,
                             .with_graphemes = cei_paint_counts_graphemes(style)};
    return check_style(table, style, request);
}

const ce_text_span *cei_request_span_at(const cei_request *request, uint32_t offset) {
    size_t low = 0, high = request->span_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const ce_text_span *span = &request->spans[middle];
        if (offset < span->start) {
            high = middle;
        } else if (offset >= span->end) {
            low = middle + 1;
        } else {
            return span;
        }
    }
    return NULL;
}
