# Text. Paths start at src/.
target_sources(ce PRIVATE
  text/atlas.c text/cache.c text/draw.c text/font.c text/glyph_table.c text/layout.c
  text/paragraph.c text/rasterizer.c text/text.c)
ce_embed(cei_default_font "${CE_DEFAULT_FONT}")
