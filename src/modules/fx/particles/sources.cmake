set(files calls.c desc.c draw.c effects.c emit.c file.c part.c system.c)
set(shaders particle.frag.glsl particle.vert.glsl)
