// What both shaders of every mesh pipeline start with.

uniform mat4 ce_model;
uniform mat4 ce_view;
uniform mat4 ce_projection;
uniform sampler2D ce_texture;
