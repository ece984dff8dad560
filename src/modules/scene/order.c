/* Puts the visible nodes in order. No two keys are equal, so the order that they were found in does
 * not matter. It is a radix sort that passes over the bytes which all keys share. */
#include "state.h"

#include <string.h>

static uint64_t rising(int value) {
    return (uint32_t)value ^ 0x80000000u;
}

uint64_t cei_depth(int layer, float sort_y) {
    const float y = sort_y + 0.0f; /* No minus zero. */
    uint32_t bits = 0;
    memcpy(&bits, &y, sizeof bits);
    return rising(layer) << 32 | (bits >> 31 ? ~bits : bits | 1u << 31);
}

static cei_order_key key_of(const cei_scene_node *node, uint32_t slot) {
    const cei_resolved *world = &node->world;
    /* Counted from the group's, this word is the same for all nodes that sort alone. */
    const uint64_t serial = node->serial - world->sort_group + (UINT64_C(1) << 63);
    return (cei_order_key){{serial, rising(node->order.rank), world->sort_group,
                            cei_depth(world->layer, world->sort_y)},
                           slot};
}

static void sort_by_byte(const cei_order_item *from, cei_order_item *to, size_t count, int shift) {
    uint32_t starts[256] = {0};
    for (size_t i = 0; i < count; i++) starts[(uint8_t)(from[i].key >> shift)]++;
    for (uint32_t byte = 0, total = 0; byte < 256; byte++) {
        total += starts[byte];
        starts[byte] = total - starts[byte];
    }
    for (size_t i = 0; i < count; i++) to[starts[(uint8_t)(from[i].key >> shift)]++] = from[i];
}

/* It is stable. `lists` are the items and a spare, and may change places. */
static void sort_by_key(cei_order_item *lists[2], size_t count, uint64_t varying) {
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(uint8_t)(varying >> shift)) continue;
        cei_order_item *sorted = lists[1];
        sort_by_byte(lists[0], sorted, count, shift);
        lists[1] = lists[0];
        lists[0] = sorted;
    }
}

static void sort_nodes(ce_scene *scene) {
    const size_t count = scene->visible.count;
    uint32_t *slots = scene->visible.items;
    cei_order_key *keys = scene->order_keys.items;
    cei_order_item *lists[2] = {scene->order_items.items, scene->order_items.items + count};
    uint64_t varying[CE_COUNT_OF(keys->words)] = {0};
    scene->needing_owner = 0;
    for (size_t i = 0; i < count; i++) {
        cei_node_fetch_ahead(scene, slots, i, count, offsetof(cei_scene_node, world.layer),
                             offsetof(cei_scene_node, local));
        const cei_scene_node *node = &scene->nodes.items[slots[i]];
        keys[i] = key_of(node, slots[i]);
        scene->needing_owner += node->needs_owner;
        lists[0][i].place = (uint32_t)i;
        for (size_t word = 0; word < CE_COUNT_OF(varying); word++)
            varying[word] |= keys[i].words[word] ^ keys[0].words[word];
    }
    for (size_t word = 0; word < CE_COUNT_OF(varying); word++) {
        if (!varying[word]) continue;
        for (size_t i = 0; i < count; i++) lists[0][i].key = keys[lists[0][i].place].words[word];
        sort_by_key(lists, count, varying[word]);
    }
    for (size_t i = 0; i < count; i++) slots[i] = keys[lists[0][i].place].slot;
}

static void sort_pieces(ce_scene *scene) {
    const size_t count = scene->pieces.count;
    cei_order_item *lists[2] = {scene->order_items.items, scene->order_items.items + count};
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++) {
        const cei_sorted_sprite *piece = &scene->pieces.items[i];
        lists[0][i] = (cei_order_item){cei_depth(piece->layer, piece->sort_y), (uint32_t)i};
        varying |= lists[0][i].key ^ lists[0][0].key;
    }
    sort_by_key(lists, count, varying);
    scene->piece_order = lists[0];
}

ce_result cei_scene_sort(ce_scene *scene) {
    const size_t nodes = scene->visible.count, pieces = scene->pieces.count;
    CE_TRY(CE_RESERVE(scene->allocator, &scene->order_keys, nodes));
    CE_TRY(CE_RESERVE(scene->allocator, &scene->order_items,
                      2 * (nodes > pieces ? nodes : pieces) + 1));
    sort_nodes(scene);
    sort_pieces(scene);
    return CE_OK;
}
