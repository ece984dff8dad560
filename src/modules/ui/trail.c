#include "modules/ui/trail.h"

#include <string.h>

cei_ui_memory *cei_ui_memory_of(ce_ui *ui, int panel) {
    if (ui->tree.echo && panel == ui->tree.top) return &ui->trail.pad_keys;
    for (size_t i = 0; i < ui->trail.length; i++) {
        if (ui->trail.panels[i].panel == cei_ui_at(ui, panel)->hash) return &ui->trail.panels[i];
    }
    return NULL;
}

bool cei_ui_follow_panel(ce_ui *ui) {
    const size_t before = ui->trail.length;
    const cei_ui_memory *known = ui->tree.top ? cei_ui_memory_of(ui, ui->tree.top) : NULL;
    if (known || !ui->tree.top) {
        ui->trail.length = known ? (size_t)(known - ui->trail.panels) + 1 : 0;
        return ui->trail.length != before;
    }
    if (before == CE_COUNT_OF(ui->trail.panels))
        memmove(ui->trail.panels, ui->trail.panels + 1,
                --ui->trail.length * sizeof *ui->trail.panels);
    ui->trail.panels[ui->trail.length++] =
        (cei_ui_memory){.panel = cei_ui_at(ui, ui->tree.top)->hash};
    return true;
}

void cei_ui_forget_panels(ce_ui *ui) {
    ui->trail.length = 0;
}

void cei_ui_forget_pad_keys(ce_ui *ui) {
    ui->trail.pad_keys = (cei_ui_memory){0};
}
