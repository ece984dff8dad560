/* What a sound holds. */
#ifndef CEI_AUDIO_CONTENT_H
#define CEI_AUDIO_CONTENT_H

#include <ce/memory.h>
#include <ce/service.h>
#include <ce/sound.h>

#include <stdatomic.h>

struct ce_sound {
    atomic_int references; /* The game's, and one for each voice. */
    ce_cleanup cleanup;    /* Drops the game's. */
    ce_allocator allocator;
    ce_sound_info info;
    CE_ARRAY(int16_t) samples;
    uint8_t *file; /* A stream has this in place of the samples. */
    size_t file_size;
    bool seeks_by_reading; /* For its decoder. */
};

ce_sound *cei_sound_retain(const ce_sound *sound);

/* NULL does nothing. */
void cei_sound_let_go(ce_sound *sound);

#endif
