#include "render/canvas.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/parallel.h"

namespace comarca {

FrameStats Canvas::draw(Renderer& renderer, Scene& scene, const Shot& shot) {
  const int multisamples = budget_of(shot.view.quality).multisamples;
  if (shot.size != texture().size() || multisamples != multisamples_)
    allocate(shot.size, multisamples);
  if (shot != shot_) frames_ = 0;
  shot_ = shot;

  // The R2 sequence spreads any number of samples evenly over a pixel.
  const glm::vec2 jitter =
      glm::fract(0.5F + glm::vec2(0.7548777F, 0.5698403F) * float(frames_)) - 0.5F;
  const FrameStats stats =
      renderer.draw(scene, shot, jitter, multisamples > 0 ? multisampled_ : frame_.framebuffer);
  if (multisamples > 0) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, frame_.framebuffer.id());
    glBlitFramebuffer(0, 0, shot.size.x, shot.size.y, 0, 0, shot.size.x, shot.size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, average_.framebuffer.id());
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendColor(0, 0, 0, 1 / float(++frames_));
  glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  renderer.blit(frame_.colour);
  glDisable(GL_BLEND);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return stats;
}

bool Canvas::is_finished(const Shot& shot) const {
  return shot == shot_ && frames_ >= budget_of(shot.view.quality).refinements;
}

Picture Canvas::read() const {
  const glm::ivec2 size = texture().size();
  Picture upside_down(size.x, size.y);
  glBindFramebuffer(GL_FRAMEBUFFER, average_.framebuffer.id());
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return make_grid(size.x, size.y,
                   [&](int col, int row) { return upside_down(col, size.y - 1 - row); });
}

void Canvas::allocate(glm::ivec2 size, int multisamples) {
  multisamples_ = multisamples;
  for (Target* target : {&average_, &frame_}) {
    target->colour.fill(size, gl::rgba8, nullptr, gl::Sampling::linear);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer.id());
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target->colour.id(), 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
  }
  const auto attach = [&](const gl::Renderbuffer& buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, multisamples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
  };
  if (multisamples > 0) {
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled_.id());
    attach(samples_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  }
  attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

Picture render_picture(Renderer& renderer, Scene& scene, Shot shot) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
  if (std::max(shot.size.x, shot.size.y) > largest) {
    throw InputError(fmt::format("this OpenGL driver draws at most {} pixels a side", largest));
  }
  if (shot.view.quality == Quality::automatic) shot.view.quality = Quality::high;
  Canvas canvas;
  while (!canvas.is_finished(shot)) canvas.draw(renderer, scene, shot);
  Picture picture = canvas.read();
  gl::check_errors("drawing");
  return picture;
}

}  // namespace comarca
