/* A recording keeps the game's own flags, each as NAME=VALUE. */
#include "app/flags.h"

#include "replay/replay.h"

#include <stdio.h>
#include <string.h>

/* It stands in for argv, so it lasts as long. */
static char kept[CEI_RECORDED_FLAGS_SIZE];

static ce_result record(const cei_flags *flags, ce_context_desc *context) {
    size_t size = 0;
    for (const cei_flag *item = flags->items; item < flags->items + flags->count; item++) {
        if (!item->recorded || !item->value) continue;
        size += (size_t)snprintf(kept + size, sizeof kept - size, "%s=%s", item->flag.name,
                                 item->value) +
                1;
        if (size < sizeof kept) continue;
        if (!context->record_path) return CE_OK;
        return ce_fail(CE_ERROR_USAGE,
                       "%s is too long to record: the limit for all flags is %zu bytes",
                       item->flag.name, sizeof kept - 1);
    }
    kept[size] = '\0';
    context->game_flags = kept;
    return CE_OK;
}

static ce_result replay(cei_flags *flags, const ce_context_desc *context) {
    /* If it cannot be opened, creating the context says why. */
    cei_replay file = {0};
    const bool opened = cei_replay_open(&file, &context->allocator, context->replay_path) == CE_OK;
    const size_t size = opened ? file.reader.start.flags.size : 0;
    if (size > 0) memcpy(kept, file.reader.start.flags.start, size);
    cei_replay_deinit(&file);

    for (const char *word = kept; word < kept + size; word += strlen(word) + 1) {
        const size_t length = strcspn(word, "=");
        cei_flag *item = cei_flags_find(flags, word, length);
        if (!item || !item->recorded || !word[length]) {
            ce_log(&context->logger, CE_LOG_WARNING,
                   "the recording has %.*s, which this game does not take from one", (int)length,
                   word);
        } else if (!item->value && cei_flag_set(item, word + length + 1) != CE_OK) {
            return ce_fail(CE_ERROR_USAGE, "in the recording, %s", ce_error_message());
        }
    }
    return CE_OK;
}

ce_result cei_flags_record_or_replay(cei_flags *flags, ce_context_desc *context) {
    return context->replay_path ? replay(flags, context) : record(flags, context);
}
