/* Who has asked for which asset. */
#include "modules/assets/store/store.h"

#include "base/check.h"

#include <string.h>

enum {
    LONGEST_DELAY = 30 /* Updates. */
};

cei_group_share *cei_asset_find_hold(const cei_asset *asset, const ce_assets *group) {
    for (size_t i = 0; i < asset->holds.count; i++) {
        if (asset->holds.items[i].group == group) return &asset->holds.items[i];
    }
    return NULL;
}

static ce_result add_hold(cei_asset *asset, ce_assets *group) {
    cei_group_share *hold = cei_asset_find_hold(asset, group);
    if (hold) {
        hold->count++;
        return CE_OK;
    }
    CE_TRY(CE_RESERVE(asset->store->allocator, &asset->holds, asset->holds.count + 1));
    asset->holds.items[asset->holds.count++] = (cei_group_share){group, 1};
    group->counts[asset->state]++;
    return CE_OK;
}

void cei_asset_drop_values(cei_asset *asset, size_t kept) {
    if (asset->values.count <= kept) return;
    const size_t dropped = asset->values.count - kept;
    for (size_t i = 0; i < dropped; i++)
        asset->request.kind->destroy(asset->store->context, asset->values.items[i]);
    memmove(asset->values.items, asset->values.items + dropped, kept * sizeof(void *));
    asset->values.count = kept;
}

/* All that the game could see. */
static void release_content(cei_asset *asset) {
    const cei_store *store = asset->store;
    ce_proxy_release(store->context, asset->proxy);
    ce_pipeline_release(store->context, asset->contract);
    cei_asset_drop_values(asset, 0);
    cei_sources_let_go(store, asset->sources);
}

void cei_asset_free(cei_asset *asset) {
    const ce_allocator *allocator = asset->store->allocator;
    ce_free(allocator, asset->values.items);
    ce_free(allocator, asset->holds.items);
    ce_free(allocator, asset->message);
    ce_free(allocator, asset);
}

static void remove_hold(cei_asset *asset, cei_group_share *hold) {
    cei_store *store = asset->store;
    hold->group->counts[asset->state]--;
    if (asset->holds.count == 1 && !store->stopping &&
        ce_resource_is_held(store->context, asset->proxy.id)) {
        *hold = (cei_group_share){&store->in_use, 1};
        store->in_use.counts[asset->state]++;
        return;
    }
    *hold = asset->holds.items[--asset->holds.count];
    if (asset->holds.count > 0) return;
    cei_store_remove(store, asset);
    release_content(asset);
    if (asset->attempt) {
        cei_attempt_cancel(asset->attempt);
    } else {
        cei_asset_free(asset);
    }
}

static void remove_holds(const cei_store *store, const ce_assets *group) {
    for (cei_asset *next = store->assets; next;) {
        cei_asset *asset = next;
        next = asset->next;
        cei_group_share *hold = cei_asset_find_hold(asset, group);
        if (hold) remove_hold(asset, hold);
    }
}

void cei_store_sweep(cei_store *store) {
    const size_t *counts = store->in_use.counts;
    if (counts[CE_ASSET_PENDING] + counts[CE_ASSET_READY] + counts[CE_ASSET_FAILED] > 0)
        remove_holds(store, &store->in_use);
}

static cei_asset *allocate_asset(cei_store *store, const cei_asset_key *request) {
    const size_t alignment = _Alignof(max_align_t);
    const size_t head_size = (sizeof(cei_asset) + alignment - 1) / alignment * alignment;
    const size_t path_size = strlen(request->path) + 1;
    cei_asset *asset = ce_allocate(store->allocator, head_size + request->options_size + path_size);
    if (!asset) return NULL;
    char *options = (char *)asset + head_size;
    *asset = (cei_asset){store, *request, .state = CE_ASSET_PENDING};
    asset->request.options =
        request->options_size ? memcpy(options, request->options, request->options_size) : NULL;
    asset->request.path = memcpy(options + request->options_size, request->path, path_size);
    asset->request.contract = NULL;
    return asset;
}

/* The contract is the pipeline with the built-in shaders, so it is the placeholder too. */
static ce_result create_contract(cei_asset *asset, const ce_pipeline_desc *desc) {
    ce_pipeline_desc plain = *desc;
    plain.label = desc->label ? desc->label : asset->request.path;
    plain.vertex = plain.fragment = (ce_shader){0};
    plain.layout = (ce_vertex_layout){0};
    CE_TRY(ce_pipeline_create(asset->store->context, &plain, &asset->contract));
    if (desc->layout.stride == 0) asset->placeholder = asset->contract.id;
    return CE_OK;
}

static ce_result start(cei_asset *asset, const cei_asset_key *request) {
    cei_store *store = asset->store;
    CE_TRY(cei_store_reserve(store));
    CE_TRY(CE_RESERVE(store->allocator, &asset->holds, 1));
    if (request->proxy_kind == CE_PROXY_TEXTURE) asset->placeholder = store->placeholder.id;
    if (request->contract) CE_TRY(create_contract(asset, request->contract));
    CE_TRY(ce_proxy_create(store->context,
                           &(ce_proxy_desc){request->path, request->proxy_kind, asset->contract},
                           &asset->proxy));
    CE_TRY(cei_attempt_start(asset));
    asset->serial = ++store->serials;
    if (ce_context_has_slow_assets(store->context))
        asset->attempt->delay = (int)(cei_hash_bytes(ce_context_get_seed(store->context),
                                                     &asset->serial, sizeof asset->serial) %
                                      LONGEST_DELAY) +
                                1;
    cei_store_insert(store, asset);
    return CE_OK;
}

ce_result cei_assets_request(ce_assets *assets, const cei_asset_key *request, uint64_t *id) {
    if (!request->path || !request->path[0])
        return ce_fail(CE_ERROR_ARGUMENT, "the path of the %s is empty", request->kind->name);
    ce_path path;
    CE_TRY(ce_path_resolve(NULL, request->path, &path));
    cei_asset_key tidy = *request;
    tidy.path = path.text;
    cei_asset *asset = cei_store_find_request(assets->store, &tidy);
    if (!asset) {
        asset = allocate_asset(assets->store, &tidy);
        if (!asset) return CE_ERROR_MEMORY;
        const ce_result result = start(asset, &tidy);
        if (result != CE_OK) {
            release_content(asset);
            cei_asset_free(asset);
            return result;
        }
    }
    CE_TRY(add_hold(asset, assets));
    *id = asset->proxy.id;
    return CE_OK;
}

ce_result ce_assets_load(ce_assets *assets, const ce_asset_kind *kind, const char *path,
                         const void *options, size_t options_size, ce_asset *asset) {
    CEI_REQUIRE(asset);
    asset->id = 0;
    CE_TRY(cei_store_check_caller(assets, __func__));
    if (!kind || !kind->name || !kind->load || !kind->destroy)
        return ce_fail(CE_ERROR_ARGUMENT, "a kind of asset needs a name, `load` and `destroy`");
    if (options_size > 0) CEI_REQUIRE(options);
    return cei_assets_request(
        assets, &(cei_asset_key){kind, path, options, .options_size = options_size}, &asset->id);
}

ce_result ce_asset_release(ce_assets *assets, ce_asset asset) {
    if (asset.id == 0) return CE_OK;
    CE_TRY(cei_store_check_caller(assets, __func__));
    cei_asset *found = cei_store_find(assets->store, asset);
    if (!found)
        return ce_fail(CE_ERROR_STALE_HANDLE,
                       "the asset was already released, or is not this store's");
    cei_group_share *hold = cei_asset_find_hold(found, assets);
    if (!hold)
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "this group has no request for '%s'",
                       found->request.path);
    if (--hold->count == 0) remove_hold(found, hold);
    return CE_OK;
}

void ce_asset_drop_old_versions(ce_assets *assets, ce_asset asset) {
    cei_asset *found = assets ? cei_store_find(assets->store, asset) : NULL;
    if (found) cei_asset_drop_values(found, 1);
}

void *cei_asset_peek(const ce_assets *assets, const ce_asset_kind *kind, ce_asset asset) {
    const cei_asset *found = assets ? cei_store_find(assets->store, asset) : NULL;
    if (!found || found->request.kind != kind || found->values.count == 0) return NULL;
    return found->values.items[found->values.count - 1];
}

void *ce_asset_get(const ce_assets *assets, const ce_asset_kind *kind, ce_asset asset) {
    cei_asset *found = assets ? cei_store_find(assets->store, asset) : NULL;
    if (found && found->request.kind == kind) found->lent = true;
    return cei_asset_peek(assets, kind, asset);
}

ce_result ce_assets_create_group(ce_assets *assets, ce_assets **group) {
    CEI_REQUIRE(group);
    *group = NULL;
    CE_TRY(cei_store_check_caller(assets, __func__));
    cei_store *store = assets->store;
    *group = ce_allocate(store->allocator, sizeof **group);
    if (!*group) return CE_ERROR_MEMORY;
    **group = (ce_assets){.store = store, .next = store->groups};
    store->groups = *group;
    return CE_OK;
}

void ce_assets_destroy_group(ce_assets *group) {
    if (!group) return;
    cei_store *store = group->store;
    remove_holds(store, group);
    ce_assets **link = &store->groups;
    while (*link != group) link = &(*link)->next;
    *link = group->next;
    ce_free(store->allocator, group);
}

ce_assets_progress ce_assets_get_progress(const ce_assets *assets) {
    if (!assets) return (ce_assets_progress){.fraction = 1};
    const size_t *counts = assets->counts;
    const size_t over = counts[CE_ASSET_READY] + counts[CE_ASSET_FAILED];
    const size_t pending = counts[CE_ASSET_PENDING];
    return (ce_assets_progress){pending, counts[CE_ASSET_READY], counts[CE_ASSET_FAILED],
                                pending ? (float)over / (float)(over + pending) : 1};
}

ce_result ce_assets_get_all(const ce_assets *assets, ce_asset *handles, size_t capacity,
                            size_t *count) {
    CEI_REQUIRE(count);
    *count = 0;
    CEI_REQUIRE(assets);
    if (capacity) CEI_REQUIRE(handles);
    for (const cei_asset *asset = assets->store->assets; asset; asset = asset->next) ++*count;
    size_t place = *count;
    for (const cei_asset *asset = assets->store->assets; asset; asset = asset->next) {
        if (--place < capacity) handles[place].id = asset->proxy.id;
    }
    return CE_OK;
}
