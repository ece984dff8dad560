ce_add_module(scene SOURCES
  animation.c animator.c blend.c content.c custom.c draw.c drive.c ease.c follower.c keyframes.c
  levels.c mesh.c order.c place.c pose.c quadtree.c resolve.c scene.c sprite.c text.c travel.c
  tree.c)
