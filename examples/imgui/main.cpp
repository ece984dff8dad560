/* Dear ImGui over a game: the inspector, and a window of our own with a second view of the game.
 * Click on the game to drop a crate. A click on a window drops none. */
#include <ce/ce.h>
#include <ce/inspector.h>
#include <ce/physics.h>
#include <ce/scene.h>

#include <imgui.h>

#include <stdio.h>

struct game {
    ce_scene *scene;
    ce_physics *world;
    ce_texture crate, close_up;
    ce_imgui *gui;
    ce_inspector *inspector;
    int crates; /* It is rewound with the scene and the world. */
    float zoom = 1.5f;
};

static ce_camera game_camera() {
    ce_camera camera = ce_camera_at({0, -140});
    camera.resolution = {640, 360};
    return camera;
}

static ce_result drop_crate(game *g, ce_vec2 position) {
    char name[32];
    snprintf(name, sizeof name, "crate %d", ++g->crates);
    const ce_node_desc node_desc = {.name = name};
    ce_node node;
    CE_TRY(ce_node_create(g->scene, &node_desc, &node));
    const ce_sprite sprite = ce_sprite_at(g->crate, {0, 0});
    ce_node_set_sprite(g->scene, node, &sprite);

    const ce_body_desc body_desc = {.position = position,
                                    .collider = {.shape = ce_physics_box(32, 32)}};
    ce_body body;
    CE_TRY(ce_body_create(g->world, &body_desc, &body));
    return ce_body_bind(g->world, body, g->scene, node);
}

static ce_result start(void *self, ce_context *context) {
    game *g = static_cast<game *>(self);
    ce_assets *assets;
    CE_TRY(ce_assets_create(context, nullptr, &assets));
    CE_TRY(ce_assets_load_texture(assets, "assets/imgui/crate.png", nullptr, &g->crate));
    CE_TRY(ce_scene_create(context, nullptr, &g->scene));
    CE_TRY(ce_physics_create(context, nullptr, &g->world));
    const ce_body_desc ground = {.type = CE_BODY_STATIC,
                                 .position = {0, 20},
                                 .collider = {.shape = ce_physics_box(640, 40)}};
    CE_TRY(ce_body_create(g->world, &ground, nullptr));
    for (int i = 0; i < 8; i++) CE_TRY(drop_crate(g, {20.0f * (i % 3) - 20, -30 - 40.0f * i}));
    const ce_target_desc target = {.width = 240, .height = 160};
    CE_TRY(ce_target_create(context, &target, &g->close_up));

    CE_TRY(ce_imgui_create(context, nullptr, &g->gui));
    const ce_snapshot_part own = ce_snapshot_of_bytes(&g->crates, sizeof g->crates);
    const ce_inspector_desc inspected = {g->scene, g->world, assets, &own, 1};
    return ce_inspector_create(context, &inspected, &g->inspector);
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = static_cast<game *>(self);
    const ce_camera camera = game_camera();
    const ce_vec2 pointer = ce_pointer_position(tick->input);
    if (ce_button_pressed(tick->input, CE_BUTTON_LEFT))
        CE_TRY(drop_crate(g, ce_camera_screen_to_world(&camera, &tick->view, pointer)));

    ImGui::SetNextWindowPos({tick->view.size.x - 266, 10}, ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Close-up", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        ImGui::Image((ImTextureID)g->close_up.id, {240, 160});
        ImGui::SliderFloat("Zoom", &g->zoom, 0.5f, 4, "%.1f", ImGuiSliderFlags_AlwaysClamp);
    }
    ImGui::End();
    return ce_inspector_show(g->inspector);
}

static ce_result draw_game(game *g, ce_frame_writer *frame, ce_camera camera, ce_texture target) {
    const ce_pass_desc desc = {
        .camera = &camera, .clear = true, .clear_color = ce_color_hex(0x2b3a55), .target = target};
    ce_pass *pass = ce_frame_begin_pass(frame, &desc);
    const ce_shape_style grass = {.color = ce_color_hex(0x3d5a45)};
    ce_draw_rectangle(pass, {-320, 0, 640, 40}, &grass);
    return ce_draw_scene(pass, g->scene, nullptr);
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    game *g = static_cast<game *>(self);
    ce_camera close = ce_camera_at({0, -40});
    close.zoom = g->zoom;
    CE_TRY(draw_game(g, frame, close, g->close_up));
    CE_TRY(draw_game(g, frame, game_camera(), {}));
    return ce_imgui_draw(g->gui, frame);
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_simulation = start, .update = update, .prepare_render_frame = prepare};
    static game g;
    const ce_app_desc app = {.context = {.title = "Dear ImGui"},
                             .runtime = {.timing = {.mode = CE_TIMING_FIXED}}};
    return ce_main(argc, argv, &app, &hooks, &g);
}
