ce_add_module(audio SOURCES
  audio.c channel.c controls.c decoder.c device.c flac.c keeper.c limiter.c mixer.c mp3.c sound.c
  sound_asset.c source.c speaker.c voices.c vorbis.c wav.c)

# A damaged file makes the sums in miniaudio's decoders overflow, which must only give noise.
if(NOT MSVC)
  set_source_files_properties(flac.c mp3.c wav.c PROPERTIES COMPILE_OPTIONS -fwrapv)
endif()
