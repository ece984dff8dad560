ce_add_module(audio SOURCES
  audio.c bus_calls.c callback.c calls.c channel.c clock.c decoder.c device.c echo.c filter.c flac.c
  keeper.c limiter.c metadata.c mixer.c mp3.c queue.c reverb.c sound.c sound_asset.c source.c speaker.c
  stream_calls.c strip.c variation.c voice_calls.c voices.c vorbis.c wav.c)

# A damaged file makes the sums in miniaudio's decoders overflow, which must only give noise.
if(NOT MSVC)
  set_source_files_properties(flac.c mp3.c wav.c PROPERTIES COMPILE_OPTIONS -fwrapv)
endif()
