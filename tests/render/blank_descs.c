/* A descriptor that is all zero but for the obvious member never draws nothing in silence. */
#include "support/rig.h"

static const ce_color red = {255, 0, 0, 255};
static const ce_vec2 place = {4, 4};
static ce_texture texture;

enum {
    BLANK_COUNT = 16
};

static ce_result draw_blank(void *which, ce_frame_writer *frame) {
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    const ce_sprite good = ce_sprite_at(texture, place), blank = {.texture = texture};
    const ce_vec2 points[] = {{0, 0}, {9, 0}, {0, 9}};
    const ce_vertex vertices[] = {{.position = {0, 0}}, {.position = {9, 0}}, {.position = {0, 9}}};
    ce_text_style style = ce_text_style_default();
    ce_mesh mesh = {0};
    ce_text_layout layout;
    /* So that the blank ones could take the short way. */
    CE_TRY(ce_draw_sprite(pass, &good));
    switch (*(int *)which) {
    case 0:
        return ce_draw_sprite(pass, &(ce_sprite){.texture = texture});
    case 1:
        return (ce_draw_sprite)(pass, &blank);
    case 2:
        return ce_draw_sprites(pass, &blank, 1);
    case 3:
        return ce_draw_nine_slice(pass, &blank, (ce_borders){0}, (ce_rect){0, 0, 9, 9});
    case 4:
        return ce_draw_circle(pass, place, 3, &(ce_shape_style){.stroke = 3});
    case 5:
        return ce_draw_rectangle(pass, (ce_rect){0, 0, 9, 9}, &(ce_shape_style){.radius = 3});
    case 6:
        return ce_draw_polyline(pass, points, 3, &(ce_shape_style){.stroke = 3});
    case 7:
        return ce_draw_text(pass, "a", place, &(ce_text_style){.size = 30});
    case 8:
        return ce_draw_text(pass, "a", place, &(ce_text_style){.color = red});
    case 9:
        style.spans = &(ce_text_span){0, 1, .color = red};
        style.span_count = 1;
        return ce_draw_text(pass, "a", place, &style);
    case 10:
        CE_TRY(ce_text_layout_create(rig.context, "a", 1, &(ce_text_style){.size = 30}, &layout));
        return ce_draw_text_layout(pass, layout, place, NULL);
    case 11:
        return ce_draw_mesh(pass, &(ce_mesh){.vertices = vertices, .vertex_count = 3});
    case 12:
        CE_TRY(ce_geometry_create(rig.context,
                                  &(ce_geometry_desc){.vertices = vertices, .vertex_count = 3},
                                  &mesh.geometry));
        return ce_draw_mesh(pass, &mesh);
    case 13:
        return ce_draw_sprite(ce_frame_begin_pass(frame, &(ce_pass_desc){.clear_color = red}),
                              &good);
    case 14:
        CE_TRY(ce_pass_push_transform(pass, (ce_pose){.position = place}, NULL));
        return ce_draw_sprite(pass, &good);
    default:
        return ce_draw_sprite(
            ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &(ce_camera){.position = place}}),
            &good);
    }
}

static void each_warns_once(void **state) {
    (void)state;
    for (int which = 0; which < BLANK_COUNT; which++) {
        rig_begin(&(rig_desc){.hooks.prepare_render_frame = draw_blank, .game = &which});
        rig.expects_complaints = true;
        texture = rig_texture(4, 4, red);
        rig_step(3);
        if (rig.complaints != 1) fail_msg("%d gave %d warnings", which, (int)rig.complaints);
        rig_end();
    }
}

static ce_result draw_faded(void *game, ce_frame_writer *frame) {
    (void)game;
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.clear = true});
    ce_sprite sprite = ce_sprite_at(texture, place);
    sprite.tint = (ce_color){0};
    sprite.scale = (ce_vec2){0, 0};
    CE_TRY(ce_draw_sprite(pass, &sprite));
    CE_TRY(ce_draw_circle(pass, place, 3, &(ce_shape_style){.color = {0, 0, 0, 0}}));
    CE_TRY(ce_draw_circle(pass, place, 3, &(ce_shape_style){{255, 0, 0, 0}, .stroke = 1}));
    CE_TRY(
        ce_draw_circle(pass, place, 3, &(ce_shape_style){.stroke = 1, .blend = CE_BLEND_OPAQUE}));
    const ce_camera camera = ce_camera_screen();
    pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera, .clear_color = red});
    ce_text_style style = ce_text_style_default();
    style.color = (ce_color){0};
    style.size = 0;
    return ce_draw_text(pass, "a", place, &style);
}

static void what_has_faded_out_or_erases_does_not_warn(void **state) {
    (void)state;
    rig_begin(&(rig_desc){.hooks.prepare_render_frame = draw_faded});
    texture = rig_texture(4, 4, red);
    rig_step(1);
    assert_int_equal(rig.complaints, 0);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_warns_once),
        cmocka_unit_test(what_has_faded_out_or_erases_does_not_warn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
