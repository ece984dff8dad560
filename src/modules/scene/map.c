/* Layers of maps on nodes. */
#include "state.h"

#include <ce/assets/map_draw.h>

#include <string.h>

/* It holds no pointer into the map, which the instance may swap for another version. */
typedef struct kept_layer {
    ce_map_instance *instance;
    ce_material material;
    bool no_parallax, whole;
    size_t place; /* Where it was among the layers. */
    int id;
    char name[];
} kept_layer;

static bool is_kept(const kept_layer *kept, const ce_map_layer *layer) {
    return kept->id ? layer->id == kept->id : strcmp(layer->name, kept->name) == 0;
}

static const ce_map_layer *find_layer(kept_layer *kept) {
    const ce_map *map = ce_map_instance_get_map(kept->instance);
    for (size_t i = 0; i < map->layer_count; i++) {
        const size_t place = (kept->place + i) % map->layer_count;
        if (!is_kept(kept, &map->layers[place])) continue;
        kept->place = place;
        return &map->layers[place];
    }
    return NULL;
}

static ce_map_pose map_pose(const ce_pose *pose) {
    /* To a map, a scale of zero means one. */
    return (ce_map_pose){pose->position, pose->rotation, fmaxf(fabsf(pose->scale.y), 1e-3f)};
}

static ce_result scatter(const cei_content *content, ce_pass *pass, const cei_node_drawing *drawing,
                         cei_sprite_taker take, void *self) {
    kept_layer *kept = content->data;
    const ce_node_drawing *node = &drawing->shared;
    if (node->pose.scale.y == 0) return CE_OK;
    const ce_map_draw_desc desc = {.pose = map_pose(&node->pose),
                                   .has_previous = !cei_poses_equal(&node->pose, &node->previous),
                                   .previous = map_pose(&node->previous),
                                   .material = kept->material,
                                   .no_parallax = kept->no_parallax,
                                   .take = take,
                                   .self = self};
    if (kept->whole) return ce_draw_map(pass, kept->instance, &desc);
    const ce_map_layer *layer = find_layer(kept);
    return layer ? ce_draw_map_layer(pass, kept->instance, layer, &desc) : CE_OK;
}

static ce_result draw(const cei_content *content, ce_pass *pass, const cei_node_drawing *drawing) {
    return scatter(content, pass, drawing, NULL, NULL);
}

static cei_aabb bound(const cei_content *content, const ce_pose *from, const ce_pose *to) {
    (void)content, (void)from, (void)to;
    return CEI_AABB_EVERYWHERE;
}

/* Its entry, or the place for a new one. */
static cei_map_use *use_of(const ce_scene *scene, const ce_map_instance *instance) {
    size_t i = 0;
    while (i < scene->maps.count && scene->maps.items[i].instance != instance) i++;
    return &scene->maps.items[i];
}

static void release(const cei_content *content, ce_scene *scene) {
    const kept_layer *kept = content->data;
    cei_map_use *use = use_of(scene, kept->instance);
    if (--use->contents == 0) *use = scene->maps.items[--scene->maps.count];
    cei_holds_drop(&scene->holds, &kept->material.id, 1);
    ce_map_instance_let_go(kept->instance);
}

static void set_on_node(const cei_content *content, ce_scene *scene, bool on_node) {
    const kept_layer *kept = content->data;
    use_of(scene, kept->instance)->nodes += on_node ? 1 : SIZE_MAX;
}

static const cei_content_kind kind = {bound, draw, release, .scatter = scatter,
                                      .set_on_node = set_on_node};

ce_result cei_content_make_map(ce_scene *scene, const ce_node_map *given, cei_content *content) {
    CEI_REQUIRE_AS(given->instance, "the map's instance");
    const ce_map *map = ce_map_instance_get_map(given->instance);
    const ce_map_layer *layer = given->layer;
    if (layer && !ce_map_instance_edit_look(given->instance, layer))
        return ce_fail(CE_ERROR_ARGUMENT, "the layer is not one of '%s'", map->path);
    CE_TRY(CE_RESERVE(scene->allocator, &scene->maps, scene->maps.count + 1));
    const char *name = layer ? layer->name : "";
    const size_t name_size = strlen(name) + 1;
    kept_layer *kept = ce_allocate(scene->allocator, sizeof *kept + name_size);
    if (!kept) return CE_ERROR_MEMORY;
    *kept = (kept_layer){given->instance, given->material, given->no_parallax, .whole = !layer};
    if (layer) {
        kept->place = (size_t)(layer - map->layers);
        kept->id = layer->id;
    }
    memcpy(kept->name, name, name_size);
    content->data = kept;
    CE_TRY(cei_holds_take(&scene->holds, &given->material.id, 1));
    ce_map_instance_hold(given->instance);
    *content = (cei_content){&kind, CEI_AABB_EVERYWHERE, .data = kept};

    cei_map_use *use = use_of(scene, given->instance);
    if (use == scene->maps.items + scene->maps.count)
        scene->maps.items[scene->maps.count++] = (cei_map_use){.instance = given->instance};
    use->contents++;
    use->nodes++;
    return CE_OK;
}

void cei_maps_advance(ce_scene *scene, int64_t delta_ns) {
    for (size_t i = 0; i < scene->maps.count; i++)
        if (scene->maps.items[i].nodes)
            ce_map_instance_advance(scene->maps.items[i].instance, delta_ns);
}

/* The stage is the layers from `first` to `last`. */
static ce_result add_layers(ce_scene *scene, ce_map_instance *instance, ce_node root, int first,
                            int last, bool y_sort) {
    const ce_map *map = ce_map_instance_get_map(instance);
    for (int i = 0; i < (int)map->layer_count; i++) {
        const ce_map_layer *layer = &map->layers[i];
        if (layer->kind == CE_MAP_LAYER_GROUP) continue;
        const int depth = i < first ? i - first : i > last ? i - last : 0;
        const ce_node_desc desc = {layer->name, root,
                                   .order = {depth, .y_sort = y_sort && depth == 0}};
        ce_node node;
        CE_TRY(ce_node_create(scene, &desc, &node));
        CE_TRY(ce_node_set_content(
            scene, node, &(ce_node_content){.map = &(ce_node_map){instance, .layer = layer}}));
    }
    return CE_OK;
}

ce_result ce_scene_add_map(ce_scene *scene, ce_map_instance *instance,
                           const ce_scene_map_desc *desc, ce_node *root) {
    const ce_scene_map_desc given = desc ? *desc : (ce_scene_map_desc){0};
    if (root) root->id = 0;
    CEI_REQUIRE(instance);
    const ce_map *map = ce_map_instance_get_map(instance);
    const ce_map_layer *stage = given.stage ? ce_map_find_layer(map, given.stage) : NULL;
    if (given.stage && !stage)
        return ce_fail(CE_ERROR_NOT_FOUND, "'%s' has no layer '%s'", map->path, given.stage);
    if (given.y_sort && !stage)
        return ce_fail(CE_ERROR_ARGUMENT, "y_sort needs a stage: name the layer that sorts");

    ce_node made;
    CE_TRY(ce_node_create(
        scene, &(ce_node_desc){.parent = given.parent, .position = given.position}, &made));
    const int first = (int)(stage ? (size_t)(stage - map->layers) : map->layer_count);
    const int last = first + (stage ? (int)stage->inner_count : 0);
    const ce_result result = add_layers(scene, instance, made, first, last, given.y_sort);
    if (result != CE_OK) {
        ce_node_destroy(scene, made);
    } else if (root) {
        *root = made;
    }
    return result;
}
