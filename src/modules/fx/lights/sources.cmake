set(files atlas.c casters.c lights.c lit_pass.c shadows.c)
set(shaders fx_light.frag.glsl fx_light.vert.glsl fx_lit.frag.glsl fx_lit.vert.glsl
  fx_normals.frag.glsl fx_shadow.frag.glsl fx_shadow.vert.glsl)
