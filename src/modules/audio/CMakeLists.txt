ce_add_module(audio SOURCES
  audio.c channel.c container.c controls.c decoder.c device.c mixer.c sound.c
  sound_asset.c speaker.c voices.c)
