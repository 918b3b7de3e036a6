#include "render/canvas.h"

#include "core/parallel.h"

namespace comarca {

FrameStats Canvas::draw(Renderer& renderer, Scene& scene, const Shot& shot, bool is_fleeting) {
  const int multisamples = multisamples_of(shot);
  const bool resolved = budget_of(shot.view.quality).shading > 0;
  if (!targets_ || shot.size != targets_->size || multisamples != targets_->multisamples ||
      resolved != targets_->resolved) {
    targets_.reset();  // frees the old ones first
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
  return shot == shot_ && frames_ >= budget_of(shot.view.quality).refinements;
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

/// A large picture is woven and not cut into tiles, since reflections and occlusion read all of
/// the frame and would show the seams.
Picture render_picture(Renderer& renderer, Scene& scene, Shot shot) {
  constexpr int most_at_once = 4096;  // pixels a side, which with multisampling take up to 1 GiB
  if (shot.view.quality == Quality::automatic) shot.view.quality = Quality::high;
  Picture picture(shot.size.x, shot.size.y);
  const int weave =
      (std::max(shot.size.x, shot.size.y) - 1) / std::min(gl::limits().target_size, most_at_once) +
      1;
  shot.weave = weave;
  shot.size = (shot.size + weave - 1) / weave;
  Canvas canvas;
  for (int i = 0; i < weave * weave; ++i) {
    shot.strand = {i % weave, i / weave};
    while (!canvas.is_finished(shot)) canvas.draw(renderer, scene, shot);
    const Picture strand = canvas.read();
    parallel_cells(strand.cols(), strand.rows(), [&](int col, int row) {
      const glm::ivec2 pixel(col * weave + shot.strand.x, row * weave + weave - 1 - shot.strand.y);
      if (pixel.x < picture.cols() && pixel.y < picture.rows())
        picture(pixel.x, pixel.y) = strand(col, row);
    });
  }
  return picture;
}

}  // namespace comarca
