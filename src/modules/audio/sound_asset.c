/* It uses the types of ce::assets and none of its functions, so ce::audio links without it. */
#include <ce/sound_asset.h>

#include <ce/context.h>

#include <string.h>

static ce_result load(const ce_asset_request *request, void **value) {
    int64_t options[3] = {0};
    if (request->options_size == sizeof options)
        memcpy(options, request->options, sizeof options);
    else if (request->options_size)
        return ce_fail(CE_ERROR_ARGUMENT, "ask for a sound with ce_assets_load_sound()");
    const ce_sound_desc desc = {options[0] != 0, options[1], options[2]};

    ce_bytes bytes = {0};
    CE_TRY(request->files.read(request->files.self, ce_context_get_allocator(request->context),
                               request->path, CE_SOUND_FILE_LIMIT, &bytes));
    ce_sound *sound;
    const ce_result result =
        ce_sound_decode(request->context, request->path, bytes.data, bytes.size, &desc, &sound);
    ce_bytes_free(&bytes);
    *value = sound;
    return result;
}

static void destroy(ce_context *context, void *value) {
    (void)context;
    ce_sound_release(value);
}

const ce_asset_kind ce_sound_asset_kind = {"sound", load, destroy};
