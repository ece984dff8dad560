/* The keyboard on the screen, by which a pad alone can fill in a field. */
#include "modules/ui/pad_keys.h"

#include "base/utf8.h"
#include "modules/ui/field.h"
#include "modules/ui/focus.h"
#include "modules/ui/trail.h"
#include "modules/ui/tree.h"

#include <string.h>

void cei_ui_keys_open(ce_ui *ui) {
    ui->pad_keys.page = 0;
    cei_ui_forget_pad_keys(ui);
    cei_ui_set_activity(ui, CEI_UI_TYPING_ON_PAD);
}

/* After the last page comes the first. */
static const char *page_of(ce_ui *ui) {
    const char *page = ui->theme.pad_keys;
    for (int i = 0; i < ui->pad_keys.page; i++) {
        const char *end = strchr(page, '\f');
        if (!end) ui->pad_keys.page = 0;
        page = end ? end + 1 : ui->theme.pad_keys;
    }
    return page;
}

static int count_columns(const char *keys) {
    int most = 0;
    for (int count = 0; *keys; keys++) {
        count = *keys == '\n' || *keys == '\f' ? 0 : count + !cei_utf8_continues(*keys);
        if (count > most) most = count;
    }
    return most;
}

static void add_key(ce_ui *ui, uint32_t character, const char *label, float weight) {
    cei_ui_node *key = cei_ui_add(ui, CEI_UI_KEY, label);
    if (!key) return;
    key->character = character;
    key->weight = weight;
}

/* Returns where the row ends. */
static const char *add_row(ce_ui *ui, const char *keys, int columns) {
    ce_ui_begin_row(ui);
    for (int column = 0; column < columns; column++) {
        uint32_t character = ' ';
        if (*keys && *keys != '\n' && *keys != '\f')
            keys += cei_utf8_decode(keys, SIZE_MAX, &character);
        char label[CEI_UTF8_LONGEST + 1] = "";
        cei_utf8_encode(character, label);
        if (character == ' ') {
            ce_ui_space(ui);
        } else {
            add_key(ui, character, label, 1);
        }
    }
    ce_ui_end(ui);
    return keys;
}

void cei_ui_keys_describe(ce_ui *ui) {
    const ce_ui_theme *theme = &ui->theme;
    const int columns = count_columns(theme->pad_keys);
    const float pitch = theme->control_height * 1.1f + theme->gap;
    const float width = fmaxf((float)columns, 8) * pitch + 2 * theme->padding;
    ce_ui_begin_panel(ui, "", &(ce_ui_panel_desc){.width = width});
    if (!cei_ui_add(ui, CEI_UI_ECHO, NULL)) return;
    ce_ui_space(ui);
    const char *keys = page_of(ui);
    do {
        keys = add_row(ui, keys, columns);
    } while (*keys++ == '\n');

    /* Symbols of the built-in font, which need no translation. */
    ce_ui_begin_row(ui);
    if (strchr(theme->pad_keys, '\f')) add_key(ui, CEI_UI_KEY_PAGE, "\u21E7", 2);
    add_key(ui, ' ', "\u2423", 4);
    add_key(ui, CEI_UI_KEY_ERASE, theme->right_to_left ? "\u2326" : "\u232B", 2);
    add_key(ui, CEI_UI_KEY_DONE, "\u2713", 2);
}

ce_result cei_ui_keys_press(ce_ui *ui, uint32_t character) {
    switch (character) {
    case CEI_UI_KEY_PAGE:
        ui->pad_keys.page++;
        cei_ui_cue(ui, CE_UI_CUE_CHANGE);
        return CE_OK;
    case CEI_UI_KEY_DONE:
        cei_ui_field_end(ui, true);
        return CE_OK;
    case CEI_UI_KEY_ERASE:
        return cei_ui_field_erase(ui);
    default:
        return cei_ui_field_type(ui, character);
    }
}
