#include "imgui/panel.h"

#include <imgui.h>

#include <stdio.h>
#include <string.h>

static void note_input(test_panel *panel) {
    const ImGuiIO &io = ImGui::GetIO();
    panel->wheel = {panel->wheel.x + io.MouseWheelH, panel->wheel.y + io.MouseWheel};
    panel->shift = io.KeyShift;
    panel->holds_w = ImGui::IsKeyDown(ImGuiKey_W);
    if (io.KeyCtrl) panel->zoom += io.MouseWheel;
    for (int key = ImGuiKey_Tab; key <= ImGuiKey_KeypadEqual; key++) {
        const size_t used = strlen(panel->keys);
        if (ImGui::IsKeyPressed(static_cast<ImGuiKey>(key), false))
            snprintf(panel->keys + used, sizeof panel->keys - used, "%s ",
                     ImGui::GetKeyName(static_cast<ImGuiKey>(key)));
    }
}

static void show_extras(test_panel *panel) {
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->PushClipRect({110, 60}, {130, 80});
    for (int left = panel->squares; left > 0; left--) {
        const bool last = left == 1;
        list->AddRectFilled({last ? 120.0f : 110, 60}, {last ? 150.0f : 111, last ? 100.0f : 61},
                            last ? IM_COL32(0, 255, 0, 255) : IM_COL32(0, 0, 255, 255));
    }
    list->PopClipRect();
    if (!panel->has_window) return;
    ImGui::SetNextWindowPos({110, 10}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize({60, 40}, ImGuiCond_FirstUseEver);
    ImGui::Begin("window");
    panel->window_position = {ImGui::GetWindowPos().x, ImGui::GetWindowPos().y};
    ImGui::End();
}

void panel_show(test_panel *panel) {
    note_input(panel);
    ImGui::GetStyle().Colors[ImGuiCol_Button] = {1, 0, 1, 1};
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({100, 120});
    ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::SetCursorScreenPos({10, 10});
    panel->clicks += ImGui::Button("Go", {60, 16});
    ImGui::PushItemWidth(80);
    ImGui::SetCursorScreenPos({10, 30});
    ImGui::InputText("##text", panel->text, sizeof panel->text);
    ImGui::SetCursorScreenPos({10, 50});
    ImGui::DragFloat("##number", &panel->number);
    ImGui::PopItemWidth();
    for (int i = 0; i < 2; i++) {
        if (!panel->images[i].id) continue;
        ImGui::SetCursorScreenPos({i ? 50.0f : 10, 80});
        ImGui::Image((ImTextureID)panel->images[i].id, {24, 24});
    }
    if (panel->opens_popup) ImGui::OpenPopup("popup");
    panel->opens_popup = false;
    panel->popup_is_open = ImGui::BeginPopup("popup");
    if (panel->popup_is_open) ImGui::EndPopup();
    ImGui::End();
    if (panel->lets_mouse_through) ImGui::SetNextFrameWantCaptureMouse(false);
    show_extras(panel);
}
