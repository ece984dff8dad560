/* miniaudio's implementation, private to the file that includes it. All its functions are static,
 * so a game may have a miniaudio of its own, and the compiler keeps only those that are called.
 *
 * Before including this, define the CEI_MINIAUDIO_ macro of the part that the file uses. The
 * resampler is always there. */
#ifndef CEI_AUDIO_STATIC_MINIAUDIO_H
#define CEI_AUDIO_STATIC_MINIAUDIO_H

#define MINIAUDIO_IMPLEMENTATION
#define MA_API static

/* Its assertions also fire on damaged files and on devices that stop by themselves. */
#define MA_ASSERT(condition) ((void)0)
#define MA_DR_WAV_ASSERT(condition) ((void)0)
#define MA_DR_FLAC_ASSERT(condition) ((void)0)
#define MA_DR_MP3_ASSERT(condition) ((void)0)

#define MA_NO_ENCODING
#define MA_NO_ENGINE
#define MA_NO_GENERATION
#define MA_NO_NODE_GRAPH
#define MA_NO_RESOURCE_MANAGER

#ifdef CEI_MINIAUDIO_DEVICES
#define MA_ENABLE_ONLY_SPECIFIC_BACKENDS
#define MA_ENABLE_ALSA
#define MA_ENABLE_COREAUDIO
#define MA_ENABLE_PULSEAUDIO
#define MA_ENABLE_WASAPI
#else
#define MA_NO_DEVICE_IO
#define MA_NO_THREADING
#endif

#ifndef CEI_MINIAUDIO_WAV
#define MA_NO_WAV
#endif
#ifndef CEI_MINIAUDIO_FLAC
#define MA_NO_FLAC
#endif
#ifndef CEI_MINIAUDIO_MP3
#define MA_NO_MP3
#endif

#include <miniaudio.h>

#endif
