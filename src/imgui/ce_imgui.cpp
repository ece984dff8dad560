/* The calls of ce/imgui.h. Compile this file with your game, against its Dear ImGui.
 *
 * One service begins an ImGui frame before each update, and another ends it afterwards. Drawing
 * copies ImGui's vertices into the game's frame, so no other thread ever touches ImGui. */
#include <ce/ce.h>
#include <ce/imgui.h>

#include <imgui.h>
#include <imgui_internal.h>

#include <limits.h>
#include <new>

static_assert(IMGUI_VERSION_NUM >= 19000, "Cadence needs Dear ImGui 1.90 or later");
static_assert(sizeof(ImTextureID) == sizeof(uint64_t),
              "ImTextureID must hold 64 bits: compile all of ImGui with -DImTextureID=ImU64");

struct ce_imgui {
    ce_context *context;
    ImGuiContext *imgui;
    ce_cleanup cleanup;
    ce_service services[3];
    bool in_frame;
    ce_path settings_path; /* Empty if there is none. */

    ImGuiKey held[CE_KEY_COUNT]; /* What ImGui was told for each key that is down. */
    ce_vec2 pointer;
    ce_focus mouse_focus, keyboard_focus;
    bool wants_text;
    bool has_cursor;
    ce_cursor own_cursor, game_cursor;
    ce_bytes pasted;

    float font_scale; /* Before 1.92: what the one font texture was made for. */
    ImVector<ce_vertex> vertices;
    ImVector<uint32_t> indices;
};

namespace {

const size_t settings_limit = 16 << 20;
const char settings_name[] = "imgui settings";

ce_imgui *current() {
    return static_cast<ce_imgui *>(ImGui::GetIO().BackendPlatformUserData);
}

/* Input */

ImGuiKey key_after(ImGuiKey first, uint32_t places) {
    return static_cast<ImGuiKey>(first + static_cast<int>(places));
}

/* Letters go by the player's layout, so that Ctrl+Z is where the keyboard shows a Z. */
ImGuiKey translate_key(const ce_event &event) {
    // clang-format off
    static const struct { ce_key first, last; ImGuiKey imgui; } runs[] = {
        {CE_KEY_0, CE_KEY_9, ImGuiKey_0}, {CE_KEY_F1, CE_KEY_F24, ImGuiKey_F1},
        {CE_KEY_LEFT, CE_KEY_DOWN, ImGuiKey_LeftArrow},
        {CE_KEY_KEYPAD_0, CE_KEY_KEYPAD_EQUAL, ImGuiKey_Keypad0},
        {CE_KEY_CAPS_LOCK, CE_KEY_PAUSE, ImGuiKey_CapsLock}};
    static const struct { ce_key key; ImGuiKey imgui; } singles[] = {
        {CE_KEY_SPACE, ImGuiKey_Space}, {CE_KEY_ENTER, ImGuiKey_Enter},
        {CE_KEY_ESCAPE, ImGuiKey_Escape}, {CE_KEY_TAB, ImGuiKey_Tab},
        {CE_KEY_BACKSPACE, ImGuiKey_Backspace}, {CE_KEY_INSERT, ImGuiKey_Insert},
        {CE_KEY_DELETE, ImGuiKey_Delete}, {CE_KEY_HOME, ImGuiKey_Home}, {CE_KEY_END, ImGuiKey_End},
        {CE_KEY_PAGE_UP, ImGuiKey_PageUp}, {CE_KEY_PAGE_DOWN, ImGuiKey_PageDown},
        {CE_KEY_MINUS, ImGuiKey_Minus}, {CE_KEY_EQUAL, ImGuiKey_Equal},
        {CE_KEY_LEFT_BRACKET, ImGuiKey_LeftBracket}, {CE_KEY_RIGHT_BRACKET, ImGuiKey_RightBracket},
        {CE_KEY_BACKSLASH, ImGuiKey_Backslash}, {CE_KEY_SEMICOLON, ImGuiKey_Semicolon},
        {CE_KEY_APOSTROPHE, ImGuiKey_Apostrophe}, {CE_KEY_GRAVE, ImGuiKey_GraveAccent},
        {CE_KEY_COMMA, ImGuiKey_Comma}, {CE_KEY_PERIOD, ImGuiKey_Period},
        {CE_KEY_SLASH, ImGuiKey_Slash}, {CE_KEY_MENU, ImGuiKey_Menu},
        {CE_KEY_LEFT_SHIFT, ImGuiKey_LeftShift}, {CE_KEY_RIGHT_SHIFT, ImGuiKey_RightShift},
        {CE_KEY_LEFT_CONTROL, ImGuiKey_LeftCtrl}, {CE_KEY_RIGHT_CONTROL, ImGuiKey_RightCtrl},
        {CE_KEY_LEFT_ALT, ImGuiKey_LeftAlt}, {CE_KEY_RIGHT_ALT, ImGuiKey_RightAlt},
        {CE_KEY_LEFT_SUPER, ImGuiKey_LeftSuper}, {CE_KEY_RIGHT_SUPER, ImGuiKey_RightSuper}};
    // clang-format on
    if (event.character >= 'a' && event.character <= 'z')
        return key_after(ImGuiKey_A, event.character - 'a');
    for (const auto &run : runs) {
        if (event.key >= run.first && event.key <= run.last)
            return key_after(run.imgui, static_cast<uint32_t>(event.key - run.first));
    }
    for (const auto &single : singles) {
        if (event.key == single.key) return single.imgui;
    }
    return ImGuiKey_None;
}

/* ImGui drops an event that changes nothing. */
void feed_modifiers(ImGuiIO &io, unsigned modifiers) {
    io.AddKeyEvent(ImGuiMod_Shift, (modifiers & CE_MODIFIER_SHIFT) != 0);
    io.AddKeyEvent(ImGuiMod_Ctrl, (modifiers & CE_MODIFIER_CONTROL) != 0);
    io.AddKeyEvent(ImGuiMod_Alt, (modifiers & CE_MODIFIER_ALT) != 0);
    io.AddKeyEvent(ImGuiMod_Super, (modifiers & CE_MODIFIER_SUPER) != 0);
}

void feed_key(ce_imgui *gui, ImGuiIO &io, const ce_event &event) {
    if (event.repeat) return; /* ImGui repeats keys itself. */
    /* Systems disagree on whether a modifier's own event counts it. */
    const bool is_modifier = event.key >= CE_KEY_LEFT_SHIFT && event.key <= CE_KEY_RIGHT_SUPER;
    if (event.down && !is_modifier) feed_modifiers(io, event.modifiers);
    ImGuiKey &key = gui->held[event.key];
    if (event.down) key = translate_key(event);
    if (key != ImGuiKey_None) io.AddKeyEvent(key, event.down);
    if (!event.down) key = ImGuiKey_None;
}

void hide_pointer(ImGuiIO &io) {
    io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
}

void feed_mouse(ce_imgui *gui, ImGuiIO &io, const ce_event &event) {
    io.AddMouseSourceEvent(event.finger ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
    if (event.type == CE_EVENT_POINTER) {
        gui->pointer = event.value;
    } else if (event.down || event.type == CE_EVENT_WHEEL) {
        feed_modifiers(io, event.modifiers);
    }
    /* A press that was cancelled ends away from its widget, so that it is no click. */
    if (event.cancelled) {
        hide_pointer(io);
    } else {
        io.AddMousePosEvent(gui->pointer.x, gui->pointer.y);
    }
    if (event.type == CE_EVENT_WHEEL) io.AddMouseWheelEvent(event.value.x, event.value.y);
    if (event.type == CE_EVENT_BUTTON)
        io.AddMouseButtonEvent(event.button - CE_BUTTON_LEFT, event.down);
}

/* ImGui hears everything, whoever owns it: a click on the game must close a popup, for example. */
void feed(ce_imgui *gui, ImGuiIO &io, const ce_input *input, bool has_pointer) {
    size_t count = 0;
    const ce_event *events = ce_input_all_events(input, &count);
    for (size_t i = 0; i < count; i++) {
        const ce_event &event = events[i];
        if (event.type == CE_EVENT_KEY) {
            feed_key(gui, io, event);
        } else if (event.type == CE_EVENT_TEXT) {
            io.AddInputCharacter(event.character);
        } else if (event.type == CE_EVENT_BUTTON) {
            if (has_pointer || !event.down) feed_mouse(gui, io, event);
        } else if (event.type == CE_EVENT_POINTER || event.type == CE_EVENT_WHEEL) {
            if (has_pointer) feed_mouse(gui, io, event);
        }
    }
    feed_modifiers(io, ce_input_modifiers(input));
    gui->pointer = ce_pointer_position(input);
    if (!has_pointer) hide_pointer(io);
}

bool takes_modifiers(const ImGuiInputEvent &event) {
    if (event.Type != ImGuiInputEventType_Key) return event.Type == ImGuiInputEventType_MouseWheel;
    return event.Key.Down &&
           (event.Key.Key < ImGuiKey_LeftCtrl || event.Key.Key > ImGuiKey_RightSuper);
}

/* ImGui has one state of the modifiers for a whole frame. A change that follows a press therefore
 * waits for the next frame, with all that comes after it, or a quick Ctrl+A would be a plain A. */
void new_frame(ce_imgui *gui) {
    ImVector<ImGuiInputEvent> &queue = gui->imgui->InputEventsQueue;
    int now = 0;
    for (bool pressed = false; now < queue.Size; now++) {
        const ImGuiInputEvent &event = queue[now];
        if (event.Type != ImGuiInputEventType_Key || !(event.Key.Key & ImGuiMod_Mask_)) {
            pressed |= takes_modifiers(event);
        } else if (pressed) {
            break;
        }
    }
    ImVector<ImGuiInputEvent> later;
    for (int i = now; i < queue.Size; i++) later.push_back(queue[i]);
    queue.shrink(now);
    ImGui::NewFrame();
    for (const ImGuiInputEvent &event : later) queue.push_back(event);
}

const char *paste() {
    ce_imgui *gui = current();
    ce_bytes_free(&gui->pasted);
    ce_report_problem(gui->context, ce_clipboard_get(gui->context, &gui->pasted));
    return reinterpret_cast<const char *>(gui->pasted.data);
}

void copy(const char *text) {
    ce_context *context = current()->context;
    ce_report_problem(context, ce_clipboard_set(context, text));
}

/* What ImGui keeps from the game. Each counts from the next update on. */

struct area_list {
    ce_rect items[CE_FOCUS_AREA_LIMIT];
    size_t count;
};

/* Those past the limit become one. */
void add_area(area_list &areas, ImRect area) {
    if (area.GetWidth() <= 0 || area.GetHeight() <= 0) return;
    if (areas.count == CE_COUNT_OF(areas.items)) {
        const ce_rect last = areas.items[--areas.count];
        area.Add(ImRect(last.x, last.y, last.x + last.width, last.y + last.height));
    }
    areas.items[areas.count++] = {area.Min.x, area.Min.y, area.GetWidth(), area.GetHeight()};
}

void add_window(area_list &areas, const ImGuiWindow &window) {
    const int untouched = ImGuiWindowFlags_NoMouseInputs | ImGuiWindowFlags_ChildWindow;
    if (!window.Active || window.Hidden || (window.Flags & untouched)) return;
    ImRect outer = window.OuterRectClipped;
    /* The borders by which it is resized reach this far out. */
    if (!(window.Flags & (ImGuiWindowFlags_NoResize | ImGuiWindowFlags_AlwaysAutoResize)))
        outer.Expand(4);
    if (window.HitTestHoleSize.x == 0) {
        add_area(areas, outer);
        return;
    }
    /* The game shows through the middle of a dock space. */
    const float left = window.Pos.x + window.HitTestHoleOffset.x;
    const float top = window.Pos.y + window.HitTestHoleOffset.y;
    const float right = left + window.HitTestHoleSize.x, bottom = top + window.HitTestHoleSize.y;
    add_area(areas, ImRect(outer.Min.x, outer.Min.y, outer.Max.x, top));
    add_area(areas, ImRect(outer.Min.x, bottom, outer.Max.x, outer.Max.y));
    add_area(areas, ImRect(outer.Min.x, top, left, bottom));
    add_area(areas, ImRect(right, top, outer.Max.x, bottom));
}

/* io.WantCaptureMouse would come too late for a touch, or for a click right after a move. */
ce_result claim_mouse(ce_imgui *gui) {
    const ImGuiContext &imgui = *gui->imgui;
    const int forced =
        imgui.IO.ConfigFlags & ImGuiConfigFlags_NoMouse ? 0 : imgui.WantCaptureMouseNextFrame;
    area_list areas = {};
    if (forced == 1 || (forced != 0 && !imgui.OpenPopupStack.empty())) {
        add_area(areas, ImRect(ImVec2(0, 0), imgui.IO.DisplaySize));
    } else if (forced != 0) {
        for (const ImGuiWindow *window : imgui.Windows) add_window(areas, *window);
    }
    return ce_focus_set_areas(gui->context, gui->mouse_focus, areas.items, areas.count);
}

ce_result push_focus(ce_imgui *gui, unsigned devices, ce_focus *focus) {
    ce_focus_desc desc = {};
    desc.devices = devices;
    desc.resumes = desc.on_top = true;
    return ce_focus_push(gui->context, &desc, focus);
}

ce_result pop_focus(ce_imgui *gui, ce_focus *focus) {
    const ce_focus old = *focus;
    focus->id = 0;
    return ce_focus_pop(gui->context, old);
}

/* io.WantCaptureKeyboard is from the start of the frame, and misses a widget activated since. */
ce_result claim_keyboard(ce_imgui *gui) {
    const ImGuiContext &imgui = *gui->imgui;
    const int forced = imgui.WantCaptureKeyboardNextFrame;
    if (forced == 0 || (forced != 1 && !imgui.IO.WantCaptureKeyboard && !ImGui::IsAnyItemActive()))
        return pop_focus(gui, &gui->keyboard_focus);
    if (!gui->keyboard_focus.id) CE_TRY(push_focus(gui, CE_DEVICE_KEYBOARD, &gui->keyboard_focus));
    return ce_focus_set_exclusive(gui->context, gui->keyboard_focus,
                                  imgui.PlatformImeData.WantVisible);
}

ce_result claim_text(ce_imgui *gui, const ImGuiPlatformImeData &field) {
    const bool wanted = gui->wants_text;
    gui->wants_text = field.WantVisible;
    if (!field.WantVisible) return wanted ? ce_text_input_stop(gui->context) : CE_OK;
    ce_text_input_desc desc = {};
    desc.caret = {field.InputPos.x, field.InputPos.y, 1, field.InputLineHeight};
    return ce_text_input_start(gui->context, &desc);
}

ce_cursor get_cursor(ce_context *context) {
    ce_window_settings settings = {};
    ce_window_get_settings(context, &settings);
    return settings.cursor;
}

ce_cursor wanted_cursor(const ImGuiIO &io) {
    switch (io.MouseDrawCursor ? ImGuiMouseCursor_None : ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_None:
        return CE_CURSOR_HIDDEN;
    case ImGuiMouseCursor_TextInput:
        return CE_CURSOR_TEXT;
    case ImGuiMouseCursor_Hand:
        return CE_CURSOR_HAND;
    case ImGuiMouseCursor_ResizeEW:
        return CE_CURSOR_RESIZE_HORIZONTAL;
    case ImGuiMouseCursor_ResizeNS:
        return CE_CURSOR_RESIZE_VERTICAL;
    default:
        return CE_CURSOR_ARROW;
    }
}

/* The game's own cursor comes back when the pointer leaves ImGui's windows. */
ce_result claim_cursor(ce_imgui *gui, bool wanted) {
    const ce_cursor now = get_cursor(gui->context);
    if (!gui->has_cursor || now != gui->own_cursor) gui->game_cursor = now;
    gui->has_cursor = wanted && now != CE_CURSOR_CAPTURED;
    gui->own_cursor = gui->has_cursor ? wanted_cursor(gui->imgui->IO) : gui->game_cursor;
    return gui->own_cursor == now ? CE_OK : ce_window_set_cursor(gui->context, gui->own_cursor);
}

/* Textures */

ce_texture texture_of(ImTextureID id) {
    const ce_texture texture = {(uint64_t)id};
    return texture;
}

ce_result create_texture(ce_imgui *gui, const ce_image &image, ImTextureID *id) {
    ce_texture_desc desc = {};
    desc.label = "ImGui's fonts";
    desc.filter = CE_FILTER_LINEAR;
    ce_texture texture = {};
    CE_TRY(ce_texture_create(gui->context, &image, &desc, &texture));
    *id = (ImTextureID)texture.id;
    return CE_OK;
}

#if IMGUI_VERSION_NUM >= 19200

/* ImGui adds glyphs as it needs them, at the display's scale. */
ce_result upload(ce_imgui *gui, ImTextureData &data) {
    const bool is_new = data.Status == ImTextureStatus_WantCreate;
    const ImTextureRect changed = data.UpdateRect;
    const ce_region part = is_new ? ce_region{0, 0, data.Width, data.Height}
                                  : ce_region{changed.x, changed.y, changed.w, changed.h};
    ImVector<ce_color> pixels;
    pixels.reserve(part.width * part.height);
    for (int y = part.y; y < part.y + part.height; y++) {
        for (int x = part.x; x < part.x + part.width; x++) {
            const uint8_t *at = static_cast<const uint8_t *>(data.GetPixelsAt(x, y));
            pixels.push_back(data.BytesPerPixel == 1 ? ce_color{255, 255, 255, at[0]}
                                                     : ce_color{at[0], at[1], at[2], at[3]});
        }
    }
    const ce_image image = {part.width, part.height, reinterpret_cast<uint8_t *>(pixels.Data), {}};
    ImTextureID id = data.TexID;
    CE_TRY(is_new ? create_texture(gui, image, &id)
                  : ce_texture_update(gui->context, texture_of(id), part.x, part.y, &image));
    data.SetTexID(id);
    data.SetStatus(ImTextureStatus_OK);
    return CE_OK;
}

/* Frames that are still on their way keep it alive. */
void release(ce_imgui *gui, ImTextureData &data) {
    ce_texture_release(gui->context, texture_of(data.TexID));
    data.SetTexID(ImTextureID_Invalid);
    data.SetStatus(ImTextureStatus_Destroyed);
}

ce_result update_fonts(ce_imgui *gui, const ce_view &) {
    for (ImTextureData *data : ImGui::GetPlatformIO().Textures) {
        if (data->Status == ImTextureStatus_WantDestroy) {
            release(gui, *data);
        } else if (data->Status == ImTextureStatus_WantCreate ||
                   data->Status == ImTextureStatus_WantUpdates) {
            CE_TRY(upload(gui, *data));
        }
    }
    return CE_OK;
}

void release_fonts(ce_imgui *gui) {
    for (ImTextureData *data : ImGui::GetPlatformIO().Textures) release(gui, *data);
}

#else

void release_fonts(ce_imgui *gui) {
    ImFontAtlas &fonts = *gui->imgui->IO.Fonts;
    ce_texture_release(gui->context, texture_of(fonts.TexID));
    fonts.SetTexID(ImTextureID());
}

/* All glyphs are in one texture, which is made again for a new font or a new scale. */
ce_result update_fonts(ce_imgui *gui, const ce_view &view) {
    ImFontAtlas &fonts = *gui->imgui->IO.Fonts;
    if (fonts.IsBuilt() && fonts.TexID && gui->font_scale == view.scale) return CE_OK;
    release_fonts(gui);
    gui->font_scale = view.scale;
#if IMGUI_VERSION_NUM >= 19190
    ImVector<ImFontConfig> &sources = fonts.Sources;
#else
    ImVector<ImFontConfig> &sources = fonts.ConfigData;
#endif
    if (sources.empty()) fonts.AddFontDefault();
    for (ImFontConfig &font : sources) font.RasterizerDensity = view.scale;
    fonts.ClearTexData();
    ce_image image = {};
    fonts.GetTexDataAsRGBA32(&image.pixels, &image.width, &image.height);
    return create_texture(gui, image, &fonts.TexID);
}

#endif

/* Settings. They pass through the recording, so that a replay has its windows where they were. */

ce_result load_settings(ce_imgui *gui) {
    ce_bytes text = {};
    const ce_result result = ce_replay_read_file(gui->context, settings_name,
                                                 gui->settings_path.text, settings_limit, &text);
    if (result == CE_OK && text.size > 0)
        ImGui::LoadIniSettingsFromMemory(reinterpret_cast<const char *>(text.data), text.size);
    ce_bytes_free(&text);
    return result == CE_ERROR_NOT_FOUND ? CE_OK : ce_report_problem(gui->context, result);
}

ce_result save_settings(ce_imgui *gui) {
    if (!gui->settings_path.text[0]) return CE_OK;
    gui->imgui->IO.WantSaveIniSettings = false;
    size_t size = 0;
    const char *text = ImGui::SaveIniSettingsToMemory(&size);
    return ce_report_problem(
        gui->context,
        ce_replay_write_file(gui->context, settings_name, gui->settings_path.text, text, size));
}

/* The services */

ce_result begin_frame(void *self, ce_tick *tick) {
    ce_imgui *gui = static_cast<ce_imgui *>(self);
    ImGui::SetCurrentContext(gui->imgui);
    ImGuiIO &io = gui->imgui->IO;
    io.DisplaySize = ImVec2(tick->view.size.x, tick->view.size.y);
    io.DisplayFramebufferScale = ImVec2(tick->view.scale, tick->view.scale);
    io.DeltaTime = tick->real_delta_seconds;
    feed(gui, io, tick->input, get_cursor(gui->context) != CE_CURSOR_CAPTURED);
    if (IMGUI_VERSION_NUM < 19200) CE_TRY(update_fonts(gui, tick->view));
    new_frame(gui);
    gui->in_frame = true;
    return CE_OK;
}

ce_result end_frame(void *self, ce_tick *tick) {
    ce_imgui *gui = static_cast<ce_imgui *>(self);
    if (!gui->in_frame) return CE_OK; /* It was created during this update. */
    gui->in_frame = false;
    ImGui::SetCurrentContext(gui->imgui);
    ImGui::Render();
    if (IMGUI_VERSION_NUM >= 19200) CE_TRY(update_fonts(gui, tick->view));
    const ImGuiIO &io = gui->imgui->IO;
    CE_TRY(claim_mouse(gui));
    CE_TRY(claim_keyboard(gui));
    CE_TRY(claim_text(gui, gui->imgui->PlatformImeData));
    CE_TRY(claim_cursor(gui, (io.WantCaptureMouse || io.MouseDrawCursor) &&
                                 !(io.ConfigFlags & ImGuiConfigFlags_NoMouseCursorChange)));
    return io.WantSaveIniSettings ? save_settings(gui) : CE_OK;
}

/* The last save. Later the run would be over, and a recording with it. */
ce_result stop(void *self, ce_context *) {
    ce_imgui *gui = static_cast<ce_imgui *>(self);
    ImGui::SetCurrentContext(gui->imgui);
    const ce_result result = gui->imgui->SettingsDirtyTimer > 0 ? save_settings(gui) : CE_OK;
    gui->settings_path.text[0] = 0;
    return result;
}

ce_result attach(ce_imgui *gui) {
    ce_service_desc begin = {};
    begin.name = "ImGui";
    begin.self = gui;
    ce_service_desc end = begin, last = begin;
    begin.order = INT_MIN;
    begin.step = begin_frame;
    end.order = INT_MAX;
    end.step = end_frame;
    end.after_update = true;
    last.stop = stop;
    CE_TRY(ce_service_attach(gui->context, &begin, &gui->services[0]));
    CE_TRY(ce_service_attach(gui->context, &end, &gui->services[1]));
    return ce_service_attach(gui->context, &last, &gui->services[2]);
}

ce_result start(ce_imgui *gui, const ce_imgui_desc *desc) {
    ImGuiIO &io = gui->imgui->IO;
    io.BackendPlatformUserData = gui;
    io.BackendPlatformName = io.BackendRendererName = "Cadence";
    io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors | ImGuiBackendFlags_RendererHasVtxOffset;
    io.IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = [](ImGuiContext *) { return paste(); };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) { copy(text); };
    platform.Platform_OpenInShellFn = [](ImGuiContext *, const char *url) {
        return ce_open_url(current()->context, url) == CE_OK;
    };
#else
    io.GetClipboardTextFn = [](void *) { return paste(); };
    io.SetClipboardTextFn = [](void *, const char *text) { copy(text); };
#endif
#if IMGUI_VERSION_NUM >= 19200
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    platform.Renderer_TextureMaxWidth = platform.Renderer_TextureMaxHeight = 4096;
#endif
    CE_TRY(attach(gui));
    CE_TRY(push_focus(gui, CE_DEVICE_MOUSE, &gui->mouse_focus));
    CE_TRY(claim_mouse(gui));
    if (!desc || !desc->settings_path) return CE_OK;
    CE_TRY(ce_path_absolute(desc->settings_path, &gui->settings_path));
    return load_settings(gui);
}

/* Drawing */

uint8_t channel(ImU32 color, int shift) {
    return static_cast<uint8_t>(color >> shift);
}

void convert(ce_imgui *gui, const ImDrawList &list) {
    gui->vertices.resize(list.VtxBuffer.Size);
    ce_vertex *vertex = gui->vertices.Data;
    for (const ImDrawVert &from : list.VtxBuffer) {
        *vertex++ = {{from.pos.x, from.pos.y, 0},
                     {from.uv.x, from.uv.y},
                     {channel(from.col, IM_COL32_R_SHIFT), channel(from.col, IM_COL32_G_SHIFT),
                      channel(from.col, IM_COL32_B_SHIFT), channel(from.col, IM_COL32_A_SHIFT)}};
    }
    gui->indices.resize(list.IdxBuffer.Size);
    uint32_t *index = gui->indices.Data;
    for (const ImDrawIdx from : list.IdxBuffer) *index++ = from;
}

ce_result draw(const ce_imgui *gui, ce_pass *pass, const ImDrawCmd &command) {
    /* A callback would expect a graphics API, which this thread does not have. */
    if (command.UserCallback || command.ElemCount == 0) return CE_OK;
    ce_mesh mesh = {};
    mesh.texture = texture_of(command.GetTexID());
    ce_vec2 size;
    if (ce_texture_get_size(gui->context, mesh.texture, &size) == CE_ERROR_STALE_HANDLE)
        return CE_OK;
    mesh.vertices = gui->vertices.Data + command.VtxOffset;
    mesh.vertex_count = static_cast<size_t>(gui->vertices.Size) - command.VtxOffset;
    mesh.indices = gui->indices.Data + command.IdxOffset;
    mesh.index_count = command.ElemCount;
    const ImVec4 clip = command.ClipRect;
    if (clip.z <= clip.x || clip.w <= clip.y) return CE_OK;
    CE_TRY(ce_pass_push_clip(pass, {clip.x, clip.y, clip.z - clip.x, clip.w - clip.y}));
    CE_TRY(ce_draw_mesh(pass, &mesh));
    return ce_pass_pop_clip(pass);
}

} // namespace

ce_result ce_imgui_create(ce_context *context, const ce_imgui_desc *desc, ce_imgui **gui) {
    if (gui) *gui = nullptr;
    if (!context || !gui)
        return ce_fail(CE_ERROR_ARGUMENT, "ce_imgui_create: `%s` is NULL",
                       context ? "gui" : "context");
    if (!ce_is_owner(context, CE_OWNER_SIMULATION))
        return ce_fail(CE_ERROR_THREAD, "ce_imgui_create: call it in init_simulation or later");
    IMGUI_CHECKVERSION();
    void *memory = ce_allocate(ce_context_get_allocator(context), sizeof(ce_imgui));
    if (!memory) return CE_ERROR_MEMORY;
    ce_imgui *made = new (memory) ce_imgui();
    made->context = context;
    made->imgui = ImGui::CreateContext();
    ImGui::SetCurrentContext(made->imgui);
    ce_cleanup_add(
        context, &made->cleanup,
        [](void *self) { ce_imgui_destroy(static_cast<ce_imgui *>(self)); }, made);
    const ce_result result = start(made, desc);
    if (result == CE_OK) {
        *gui = made;
    } else {
        ce_imgui_destroy(made);
    }
    return result;
}

void ce_imgui_destroy(ce_imgui *gui) {
    if (!gui) return;
    ce_context *context = gui->context;
    ce_cleanup_remove(&gui->cleanup);
    ImGuiContext *before = ImGui::GetCurrentContext();
    stop(gui, context);
    for (const ce_service service : gui->services) ce_service_detach(context, service);
    pop_focus(gui, &gui->mouse_focus);
    pop_focus(gui, &gui->keyboard_focus);
    claim_text(gui, ImGuiPlatformImeData());
    claim_cursor(gui, false);
    release_fonts(gui);
    ce_bytes_free(&gui->pasted);
    ImGuiContext *imgui = gui->imgui;
    imgui->IO.BackendPlatformUserData = nullptr;
    gui->~ce_imgui();
    ce_free(ce_context_get_allocator(context), gui);
    ImGui::SetCurrentContext(before);
    ImGui::DestroyContext(imgui);
}

ce_result ce_imgui_draw(ce_imgui *gui, ce_frame_writer *frame) {
    if (!gui || !frame)
        return ce_fail(CE_ERROR_ARGUMENT, "ce_imgui_draw: `%s` is NULL", gui ? "frame" : "gui");
    ImGui::SetCurrentContext(gui->imgui);
    const ImDrawData *data = ImGui::GetDrawData();
    if (!data || data->TotalIdxCount == 0) return CE_OK;
    ce_pass_desc desc = {};
    desc.label = "ImGui";
    ce_pass *pass = ce_frame_begin_pass(frame, &desc);
    for (const ImDrawList *list : data->CmdLists) {
        convert(gui, *list);
        for (const ImDrawCmd &command : list->CmdBuffer) CE_TRY(draw(gui, pass, command));
    }
    return CE_OK;
}
