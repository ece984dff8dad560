/* Draws the emissions of each part as instances of one strip of quads. An instance is a run of
 * particles, and particle.vert.glsl says what its members mean. */
#include "modules/fx/particles/system.h"

#include <ce/context.h>

#include <math.h>

extern const unsigned char cei_particle_vertex_shader[], cei_particle_fragment_shader[];

_Static_assert(CEI_CURVE_SIZE == 33 && CE_PARTICLE_FRAME_LIMIT == 64 && CE_PARTICLE_RING == 2 &&
                   CE_PARTICLE_CIRCLE == 2 && CE_PARTICLE_PLAY_RANDOM == 2,
               "the shaders spell these out");

enum {
    QUADS = 1024 /* The most in one instance. */
};

static const ce_vertex_layout layout = {sizeof(ce_vec3), {{"corner", CE_ATTRIBUTE_VEC3, 0}}};

static ce_result create_quads(ce_context *context, ce_geometry *quads) {
    const ce_allocator *allocator = ce_context_get_allocator(context);
    struct {
        ce_vec3 corners[QUADS][4];
        uint32_t indices[QUADS][6];
    } *data = ce_allocate(allocator, sizeof *data);
    if (!data) return CE_ERROR_MEMORY;
    static const uint32_t triangles[] = {0, 1, 2, 2, 1, 3};
    for (uint32_t quad = 0; quad < QUADS; quad++) {
        for (uint32_t i = 0; i < 4; i++)
            data->corners[quad][i] = (ce_vec3){(float)(i & 1), (float)(i >> 1), (float)quad};
        for (uint32_t i = 0; i < 6; i++) data->indices[quad][i] = 4 * quad + triangles[i];
    }
    const ce_geometry_desc desc = {"particles",       layout,           data->corners,
                                   (size_t)4 * QUADS, data->indices[0], (size_t)6 * QUADS};
    const ce_result result = ce_geometry_create(context, &desc, quads);
    ce_free(allocator, data);
    return result;
}

ce_result cei_particle_painter_init(cei_particle_painter *painter, ce_context *context) {
    CE_TRY(create_quads(context, &painter->quads));
    const cei_particle_part largest = {.color_count = CEI_CURVE_SIZE,
                                       .scale_count = CEI_CURVE_SIZE,
                                       .frame_count = CE_PARTICLE_FRAME_LIMIT};
    ce_parameter contract[CEI_PART_PARAMETERS];
    cei_part_get_parameters(&largest, 0, 0, contract);
    const ce_pipeline_desc desc = {
        .label = "particles",
        .kind = CE_PIPELINE_MESH,
        .vertex = {"particle.vert.glsl", (const char *)cei_particle_vertex_shader, 1},
        .fragment = {"particle.frag.glsl", (const char *)cei_particle_fragment_shader, 1},
        .layout = layout,
        .parameters = contract,
        .parameter_count = CE_COUNT_OF(contract)};
    ce_pipeline pipeline;
    CE_TRY(ce_pipeline_create(context, &desc, &pipeline));
    const ce_result result =
        ce_material_create(context, &(ce_material_desc){.pipeline = pipeline}, &painter->material);
    ce_pipeline_release(context, pipeline);
    return result;
}

void cei_particle_painter_free(cei_particle_painter *painter, ce_context *context) {
    ce_geometry_release(context, painter->quads);
    ce_material_release(context, painter->material);
    ce_free(ce_context_get_allocator(context), painter->instances.items);
    ce_free(ce_context_get_allocator(context), painter->previous.items);
}

/* Which emissions a pass sees */

static bool overlaps(float from, float way, float reach, float start, float length) {
    return fmaxf(from, from + way) + reach >= start &&
           fminf(from, from + way) - reach <= start + length;
}

static bool may_show(const cei_emission *emission, const cei_particle_part *part, ce_rect view) {
    const float reach = part->reach * emission->scale +
                        part->coast * (fabsf(emission->velocity.x) + fabsf(emission->velocity.y));
    const ce_vec2 way =
        ce_vec2_scale(emission->moved, emission->is_local ? -1 : (float)(emission->end - 1));
    return overlaps(emission->position.x, way.x, reach, view.x, view.width) &&
           overlaps(emission->position.y, way.y, reach, view.y, view.height);
}

/* Links the emissions to draw to their parts, the oldest first. `layer` may be NULL for all. */
static void link_seen(ce_particles *particles, ce_rect view, const int *layer) {
    for (size_t i = particles->emissions.all.count; i > 0; i--) {
        cei_emission *emission = &particles->emissions.all.items[i - 1];
        cei_particle_part *part = cei_emission_get_part(particles, emission);
        if (!part || (layer && part->desc.layer != *layer) ||
            emission->birth > particles->clock.now || !may_show(emission, part, view))
            continue;
        emission->next_seen = (uint32_t)part->first_seen;
        part->first_seen = i;
    }
}

static const cei_emission *emission_at(const ce_particles *particles, size_t link) {
    return link ? &particles->emissions.all.items[link - 1] : NULL;
}

/* Instances */

static uint32_t count_alive(const ce_particles *particles, const cei_emission *emission) {
    const uint32_t born = cei_emission_count_born(emission, particles->clock.now);
    return born > emission->first ? born - emission->first : 0;
}

/* All instances of a draw have the same number of quads. With the mean size of the emissions, at
 * most half of them are wasted. */
static uint32_t choose_run(const ce_particles *particles, const cei_particle_part *part,
                           size_t *most_instances) {
    size_t emissions = 0, alive = 0;
    for (const cei_emission *emission = emission_at(particles, part->first_seen); emission;
         emission = emission_at(particles, emission->next_seen)) {
        emissions++;
        alive += count_alive(particles, emission);
    }
    const size_t longest = QUADS / (part->trail_segments + 1);
    const size_t mean = alive ? (alive + emissions - 1) / emissions : 1;
    const size_t run = mean < longest ? mean : longest;
    *most_instances = alive / run + emissions;
    return (uint32_t)run;
}

static void add_instance(ce_particles *particles, const cei_emission *emission, uint32_t first,
                         uint32_t count) {
    const ce_vec2 moved = emission->is_local ? (ce_vec2){0, 0} : emission->moved;
    const float turned = emission->is_local ? 0 : emission->turned;
    const ce_vec2 position = ce_vec2_add(emission->position, ce_vec2_scale(moved, (float)first));
    const double age = particles->clock.now - emission->birth - first * emission->interval;
    const uint32_t seed = emission->seed + first;
    ce_instance instance = {
        {{position.x, position.y, emission->rotation + turned * (float)first, 0, //
          moved.x, moved.y, turned, 0,                                           //
          emission->velocity.x, emission->velocity.y, emission->scale, 0,        //
          (float)age, count > 1 ? (float)emission->interval : 0, (float)count, 1}},
        emission->tint,
        {(float)(seed & 0xffff), (float)(seed >> 16)}};
    cei_particle_painter *painter = &particles->painter;
    painter->instances.items[painter->instances.count++] = instance;

    instance.model.m[12] = (float)(age - particles->clock.last_step);
    if (emission->is_local) {
        instance.model.m[0] -= emission->moved.x;
        instance.model.m[1] -= emission->moved.y;
        instance.model.m[2] -= emission->turned;
    }
    painter->previous.items[painter->previous.count++] = instance;
}

static ce_result draw_part(ce_pass *pass, ce_particles *particles, const cei_particle_part *part,
                           float sort_y) {
    cei_particle_painter *painter = &particles->painter;
    size_t most = 0;
    const uint32_t run = choose_run(particles, part, &most);
    CE_TRY(CE_RESERVE(particles->allocator, &painter->instances, most));
    CE_TRY(CE_RESERVE(particles->allocator, &painter->previous, most));
    painter->instances.count = painter->previous.count = 0;
    for (const cei_emission *emission = emission_at(particles, part->first_seen); emission;
         emission = emission_at(particles, emission->next_seen)) {
        const uint32_t alive = count_alive(particles, emission);
        for (uint32_t done = 0; done < alive; done += run)
            add_instance(particles, emission, emission->first + done,
                         alive - done < run ? alive - done : run);
    }
    ce_parameter parameters[CEI_PART_PARAMETERS];
    cei_part_get_parameters(part, particles->desc.snap, sort_y, parameters);
    /* A mesh sorts by its model's y. The shader takes that off again. */
    const ce_mat4 model = ce_mat4_translation((ce_vec3){0, sort_y, 0});
    return ce_draw_mesh(pass, &(ce_mesh){.geometry = painter->quads,
                                         .count = (size_t)6 * run * (part->trail_segments + 1),
                                         .material = painter->material,
                                         .texture = part->texture,
                                         .model = &model,
                                         .parameters = parameters,
                                         .parameter_count = CE_COUNT_OF(parameters),
                                         .instances = painter->instances.items,
                                         .instance_count = painter->instances.count,
                                         .previous_instances = painter->previous.items});
}

/* Draws and unlinks the parts of `layer`, and returns the lowest layer that is left, or INT64_MAX.
 */
static int64_t draw_linked(ce_pass *pass, ce_particles *particles, int64_t layer, float sort_y,
                           ce_result *result) {
    int64_t lowest = INT64_MAX;
    for (size_t i = 0; i < particles->effects.count; i++) {
        const cei_particle_effect *effect = &particles->effects.items[i];
        for (size_t j = 0; j < effect->count; j++) {
            cei_particle_part *part = &effect->parts[j];
            if (!part->first_seen) continue;
            if (part->desc.layer == layer) {
                if (*result == CE_OK) *result = draw_part(pass, particles, part, sort_y);
                part->first_seen = 0;
            } else if (part->desc.layer < lowest) {
                lowest = part->desc.layer;
            }
        }
    }
    return lowest;
}

static ce_result draw(ce_pass *pass, ce_particles *particles, const int *only) {
    const ce_result checked = cei_particles_check(particles);
    if (!particles) return ce_pass_skip_draw(pass, checked);
    CE_TRY(cei_particles_keep(particles, checked));
    ce_rect view = ce_camera_bounds(ce_pass_get_camera(pass), ce_pass_get_view(pass));
    const float snap = particles->desc.snap;
    view = (ce_rect){view.x - snap, view.y - snap, view.width + 2 * snap, view.height + 2 * snap};
    /* Far enough below the view to come after a tall sprite whose feet are outside it. */
    const float below = floorf(view.y + 2 * view.height);
    link_seen(particles, view, only);
    ce_result result = CE_OK;
    for (int64_t layer = INT64_MIN; layer != INT64_MAX;)
        layer = draw_linked(pass, particles, layer, isfinite(below) ? below : 0, &result);
    return result == CE_ERROR_MEMORY ? ce_pass_skip_draw(pass, result) : result;
}

ce_result ce_draw_particles(ce_pass *pass, ce_particles *particles) {
    return draw(pass, particles, NULL);
}

ce_result ce_draw_particle_layer(ce_pass *pass, ce_particles *particles, int layer) {
    return draw(pass, particles, &layer);
}
