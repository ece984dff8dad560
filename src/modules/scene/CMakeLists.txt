ce_add_module(scene USES assets SOURCES
  animation.c animator.c blend.c clip.c clip_reload.c content.c custom.c draw.c drive.c follower.c
  holds.c keyframes.c levels.c map.c mesh.c order.c place.c pose.c quadtree.c record.c resolve.c scene.c
  sharing.c snapshot.c sprite.c text.c travel.c tree.c)
