ce_add_module(gameplay USES scene SOURCES
  cells.c crowd.c flow.c goals.c layer.c march.c nav.c path.c point_table.c search.c separation.c
  spatial.c sweep.c timeline.c tween_steps.c tweens.c)
