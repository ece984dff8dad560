#include "modules/ui/theme.h"

#include "base/check.h"
#include "base/utf8.h"

#include <string.h>

ce_ui_theme ce_ui_theme_default(void) {
    return (ce_ui_theme){
        .resolution = {960, 540},
        .fit = CE_FIT_EXPAND,
        .key_prompt = "Press a key",
        .pad_prompt = "Press a button",
        .pad_keys = "1234567890\nABCDEFGHIJ\nKLMNOPQRST\nUVWXYZ-'.!\f"
                    "1234567890\nabcdefghij\nklmnopqrst\nuvwxyz_@,?",
        .text_size = 17,
        .title_size = 27,
        .control_height = 38,
        .gap = 6,
        .padding = 22,
        .radius = 8,
        .scrim = {10, 10, 20, 150},
        .panel = ce_color_hex(0x202336),
        .border = ce_color_hex(0x484E70),
        .control = ce_color_hex(0x333854),
        .well = ce_color_hex(0x141625),
        .text = ce_color_hex(0xF1F0F7),
        .faint_text = ce_color_hex(0x9A9FBC),
        .accent = ce_color_hex(0xFFC15E),
        .text_on_accent = ce_color_hex(0x241A08),
    };
}

static ce_result check_length(const char *name, float value, float least) {
    if (value >= least && value <= 10000) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT,
                   "the theme's %s is %g and must be from %g to 10000: start from "
                   "ce_ui_theme_default()",
                   name, (double)value, (double)least);
}

static ce_result check_theme(const ce_ui_theme *theme) {
#define CHECK(member, least) CE_TRY(check_length(#member, theme->member, least))
    CHECK(text_size, 1);
    CHECK(title_size, 1);
    CHECK(control_height, 1);
    CHECK(gap, 0);
    CHECK(padding, 0);
    CHECK(radius, 0);
    CHECK(resolution.x, theme->resolution.x != 0);
    CHECK(resolution.y, theme->resolution.y != 0);
    CHECK(panel_skin.scale, 0);
    CHECK(button_skin.scale, 0);
    if (theme->pad_keys && !cei_utf8_is_valid(theme->pad_keys, strlen(theme->pad_keys)))
        return ce_fail(CE_ERROR_ARGUMENT, "the theme's pad_keys are not UTF-8");
    return CE_OK;
}

ce_result ce_ui_set_theme(ce_ui *ui, const ce_ui_theme *theme) {
    CEI_REQUIRE(ui);
    CEI_REQUIRE(theme);
    CE_TRY(check_theme(theme));
    ce_ui_theme copy = *theme;
    const char **strings[] = {&copy.language, &copy.key_prompt, &copy.pad_prompt, &copy.pad_keys};
    size_t total = 0;
    for (size_t i = 0; i < CE_COUNT_OF(strings); i++) {
        if (!*strings[i]) *strings[i] = "";
        total += strlen(*strings[i]) + 1;
    }
    CE_TRY(CE_RESERVE(ui->allocator, &ui->theme_strings, total));
    char *room = ui->theme_strings.items;
    for (size_t i = 0; i < CE_COUNT_OF(strings); i++) {
        const size_t size = strlen(*strings[i]) + 1;
        *strings[i] = memcpy(room, *strings[i], size);
        room += size;
    }
    ui->theme = copy;
    return CE_OK;
}

void cei_ui_theme_deinit(ce_ui *ui) {
    ce_free(ui->allocator, ui->theme_strings.items);
}

ce_text_style cei_ui_text_style(const ce_ui *ui, cei_ui_kind kind) {
    const ce_ui_theme *theme = &ui->theme;
    ce_text_style style = ce_text_style_default();
    style.font = theme->font;
    style.size = theme->text_size;
    style.color = theme->text;
    style.language = theme->language;
    style.no_system_fonts = theme->no_system_fonts;
    style.line_height = CEI_UI_LINE_HEIGHT;
    style.direction =
        theme->right_to_left ? CE_TEXT_DIRECTION_RIGHT_TO_LEFT : CE_TEXT_DIRECTION_LEFT_TO_RIGHT;
    if (kind == CEI_UI_PANEL) {
        style.size = theme->title_size;
        if (theme->title_font.id) style.font = theme->title_font;
    } else if (kind == CEI_UI_HEADING) {
        style.size *= 0.88f;
        style.color = theme->accent;
    }
    if (kind == CEI_UI_PANEL || kind == CEI_UI_MESSAGE || kind == CEI_UI_BUTTON)
        style.align = CE_TEXT_ALIGN_CENTER;
    return style;
}
