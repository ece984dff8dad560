/* Textures, fonts, sheets and maps as kinds of asset. */
#include "modules/assets/store/store.h"

#include "base/check.h"
#include "modules/assets/map/content.h"
#include "modules/assets/sheet/sheet.h"

#include <string.h>

/* Options */

void cei_pack_bytes(cei_option_packer *packer, void *bytes, size_t size) {
    if (packer->next) {
        memcpy(bytes, packer->next, size);
        packer->next += size;
        return;
    }
    if (packer->result == CE_OK)
        packer->result =
            CE_RESERVE(packer->allocator, &packer->packed, packer->packed.count + size);
    if (packer->result != CE_OK) return;
    memcpy(packer->packed.items + packer->packed.count, bytes, size);
    packer->packed.count += size;
}

void cei_pack_text(cei_option_packer *packer, const char **text) {
    size_t size = !packer->next && *text ? strlen(*text) + 1 : 0;
    CEI_PACK(packer, size);
    if (packer->next) {
        *text = size ? packer->next : NULL;
        packer->next += size;
    } else if (size > 0) {
        cei_pack_bytes(packer, (void *)*text, size);
    }
}

ce_result cei_assets_request_packed(ce_assets *assets, cei_asset_key request,
                                    cei_option_packer *packer, uint64_t *id) {
    request.options = packer->packed.items;
    request.options_size = packer->packed.count;
    if (packer->result == CE_OK) packer->result = cei_assets_request(assets, &request, id);
    ce_free(packer->allocator, packer->packed.items);
    return packer->result;
}

/* Values that are resources */

typedef struct resource_value {
    uint64_t id;
    ce_proxy_kind kind;
} resource_value;

static void release(ce_context *context, resource_value resource) {
    if (resource.kind == CE_PROXY_TEXTURE) ce_texture_release(context, (ce_texture){resource.id});
    if (resource.kind == CE_PROXY_FONT) ce_font_release(context, (ce_font){resource.id});
    if (resource.kind == CE_PROXY_PIPELINE)
        ce_pipeline_release(context, (ce_pipeline){resource.id});
}

ce_result cei_resource_value_create(ce_context *context, ce_proxy_kind kind, uint64_t id,
                                    void **value) {
    const resource_value resource = {id, kind};
    resource_value *made = ce_allocate(ce_context_get_allocator(context), sizeof *made);
    if (!made) {
        release(context, resource);
        return CE_ERROR_MEMORY;
    }
    *made = resource;
    *value = made;
    return CE_OK;
}

void cei_resource_value_destroy(ce_context *context, void *value) {
    release(context, *(const resource_value *)value);
    ce_free(ce_context_get_allocator(context), value);
}

/* Textures */

static ce_result load_texture(const ce_asset_request *request, void **value) {
    const ce_sampler *sampler = request->options;
    ce_context *context = request->context;
    ce_bytes file;
    CE_TRY(ce_file_source_read(context, &request->files, request->path, CE_LOAD_BYTE_LIMIT, &file));
    ce_texture texture;
    const ce_result result = ce_texture_decode(
        context, file.data, file.size,
        &(ce_texture_desc){request->path, sampler->filter, sampler->wrap}, &texture);
    ce_bytes_free(&file);
    CE_TRY(result);
    return cei_resource_value_create(context, CE_PROXY_TEXTURE, texture.id, value);
}

ce_result ce_assets_load_texture(ce_assets *assets, const char *path, const ce_texture_desc *desc,
                                 ce_texture *texture) {
    static const ce_asset_kind kind = {"texture", load_texture, cei_resource_value_destroy};
    CEI_REQUIRE(texture);
    texture->id = 0;
    CE_TRY(cei_store_check_caller(assets, __func__));
    const ce_sampler sampler = desc ? (ce_sampler){desc->filter, desc->wrap} : (ce_sampler){0};
    return cei_assets_request(
        assets, &(cei_asset_key){&kind, path, &sampler, sizeof sampler, .is_resource = true},
        &texture->id);
}

/* Fonts */

typedef struct font_options {
    ce_font_asset_desc desc; /* Without its list of fallbacks. */
    const char *fallbacks[CE_FONT_FALLBACK_LIMIT];
} font_options;

static void pack_font(cei_option_packer *packer, font_options *options) {
    ce_font_asset_desc *desc = &options->desc;
    int *const numbers[] = {&desc->index,           &desc->weight,           &desc->pixel_size,
                            &desc->grid.cell_width, &desc->grid.cell_height, &desc->grid.margin,
                            &desc->grid.spacing,    &desc->grid.first_cell,  &desc->grid.baseline};
    for (size_t i = 0; i < CE_COUNT_OF(numbers); i++) CEI_PACK(packer, *numbers[i]);
    CEI_PACK(packer, desc->italic);
    CEI_PACK(packer, desc->grid.proportional);
    CEI_PACK(packer, desc->fallback_count);
    cei_pack_text(packer, &desc->grid.characters);
    cei_pack_text(packer, &desc->bold);
    for (size_t i = 0; i < desc->fallback_count; i++) cei_pack_text(packer, &options->fallbacks[i]);
}

static ce_result load_font(const ce_asset_request *request, void **value) {
    font_options options = {0};
    pack_font(&(cei_option_packer){.next = request->options}, &options);
    const ce_font_asset_desc *given = &options.desc;
    ce_context *context = request->context;
    ce_font font = {0}, fallbacks[CE_FONT_FALLBACK_LIMIT] = {0};
    ce_font_desc desc = {.weight = given->weight,
                         .italic = given->italic,
                         .read = request->files.read,
                         .self = request->files.self};
    ce_result result = CE_OK;
    for (size_t i = 0; i < given->fallback_count && result == CE_OK; i++)
        result = ce_font_load(context, options.fallbacks[i], &desc, &fallbacks[i]);
    desc.pixel_size = given->pixel_size;
    desc.grid = given->grid;
    if (result == CE_OK && given->bold) {
        ce_font_desc heavy = desc;
        heavy.weight = 700;
        result = ce_font_load(context, given->bold, &heavy, &desc.bold);
    }
    desc.index = given->index;
    desc.fallbacks = fallbacks;
    desc.fallback_count = given->fallback_count;
    if (result == CE_OK) result = ce_font_load(context, request->path, &desc, &font);
    for (size_t i = 0; i < given->fallback_count; i++) ce_font_release(context, fallbacks[i]);
    ce_font_release(context, desc.bold);
    CE_TRY(result);
    return cei_resource_value_create(context, CE_PROXY_FONT, font.id, value);
}

ce_result ce_assets_load_font(ce_assets *assets, const char *path, const ce_font_asset_desc *desc,
                              ce_font *font) {
    static const ce_asset_kind kind = {"font", load_font, cei_resource_value_destroy};
    CEI_REQUIRE(font);
    font->id = 0;
    CE_TRY(cei_store_check_caller(assets, __func__));
    const ce_font_asset_desc given = desc ? *desc : (ce_font_asset_desc){0};
    if (given.fallback_count > CE_FONT_FALLBACK_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a font has at most %d fallbacks", CE_FONT_FALLBACK_LIMIT);
    font_options options = {.desc = given};
    for (size_t i = 0; i < given.fallback_count; i++) {
        CEI_REQUIRE(given.fallbacks);
        CEI_REQUIRE(given.fallbacks[i]);
        options.fallbacks[i] = given.fallbacks[i];
    }
    cei_option_packer packer = {.allocator = assets->store->allocator};
    pack_font(&packer, &options);
    return cei_assets_request_packed(
        assets, (cei_asset_key){&kind, path, .is_resource = true, .proxy_kind = CE_PROXY_FONT},
        &packer, &font->id);
}

/* Sheets and maps */

static ce_result check_no_source(const ce_file_source *files) {
    if (!files->read) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "a store reads through its own source: leave `files` unset");
}

static void pack_sheet(cei_option_packer *packer, ce_animation_sheet_desc *desc) {
    CEI_PACK(packer, desc->filter);
    cei_pack_text(packer, &desc->pivot_slice);
}

static ce_result load_sheet(const ce_asset_request *request, void **value) {
    ce_animation_sheet_desc desc = {.files = request->files};
    pack_sheet(&(cei_option_packer){.next = request->options}, &desc);
    const ce_animation_sheet *sheet = NULL;
    CE_TRY(
        cei_sheet_load(request->context, request->path, desc, cei_gallery_use_of(request), &sheet));
    *value = (void *)sheet;
    return CE_OK;
}

static void destroy_sheet(ce_context *context, void *sheet) {
    (void)context;
    cei_sheet_drop(sheet);
}

static const ce_asset_kind sheet_kind = {"sheet", load_sheet, destroy_sheet};

ce_result ce_assets_load_sheet(ce_assets *assets, const char *path,
                               const ce_animation_sheet_desc *desc, ce_asset *sheet) {
    CEI_REQUIRE(sheet);
    sheet->id = 0;
    CE_TRY(cei_store_check_caller(assets, __func__));
    ce_animation_sheet_desc given = desc ? *desc : (ce_animation_sheet_desc){0};
    CE_TRY(check_no_source(&given.files));
    cei_option_packer packer = {.allocator = assets->store->allocator};
    pack_sheet(&packer, &given);
    return cei_assets_request_packed(
        assets, (cei_asset_key){&sheet_kind, path, .adopt = cei_sheet_adopt}, &packer, &sheet->id);
}

const ce_animation_sheet *ce_asset_get_sheet(const ce_assets *assets, ce_asset sheet) {
    return ce_asset_get(assets, &sheet_kind, sheet);
}

ce_sprite ce_asset_clip_sprite(const ce_assets *assets, ce_asset sheet, const char *clip,
                               ce_clip_cursor cursor, ce_vec2 position, unsigned flips) {
    const ce_animation_sheet *latest = cei_asset_peek(assets, &sheet_kind, sheet);
    const ce_clip *found = clip ? cei_sheet_find_clip(latest, clip) : latest ? &latest->all : NULL;
    return found ? ce_clip_sprite(found, cursor, position, flips)
                 : ce_sprite_at((ce_texture){sheet.id}, position);
}

static ce_result load_map(const ce_asset_request *request, void **value) {
    const ce_map_desc desc = {request->files, *(const ce_filter *)request->options};
    const ce_map *map = NULL;
    CE_TRY(cei_map_load(request->context, request->path, desc, cei_gallery_use_of(request), &map));
    *value = (void *)map;
    return CE_OK;
}

static void destroy_map(ce_context *context, void *map) {
    (void)context;
    cei_map_let_go(map);
}

static const ce_asset_kind map_kind = {"map", load_map, destroy_map};

ce_result ce_assets_load_map(ce_assets *assets, const char *path, const ce_map_desc *desc,
                             ce_asset *map) {
    if (map) map->id = 0;
    const ce_map_desc given = desc ? *desc : (ce_map_desc){0};
    CE_TRY(check_no_source(&given.files));
    return ce_assets_load(assets, &map_kind, path, &given.filter, sizeof given.filter, map);
}

const ce_map *ce_asset_get_map(const ce_assets *assets, ce_asset map) {
    return ce_asset_get(assets, &map_kind, map);
}

ce_result ce_asset_follow_map(const ce_assets *assets, ce_asset map, ce_map_instance **instance) {
    CEI_REQUIRE(assets);
    CEI_REQUIRE(instance);
    const cei_asset *found = cei_store_find(assets->store, map);
    if (!found || found->request.kind != &map_kind)
        return ce_fail(CE_ERROR_STALE_HANDLE, "the map was released, or is no map of this store");
    const ce_map *latest = cei_asset_peek(assets, &map_kind, map);
    if (latest && !*instance) CE_TRY(ce_map_instance_create(latest, instance));
    if (!*instance) return CE_OK;
    const ce_map *current = ce_map_instance_get_map(*instance);
    if (!cei_instance_tie(*instance, map.id))
        return ce_fail(CE_ERROR_STATE,
                       "the instance follows '%s': destroy it and set it to NULL to follow '%s'",
                       current->path, found->request.path);
    return !latest || latest == current ? CE_OK : ce_map_instance_set_map(*instance, latest);
}

ce_result ce_draw_map_asset(ce_pass *pass, ce_asset map, const ce_map_instance *instance,
                            const ce_map_draw_desc *desc) {
    if (instance) return ce_draw_map(pass, instance, desc);
    ce_sprite stand_in =
        ce_sprite_at((ce_texture){map.id}, desc ? desc->pose.position : (ce_vec2){0, 0});
    stand_in.origin = (ce_vec2){0, 0};
    return ce_draw_sprite(pass, &stand_in);
}
