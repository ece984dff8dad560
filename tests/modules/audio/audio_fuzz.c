/* Mangled files either load as sound sounds or fail with their name. An argument sets the rounds.
 */
#include "encoders.h"

#include "modules/audio/content.h"

static long rounds = 400;

/* In a block of its exact size, so that a sanitizer sees a read past the end. */
static ce_bytes mangle(ce_bytes file, uint64_t *seed) {
    const size_t size =
        test_random(seed, 4) ? file.size : 1 + test_random(seed, (uint32_t)file.size);
    uint8_t *data = ce_resize(NULL, NULL, size);
    memcpy(data, file.data, size);
    for (uint32_t n = 1 + test_random(seed, 4); n > 0; n--) {
        const size_t at = test_random(seed, test_random(seed, 2) ? 128 : (uint32_t)size) % size;
        const size_t length = 1 + test_random(seed, 12) % (size - at);
        const uint8_t tag[12] = {'I', 'D', '3', 4, 0, (uint8_t)at, 0, 0, 0, (uint8_t)length};
        switch (test_random(seed, 8)) {
        case 0:
            memset(data + at, test_random(seed, 2) ? 0xff : 0, length);
            break;
        case 1:
            memmove(data + at, data, length);
            break;
        case 2:
            memcpy(data, tag, length);
            break;
        default:
            data[at] ^= (uint8_t)(1 << test_random(seed, 8));
        }
    }
    return (ce_bytes){.data = data, .size = size};
}

static void mangled_files_load_or_fail_cleanly(void **state) {
    const encoding formats[] = {WAV, FLAC_PACKED, VORBIS, MP3, AIFF, WAV_IMA_ADPCM, WAV_MS_ADPCM};
    uint64_t seed = 1;
    long loaded = 0;
    rig_begin(&(rig_desc){0});
    rig.expects_complaints = true;
    for (size_t f = 0; f < CE_COUNT_OF(formats); f++) {
        ce_bytes file = encode((tone){440, 330, 3000, 8000}, formats[f]);
        if (formats[f] == WAV) add_sampler_loop(&file, 10, 2500);
        for (long round = 0; round < rounds; round++) {
            ce_bytes mangled = mangle(file, &seed);
            ce_sound *sound;
            const ce_result result =
                ce_sound_decode(rig.context, "noise", mangled.data, mangled.size,
                                &(ce_sound_desc){.stream = round % 2}, &sound);
            ce_bytes_free(&mangled);
            if (result != CE_OK) {
                assert_true(result == CE_ERROR_FORMAT || result == CE_ERROR_LIMIT);
                assert_contains(ce_error_message(), "noise: ");
                continue;
            }
            const ce_sound_info info = ce_sound_get_info(sound);
            assert_in_range(info.loop_start, 0, info.loop_end - 1);
            assert_in_range(info.loop_end, 1, info.frame_count);
            if (!sound->file)
                assert_int_equal(sound->samples.count, info.frame_count * info.channels);
            ce_sound_release(sound);
            loaded++;
        }
        ce_bytes_free(&file);
    }
    assert_in_range(loaded, rounds, rounds * 6);
    rig_end();
}

int main(int argc, char **argv) {
    if (argc > 1) rounds = strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(mangled_files_load_or_fail_cleanly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
