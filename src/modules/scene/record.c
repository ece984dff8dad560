/* Copies the visible nodes into a pass, with the tiles that sort among them. */
#include "record.h"

#include <ce/clock.h>

enum {
    PARALLEL_FROM = 4096
};

static void aim(const ce_scene *scene, uint32_t slot, cei_node_drawing *drawing) {
    const cei_poses *poses = &scene->nodes.items[slot].world.poses;
    drawing->shared.node = cei_node_handle(scene, slot);
    drawing->shared.pose = poses->shown;
    drawing->shared.previous = poses->previous;
}

static ce_result blame(const cei_scene_node *node, ce_result result) {
    if (result == CE_OK) return CE_OK;
    return ce_fail(result, "the node '%s': %s", cei_node_label(node), ce_error_message());
}

typedef struct gathering {
    ce_scene *scene;
    int layer;
} gathering;

static ce_result take_piece(void *self, const ce_sprite *sprite, float sort_y) {
    const gathering *from = self;
    ce_scene *scene = from->scene;
    CE_TRY(CE_RESERVE(scene->allocator, &scene->pieces, scene->pieces.count + 1));
    scene->pieces.items[scene->pieces.count++] = (cei_sorted_sprite){*sprite, from->layer, sort_y};
    return CE_OK;
}

static bool scatters(const cei_scene_node *node) {
    return node->content.kind->scatter && node->order.y_sort;
}

static bool ranks_before(const cei_scene_node *a, const cei_scene_node *b) {
    return a->order.rank != b->order.rank ? a->order.rank < b->order.rank : a->serial < b->serial;
}

/* Moves the visible nodes that scatter to the end of the list, in order, and returns where they
 * start. They are few, and have no bounds. */
static size_t set_scattering_apart(ce_scene *scene) {
    uint32_t *slots = scene->visible.items;
    const cei_scene_node *nodes = scene->nodes.items;
    size_t start = scene->visible.count;
    for (size_t i = scene->maps.count ? start : 0; i-- > 0;) {
        const uint32_t slot = slots[i];
        if (isfinite(scene->index.entries.items[slot].box.low.x) || !scatters(&nodes[slot]))
            continue;
        slots[i] = slots[--start];
        size_t at = start;
        for (; at + 1 < scene->visible.count && ranks_before(&nodes[slots[at + 1]], &nodes[slot]);
             at++)
            slots[at] = slots[at + 1];
        slots[at] = slot;
    }
    return start;
}

/* Takes those nodes from the visible ones, and lists their pieces. */
static ce_result gather_pieces(ce_scene *scene, ce_pass *pass, cei_node_drawing drawing) {
    const size_t end = scene->visible.count;
    scene->visible.count = set_scattering_apart(scene);
    scene->pieces.count = 0;
    for (size_t i = scene->visible.count; i < end; i++) {
        const cei_scene_node *node = &scene->nodes.items[scene->visible.items[i]];
        aim(scene, scene->visible.items[i], &drawing);
        CE_TRY(blame(node, node->content.kind->scatter(&node->content, pass, &drawing, take_piece,
                                                       &(gathering){scene, node->world.layer})));
    }
    return CE_OK;
}

/* How many pieces are drawn before the visible node at `place`. A piece comes first in a tie. */
static size_t pieces_before(const ce_scene *scene, size_t place) {
    const cei_resolved *world = &scene->nodes.items[scene->visible.items[place]].world;
    const uint64_t depth = cei_depth(world->layer, world->sort_y);
    size_t low = 0;
    for (size_t high = scene->pieces.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (scene->piece_order[middle].key > depth) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static ce_result record_pieces(const ce_scene *scene, ce_pass *pass, size_t *next, size_t end) {
    for (; *next < end; ++*next) {
        const cei_sorted_sprite *piece = &scene->pieces.items[scene->piece_order[*next].place];
        CE_TRY(ce_pass_set_layer(pass, piece->layer));
        CE_TRY(ce_pass_set_sort_y(pass, piece->sort_y));
        CE_TRY(ce_draw_sprite(pass, &piece->sprite));
    }
    return CE_OK;
}

/* Each node comes with the pieces between it and the node before. */
static ce_result record(void *data, ce_pass *pass, size_t begin, size_t end) {
    const cei_extraction *work = data;
    const ce_scene *scene = work->scene;
    const uint32_t *slots = scene->visible.items;
    begin += work->first;
    end += work->first;
    cei_node_drawing drawing = work->drawing;
    size_t piece = begin > 0 ? pieces_before(scene, begin - 1) : 0;
    const cei_scene_node *pen = NULL; /* The node whose layer and sorting y the pass has. */
    for (size_t i = begin; i < end; i++) {
        cei_node_fetch_ahead(scene, slots, i, end, 0, offsetof(cei_scene_node, local));
        const cei_scene_node *node = &scene->nodes.items[slots[i]];
        if (piece < scene->pieces.count) {
            CE_TRY(record_pieces(scene, pass, &piece, pieces_before(scene, i)));
            pen = NULL;
        }
        if (!pen || pen->world.layer != node->world.layer)
            CE_TRY(ce_pass_set_layer(pass, node->world.layer));
        if (!pen || pen->world.sort_y != node->world.sort_y)
            CE_TRY(ce_pass_set_sort_y(pass, node->world.sort_y));
        pen = node->content.kind == &cei_sprite_content ? node : NULL; /* Others may change it. */
        aim(scene, slots[i], &drawing);
        drawing.in_view =
            work->culled || cei_aabbs_meet(&scene->index.entries.items[slots[i]].box, &work->seen);
        CE_TRY(blame(node, node->content.kind->draw(&node->content, pass, &drawing)));
    }
    return CE_OK;
}

/* Shares out each stretch that is long enough and that workers may draw. */
static ce_result record_all(cei_extraction *work, ce_pass *pass, size_t parallel_from,
                            size_t *parallel) {
    const ce_scene *scene = work->scene;
    const cei_slot_list *visible = &scene->visible;
    size_t done = 0;
    for (size_t first = 0, end = 0;
         first < visible->count && visible->count - first >= parallel_from; first = end + 1) {
        end = scene->needing_owner ? first : visible->count;
        while (end < visible->count && !scene->nodes.items[visible->items[end]].needs_owner) end++;
        if (end - first < parallel_from) continue;
        CE_TRY(record(work, pass, done, first));
        cei_extraction stretch = *work;
        stretch.first = first;
        CE_TRY(ce_pass_record_parallel(pass, end - first, record, &stretch));
        *parallel += end - first;
        done = end;
    }
    CE_TRY(record(work, pass, done, visible->count));
    size_t piece = visible->count ? pieces_before(scene, visible->count - 1) : 0;
    return record_pieces(scene, pass, &piece, scene->pieces.count);
}

static ce_result record_the_faster_way(cei_extraction *work, ce_pass *pass, cei_sharing *sharing,
                                       size_t *parallel) {
    const size_t count = work->scene->visible.count;
    if (count < PARALLEL_FROM) return record_all(work, pass, SIZE_MAX, parallel);
    const int64_t start_ns = ce_time_now();
    CE_TRY(
        record_all(work, pass, cei_sharing_choose(sharing) ? PARALLEL_FROM : SIZE_MAX, parallel));
    cei_sharing_learn(sharing, (double)(ce_time_now() - start_ns) / (double)count);
    return CE_OK;
}

ce_result cei_scene_record(ce_scene *scene, ce_pass *pass, cei_extraction *work,
                           size_t parallel_from, size_t *parallel) {
    CE_TRY(gather_pieces(scene, pass, work->drawing));
    CE_TRY(cei_scene_sort(scene));
    cei_sharing *sharing = &scene->sharing[work->drawing.viewer];
    scene->drawing = true;
    const ce_result result = parallel_from ? record_all(work, pass, parallel_from, parallel)
                                           : record_the_faster_way(work, pass, sharing, parallel);
    scene->drawing = false;
    return result;
}
