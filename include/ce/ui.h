/** @file
 * Includes all of ce::ui: menus, HUDs, dialogue and inventories that work with keyboard, gamepad,
 * mouse and touch.
 *
 * The API is immediate mode. You declare the panels and controls in a describe function, which
 * ce_ui_update() calls, and you draw them with ce_ui_draw().
 *
 * Use a ce_ui on the simulation thread. The calls that declare panels and controls are valid only
 * inside the describe function, and they copy their strings and descriptors. A NULL string counts
 * as empty, and a NULL descriptor gives the defaults. You need not check each call. A value that is
 * out of range is corrected and reported as by ce_report_problem(). The first misuse is remembered,
 * and makes ce_ui_update() fail. */
#ifndef CE_UI_H
#define CE_UI_H

#include <ce/ui/ui_content.h>
#include <ce/ui/ui_controls.h>
#include <ce/ui/ui_custom.h>
#include <ce/ui/ui_drag.h>
#include <ce/ui/ui_field.h>
#include <ce/ui/ui_layout.h>
#include <ce/ui/ui_panel.h>
#include <ce/ui/ui_theme.h>
#include <ce/ui/ui_update.h>

#endif
