set(files programs.c state.c targets.c)
set(shaders fx_dither.frag.glsl fx_viewport.vert.glsl)
