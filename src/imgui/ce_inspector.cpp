/* The calls of ce/inspector.h. Compile this file with your game, against its Dear ImGui. */
#include <ce/ce.h>
#include <ce/inspector.h>
#include <ce/physics.h>
#include <ce/scene.h>

#include <imgui.h>
#include <imgui_internal.h>

#include <limits.h>
#include <new>

namespace {

/* The state at the end of each of the last updates. */
struct history {
    ImVector<ce_snapshot_part> parts;
    ImVector<ce_snapshot *> ring; /* It grows up to `limit`. */
    ce_cleanup cleanup;
    int limit;
    int oldest, count;
    int shown, wanted; /* Counted from the oldest. They differ until the update ends. */
    bool has_lost_part;
};

/* Something that the game may destroy at any time. An empty snapshot of it tells if it has. */
template <typename Object> struct watch {
    Object *object;
    ce_snapshot *probe;
};

/* A tab's list, which is read again in each update. */
template <typename Handle> struct listing {
    ImVector<Handle> handles;
    Handle selected;
};

} // namespace

struct ce_inspector {
    ce_context *context;
    watch<ce_scene> watched_scene;
    watch<ce_physics> watched_world;
    ce_scene *scene; /* These two are valid only while the window is being shown. */
    ce_physics *world;
    ce_assets *assets;
    ce_cleanup cleanup;
    ce_service service;
    history past;

    ImGuiTextFilter node_filter, asset_filter;
    listing<ce_node> nodes;
    listing<ce_body> bodies;
    listing<ce_character> characters;
    listing<ce_asset> loaded;
};

namespace {

/* Time */

void forget(void *self) {
    history &past = *static_cast<history *>(self);
    ce_cleanup_remove(&past.cleanup);
    for (ce_snapshot *snapshot : past.ring) ce_snapshot_destroy(snapshot);
    past.ring.clear();
}

/* The context runs the newest cleanup first. Ours stays newer than every snapshot's, so that the
 * ring never holds one that the context has destroyed. */
ce_result add_snapshot(ce_context *context, history &past) {
    ce_snapshot *snapshot = nullptr;
    CE_TRY(ce_snapshot_create(context, past.parts.Data, static_cast<size_t>(past.parts.Size),
                              &snapshot));
    past.ring.push_back(snapshot);
    ce_cleanup_remove(&past.cleanup);
    ce_cleanup_add(context, &past.cleanup, forget, &past);
    return CE_OK;
}

/* The next snapshot is created right after a save, which has shown that the parts still exist. */
ce_result remember(ce_context *context, history &past) {
    past.count = ImMin(past.count, past.shown + 1);
    if (past.count == past.limit) {
        past.oldest = (past.oldest + 1) % past.limit;
        past.count--;
    }
    const int place = (past.oldest + past.count) % past.limit;
    past.wanted = past.shown = past.count++;
    CE_TRY(ce_snapshot_save(past.ring[place]));
    const bool grows = place + 1 == past.ring.Size && past.ring.Size < past.limit;
    return grows ? add_snapshot(context, past) : CE_OK;
}

ce_result save_and_rewind(history &past, const ce_tick *tick) {
    const int back = past.shown - past.wanted;
    if (tick->delta_ns > 0 || past.count == 0) CE_TRY(remember(tick->context, past));
    if (back == 0) return CE_OK;
    past.wanted = past.shown = ImClamp(past.shown - back, 0, past.count - 1);
    return ce_snapshot_restore(past.ring[(past.oldest + past.shown) % past.limit]);
}

/* It comes after physics and animation, which would otherwise move what has just been restored. */
ce_result follow_time(void *self, ce_tick *tick) {
    history &past = static_cast<ce_inspector *>(self)->past;
    const ce_result result = past.has_lost_part ? CE_OK : save_and_rewind(past, tick);
    if (result != CE_ERROR_STATE) return result;
    forget(&past);
    past.has_lost_part = true;
    return CE_OK;
}

ce_result show_time(ce_inspector *inspector) {
    ce_context *context = inspector->context;
    const history &past = inspector->past;
    const ImVec2 size(ImGui::GetFontSize() * 4.5f, 0);
    const bool paused = ce_game_clock_is_paused(context);
    if (ImGui::Button(paused ? "Play###pause" : "Pause###pause", size))
        CE_TRY(ce_game_clock_set_paused(context, !paused));
    ImGui::SameLine();
    if (ImGui::Button("Step", size)) CE_TRY(ce_game_clock_step(context));
    if (past.has_lost_part) {
        ImGui::TextDisabled("No rewinding: a part has been destroyed.");
    } else if (past.limit > 0) {
        ImGui::SameLine();
        if (ImGui::Button("Back", size)) CE_TRY(ce_inspector_rewind(inspector, 1));
        const int newest = ImMax(past.count - 1, 0), before = past.wanted - newest;
        int place = before;
        if (ImGui::SliderInt("Rewind", &place, -newest, 0, "%d updates",
                             ImGuiSliderFlags_AlwaysClamp))
            CE_TRY(ce_inspector_rewind(inspector, before - place));
    }
    float speed = static_cast<float>(ce_game_clock_get_scale(context));
    if (!ImGui::SliderFloat("Speed", &speed, 0.05f, 4, "%.2f",
                            ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp))
        return CE_OK;
    return ce_game_clock_set_scale(context, static_cast<double>(speed));
}

/* Lists */

template <typename Owner, typename Handle>
ce_result read(ce_result (*get)(const Owner *, Handle *, size_t, size_t *), const Owner *owner,
               listing<Handle> &list) {
    size_t count = 0;
    CE_TRY(get(owner, nullptr, 0, &count));
    list.handles.resize(static_cast<int>(count));
    return get(owner, list.handles.Data, count, &count);
}

template <typename Handle, typename Name>
void filter(ImGuiTextFilter &text, listing<Handle> &list, Name name_of) {
    text.Draw("Filter");
    if (!text.IsActive()) return;
    int kept = 0;
    for (const Handle handle : list.handles) {
        if (text.PassFilter(name_of(handle))) list.handles[kept++] = handle;
    }
    list.handles.resize(kept);
}

/* Only the rows in view cost anything. A row's text is never a label, where "##" would be cut. */
template <typename Handle, typename Row> void show_list(listing<Handle> &list, Row show_row) {
    const float details = 7 * ImGui::GetFrameHeightWithSpacing();
    const float height = ImMax(ImGui::GetContentRegionAvail().y - details, details / 2);
    if (!ImGui::BeginListBox("##list", ImVec2(-FLT_MIN, height))) return;
    ImGuiListClipper clipper;
    clipper.Begin(list.handles.Size);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            const Handle handle = list.handles[i];
            ImGui::PushID(i);
            if (ImGui::Selectable("##row", handle.id == list.selected.id)) list.selected = handle;
            ImGui::SameLine(0, 0);
            show_row(i, handle);
            ImGui::PopID();
        }
    }
    ImGui::EndListBox();
}

bool edit(const char *label, ce_vec2 &value, float speed = 1) {
    float both[] = {value.x, value.y};
    const bool changed = ImGui::DragFloat2(label, both, speed, 0, 0, "%.2f");
    value = {both[0], both[1]};
    return changed;
}

/* Nodes. The setters here and below need no checks: a bad value is only reported. */

ce_node_info info_of(const ce_scene *scene, ce_node node) {
    ce_node_info info = {};
    info.name = "";
    if (ce_node_exists(scene, node)) ce_node_get_info(scene, node, &info);
    return info;
}

void show_node_row(const ce_scene *scene, ce_node node) {
    const ce_node_info info = info_of(scene, node);
    const int deepest = 16;
    int depth = 0;
    for (ce_node up = info.parent; up.id && depth < deepest; up = info_of(scene, up).parent)
        depth++;
    const ImVec4 color =
        ImGui::GetStyleColorVec4(info.hidden ? ImGuiCol_TextDisabled : ImGuiCol_Text);
    ImGui::TextColored(color, "%*s%s", 2 * depth, "", info.name[0] ? info.name : "(no name)");
}

ce_result show_nodes(ce_inspector *inspector) {
    ce_scene *scene = inspector->scene;
    CE_TRY(read(ce_scene_get_nodes, scene, inspector->nodes));
    filter(inspector->node_filter, inspector->nodes,
           [scene](ce_node node) { return info_of(scene, node).name; });
    show_list(inspector->nodes, [scene](int, ce_node node) { show_node_row(scene, node); });

    const ce_node node = inspector->nodes.selected;
    if (!ce_node_exists(scene, node)) return CE_OK;
    ce_node_info info = info_of(scene, node);
    ce_pose pose;
    CE_TRY(ce_node_get_pose(scene, node, &pose));
    ImGui::BeginDisabled(info.driven);
    if (edit("Position", pose.position)) ce_node_teleport(scene, node, pose.position);
    if (ImGui::DragFloat("Rotation", &pose.rotation, 0.01f))
        ce_node_set_rotation(scene, node, pose.rotation);
    ImGui::EndDisabled();
    if (edit("Scale", pose.scale, 0.01f)) ce_node_set_scale(scene, node, pose.scale);
    if (ImGui::DragInt("Layer", &info.order.layer, 0.1f))
        ce_node_set_order(scene, node, info.order);
    if (ImGui::Checkbox("Hidden", &info.hidden)) ce_node_set_hidden(scene, node, info.hidden);
    if (info.driven) ImGui::TextDisabled("A body or another driver moves it.");
    return CE_OK;
}

/* Physics */

void show_body_row(const ce_inspector *inspector, int place, ce_body body) {
    static const char *const types[] = {"dynamic", "kinematic", "static"};
    ce_body_state state = {};
    ce_body_get_state(inspector->world, body, &state);
    ImGui::Text("%d %s%s  %s", place, types[state.type], state.asleep ? ", asleep" : "",
                info_of(inspector->scene, ce_body_get_node(inspector->world, body)).name);
}

ce_result show_bodies(ce_inspector *inspector) {
    ce_physics *world = inspector->world;
    const ce_physics_status status = ce_physics_get_status(world);
    ImGui::Text("%d bodies, %d awake, %d joints", static_cast<int>(status.bodies),
                static_cast<int>(status.awake_bodies), static_cast<int>(status.joints));
    CE_TRY(read(ce_physics_get_bodies, world, inspector->bodies));
    show_list(inspector->bodies,
              [inspector](int place, ce_body body) { show_body_row(inspector, place, body); });

    const ce_body body = inspector->bodies.selected;
    if (!ce_body_exists(world, body)) return CE_OK;
    ce_body_state state;
    CE_TRY(ce_body_get_state(world, body, &state));
    ce_physics_pose &pose = state.poses.current;
    if (edit("Position", pose.position)) ce_body_teleport(world, body, pose);
    if (ImGui::DragFloat("Rotation", &pose.rotation, 0.01f)) ce_body_teleport(world, body, pose);
    ImGui::BeginDisabled(state.type == CE_BODY_STATIC);
    if (edit("Velocity", state.velocity)) ce_body_set_velocity(world, body, state.velocity);
    if (ImGui::DragFloat("Spin", &state.spin, 0.05f)) ce_body_set_spin(world, body, state.spin);
    ImGui::EndDisabled();
    ImGui::Text("Mass %g", static_cast<double>(state.mass));
    return CE_OK;
}

ce_result show_characters(ce_inspector *inspector) {
    ce_physics *world = inspector->world;
    const ce_scene *scene = inspector->scene;
    CE_TRY(read(ce_physics_get_characters, world, inspector->characters));
    show_list(inspector->characters, [world, scene](int place, ce_character character) {
        ImGui::Text("%d  %s", place, info_of(scene, ce_character_get_node(world, character)).name);
    });

    const ce_character character = inspector->characters.selected;
    if (!ce_character_exists(world, character)) return CE_OK;
    ce_character_state state;
    CE_TRY(ce_character_get_state(world, character, &state));
    ce_vec2 &position = state.poses.current.position;
    if (edit("Position", position)) ce_character_teleport(world, character, position);
    if (edit("Velocity", state.velocity))
        ce_character_set_velocity(world, character, state.velocity);
    ImGui::Text("%s%s%s%s", state.on_ground ? "On the ground" : "In the air",
                state.wall_left ? ", wall on the left" : "",
                state.wall_right ? ", wall on the right" : "", state.crushed ? ", crushed" : "");
    return CE_OK;
}

/* Assets */

void show_asset_row(const ce_asset_info &info) {
    static const char *const states[] = {"gone", "loading", "ready", "failed"};
    const ImVec4 color =
        info.result == CE_OK ? ImGui::GetStyleColorVec4(ImGuiCol_Text) : ImVec4(1, 0.45f, 0.4f, 1);
    ImGui::TextColored(color, "%-7s %s", states[info.state], info.path);
}

ce_result show_assets(ce_inspector *inspector) {
    const ce_assets *assets = inspector->assets;
    CE_TRY(read(ce_assets_get_all, assets, inspector->loaded));
    filter(inspector->asset_filter, inspector->loaded,
           [assets](ce_asset asset) { return ce_asset_get_info(assets, asset).path; });
    show_list(inspector->loaded,
              [assets](int, ce_asset asset) { show_asset_row(ce_asset_get_info(assets, asset)); });

    const ce_asset asset = inspector->loaded.selected;
    const ce_asset_info info = ce_asset_get_info(assets, asset);
    if (info.state == CE_ASSET_NONE) return CE_OK;
    ImGui::Text("%s, revision %u", info.kind, static_cast<unsigned>(info.revision));
    if (info.message[0]) ImGui::TextWrapped("%s", info.message);
    ce_vec2 size;
    if (info.state != CE_ASSET_READY ||
        ce_texture_get_size(inspector->context, ce_texture{asset.id}, &size) != CE_OK)
        return CE_OK;
    ImGui::Text("%g x %g pixels", static_cast<double>(size.x), static_cast<double>(size.y));
    const ImVec2 room = ImMax(ImGui::GetContentRegionAvail(), ImVec2(32, 32));
    const float zoom = ImMin(room.x / size.x, room.y / size.y);
    ImGui::Image((ImTextureID)asset.id, ImVec2(size.x * zoom, size.y * zoom));
    return CE_OK;
}

template <typename Object>
ce_result start_watch(ce_context *context, Object *object, ce_snapshot_part (*part_of)(Object *),
                      watch<Object> &watched) {
    if (!object) return CE_OK;
    watched.object = object;
    const ce_snapshot_part part = part_of(object);
    return ce_snapshot_create(context, &part, 1, &watched.probe);
}

/* Gives the object if it still exists. If it has gone, the window says so. */
template <typename Object>
ce_result look_for(const char *noun, const watch<Object> &watched, Object *&found) {
    const ce_result result = watched.object ? ce_snapshot_check(watched.probe) : CE_OK;
    found = result == CE_OK ? watched.object : nullptr;
    if (result != CE_ERROR_STATE) return result;
    ImGui::TextDisabled("The %s has been destroyed.", noun);
    return CE_OK;
}

ce_result show_tabs(ce_inspector *inspector) {
    CE_TRY(look_for("scene", inspector->watched_scene, inspector->scene));
    CE_TRY(look_for("world", inspector->watched_world, inspector->world));
    const struct {
        const char *name;
        bool has;
        ce_result (*show)(ce_inspector *);
    } tabs[] = {
        {"Nodes", inspector->scene != nullptr, show_nodes},
        {"Bodies", inspector->world != nullptr, show_bodies},
        {"Characters", ce_physics_get_status(inspector->world).characters > 0, show_characters},
        {"Assets", inspector->assets != nullptr, show_assets}};
    if (!ImGui::BeginTabBar("tabs")) return CE_OK;
    ce_result result = CE_OK;
    for (const auto &tab : tabs) {
        if (result != CE_OK || !tab.has || !ImGui::BeginTabItem(tab.name)) continue;
        result = tab.show(inspector);
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
    return result;
}

ce_result start_history(ce_inspector *inspector, const ce_inspector_desc &desc) {
    history &past = inspector->past;
    past.limit = desc.history ? desc.history : 600;
    past.parts.push_back(ce_snapshot_of_game_clock(inspector->context));
    if (desc.world) past.parts.push_back(ce_snapshot_of_physics(desc.world));
    if (desc.scene) past.parts.push_back(ce_snapshot_of_scene(desc.scene));
    for (size_t i = 0; i < desc.part_count; i++) past.parts.push_back(desc.parts[i]);
    CE_TRY(add_snapshot(inspector->context, past));
    ce_service_desc service = {};
    service.name = "the inspector";
    service.order = INT_MAX;
    service.self = inspector;
    service.step = follow_time;
    service.after_update = true;
    return ce_service_attach(inspector->context, &service, &inspector->service);
}

} // namespace

ce_result ce_inspector_create(ce_context *context, const ce_inspector_desc *desc,
                              ce_inspector **inspector) {
    if (inspector) *inspector = nullptr;
    const ce_inspector_desc options = desc ? *desc : ce_inspector_desc();
    if (!context || !inspector || (options.part_count > 0 && !options.parts))
        return ce_fail(CE_ERROR_ARGUMENT, "ce_inspector_create: `%s` is NULL",
                       !context     ? "context"
                       : !inspector ? "inspector"
                                    : "parts");
    if (options.history < 0 || options.history > INT_MAX / 4)
        return ce_fail(CE_ERROR_ARGUMENT, "the inspector's history is %d, and must be from 0 to %d",
                       options.history, INT_MAX / 4);
    void *memory = ce_allocate(ce_context_get_allocator(context), sizeof(ce_inspector));
    if (!memory) return CE_ERROR_MEMORY;
    ce_inspector *made = new (memory) ce_inspector();
    made->context = context;
    made->assets = options.assets;
    /* The probes are older than the cleanup, so the context comes to the inspector before them. */
    ce_result result =
        start_watch(context, options.scene, ce_snapshot_of_scene, made->watched_scene);
    if (result == CE_OK)
        result = start_watch(context, options.world, ce_snapshot_of_physics, made->watched_world);
    ce_cleanup_add(
        context, &made->cleanup,
        [](void *self) { ce_inspector_destroy(static_cast<ce_inspector *>(self)); }, made);
    if (result == CE_OK && !options.no_history) result = start_history(made, options);
    if (result == CE_OK) {
        *inspector = made;
    } else {
        ce_inspector_destroy(made);
    }
    return result;
}

void ce_inspector_destroy(ce_inspector *inspector) {
    if (!inspector) return;
    ce_cleanup_remove(&inspector->cleanup);
    ce_service_detach(inspector->context, inspector->service);
    forget(&inspector->past);
    ce_snapshot_destroy(inspector->watched_scene.probe);
    ce_snapshot_destroy(inspector->watched_world.probe);
    const ce_allocator *allocator = ce_context_get_allocator(inspector->context);
    inspector->~ce_inspector();
    ce_free(allocator, inspector);
}

ce_result ce_inspector_show(ce_inspector *inspector) {
    if (!inspector) return ce_fail(CE_ERROR_ARGUMENT, "ce_inspector_show: `inspector` is NULL");
    const ImGuiContext *imgui = ImGui::GetCurrentContext();
    if (!imgui || !imgui->WithinFrameScope)
        return ce_fail(CE_ERROR_STATE, "ce_inspector_show: call it in an update that begins after "
                                       "ce_imgui_create()");
    const float unit = ImGui::GetFontSize();
    ImGui::SetNextWindowPos(ImVec2(10, 10), ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize(ImVec2(24 * unit, ImMin(38 * unit, imgui->IO.DisplaySize.y - 20)),
                             ImGuiCond_FirstUseEver);
    ce_result result = CE_OK;
    if (ImGui::Begin("Inspector")) {
        result = show_time(inspector);
        if (result == CE_OK) result = show_tabs(inspector);
    }
    ImGui::End();
    return result;
}

ce_result ce_inspector_rewind(ce_inspector *inspector, int updates) {
    if (!inspector) return ce_fail(CE_ERROR_ARGUMENT, "ce_inspector_rewind: `inspector` is NULL");
    CE_TRY(ce_game_clock_set_paused(inspector->context, true));
    history &past = inspector->past;
    past.wanted = ImClamp(past.wanted - ImClamp(updates, -past.limit, past.limit), -1, past.count);
    return CE_OK;
}
