#include "viewer/render/targets.h"

namespace comarca {

Targets::Targets(glm::ivec2 pixels, int samples, bool is_resolved)
    : size(pixels), multisamples(samples), resolved(is_resolved) {
  const auto attach = [&](const gl::Framebuffer& target, GLenum point, gl::Texture& texture,
                          gl::Format format, gl::Sampling sampling) {
    texture.fill(size, format, nullptr, sampling);
    target.attach(point, texture);
    target.check();
  };
  using enum gl::Sampling;
  attach(textures, GL_COLOR_ATTACHMENT0, light, gl::rgba16f, linear);
  attach(textures, GL_DEPTH_ATTACHMENT, depth, gl::depth24, nearest);
  attach(picture_target, GL_COLOR_ATTACHMENT0, picture, gl::rgba8, linear);
  if (!resolved) return;
  attach(occlusion_target, GL_COLOR_ATTACHMENT0, occlusion, gl::r8, linear);
  light_buffer.allocate(size, gl::rgba16f, multisamples);
  depth_buffer.allocate(size, gl::depth24, multisamples);
  buffers.attach(GL_COLOR_ATTACHMENT0, light_buffer);
  buffers.attach(GL_DEPTH_ATTACHMENT, depth_buffer);
  buffers.check();
}

void Targets::resolve(GLbitfield parts) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, buffers.id());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, textures.id());
  glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, parts, GL_NEAREST);
}

}  // namespace comarca
