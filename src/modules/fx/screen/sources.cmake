set(files effects.c filters.c stage.c)
set(shaders fx_gauss.frag.glsl fx_shrink.frag.glsl fx_stage.frag.glsl fx_tent.frag.glsl)
