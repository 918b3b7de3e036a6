#include "viewer/render/canvas.h"

#include "core/base/parallel.h"

namespace comarca {

FrameStats Canvas::draw(Renderer& renderer, Scene& scene, const Shot& shot, bool is_fleeting) {
  const int multisamples = multisamples_of(shot);
  const bool resolved = budget_of(shot.view.quality).shading > 0;
  if (!targets_ || shot.size != targets_->size || multisamples != targets_->multisamples ||
      resolved != targets_->resolved) {
    targets_.reset();  // frees the old targets before allocating new ones
    targets_ = std::make_unique<Targets>(shot.size, multisamples, resolved);
    frames_ = 0;
  }
  if (std::exchange(shot_, shot) != shot) frames_ = 0;
  const FrameStats stats = renderer.draw(scene, shot, {frames_, is_fleeting}, *targets_);
  ++frames_;
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  gl::check_errors("drawing");
  return stats;
}

bool Canvas::is_finished(const Shot& shot) const {
  return shot == shot_ && frames_ >= budget_of(shot.view.quality).subframes;
}

Picture Canvas::read() const {
  const glm::ivec2 size = targets_->size;
  Picture upside_down(size.x, size.y);
  targets_->picture_target.use(size);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return make_grid(size.x, size.y,
                   [&](int col, int row) { return upside_down(col, size.y - 1 - row); });
}

/// A large picture is interleaved rather than tiled, since screen-space reflections and ambient
/// occlusion read the whole frame and would show seams between tiles.
Picture render_picture(Renderer& renderer, Scene& scene, Shot shot) {
  constexpr int max_shot_side = 4096;  // pixels a side; with multisampling, up to 1 GiB of targets
  if (shot.view.quality == Quality::automatic) shot.view.quality = Quality::high;
  Picture picture(shot.size.x, shot.size.y);
  const int interleave =
      (std::max(shot.size.x, shot.size.y) - 1) / std::min(gl::limits().target_size, max_shot_side) +
      1;
  shot.interleave = interleave;
  shot.size = (shot.size + interleave - 1) / interleave;
  Canvas canvas;
  for (int i = 0; i < interleave * interleave; ++i) {
    shot.interleave_offset = {i % interleave, i / interleave};
    while (!canvas.is_finished(shot)) canvas.draw(renderer, scene, shot);
    const Picture part = canvas.read();
    parallel_cells(part.cols(), part.rows(), [&](int col, int row) {
      const glm::ivec2 pixel(col * interleave + shot.interleave_offset.x,
                             row * interleave + interleave - 1 - shot.interleave_offset.y);
      if (pixel.x < picture.cols() && pixel.y < picture.rows())
        picture(pixel.x, pixel.y) = part(col, row);
    });
  }
  return picture;
}

}  // namespace comarca
