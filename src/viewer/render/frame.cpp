#include "viewer/render/frame.h"

#include <fmt/format.h>

namespace comarca {

std::string ShaderOptions::defines() const {
  return fmt::format(
      "#define QUALITY {}\n#define WEIGHT_PLANES {}\n#define GLOSSY {:d}\n#define ANISOTROPIC "
      "{:d}\n"
      "#define WRAPS {:d}",
      shading, weight_planes, is_glossy, is_anisotropic, wraps);
}

const gl::Program& Programs::use(std::string_view vertex, std::string_view fragment,
                                 ShaderOptions options) {
  const std::string defines = options.defines();
  const auto [entry, added] =
      programs_.try_emplace({vertex, fragment, defines}, vertex, fragment, defines);
  const gl::Program& program = entry->second;
  program.use();
  if (!added) return program;
  for (int i = 0; i < std::ssize(sampler_names); ++i) program.set(sampler_names[i], i + 1);
  program.bind_block("Frame", frame_binding, sizeof(FrameUniforms));
  program.bind_block("Land", land_binding, sizeof(LandUniforms));
  return program;
}

Instancer::Instancer(const std::vector<std::uint16_t>& indices)
    : index_count_(int(indices.size())) {
  glBindVertexArray(layout_.id());
  indices_.fill(GL_ELEMENT_ARRAY_BUFFER, indices);
  glBindBuffer(GL_ARRAY_BUFFER, instances_.id());
  gl::float_attribute(0, 4, 0, 0, true);
}

Instancer Instancer::of_quads(int count) {
  std::vector<std::uint16_t> indices;
  for (int quad = 0; quad < count; ++quad) {
    for (const int corner : {0, 1, 2, 2, 1, 3}) indices.push_back(std::uint16_t(4 * quad + corner));
  }
  return Instancer(indices);
}

void Instancer::draw(std::span<const glm::vec4> instances, FrameStats& stats) {
  if (instances.empty()) return;
  glBindVertexArray(layout_.id());
  instances_.fill(GL_ARRAY_BUFFER, instances, GL_STREAM_DRAW);
  glDrawElementsInstanced(GL_TRIANGLES, index_count_, GL_UNSIGNED_SHORT, nullptr,
                          int(instances.size()));
  stats.triangles += index_count_ / 3 * std::ssize(instances);
  ++stats.draw_calls;
}

}  // namespace comarca
