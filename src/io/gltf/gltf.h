// Reading the triangles and colours of a glTF file.
#pragma once

#include "core/geometry/picture.h"
#include "io/files.h"

namespace comarca {

/// One corner of a triangle, with its nodes' and its texture's transforms applied.
struct GltfVertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec2 uv;
  glm::vec3 colour;  ///< linear: the material's, times the vertex's own
};

/// The triangles that share a texture.
struct GltfPart {
  std::vector<GltfVertex> corners;  ///< three for each counter-clockwise triangle
  Picture picture;                  ///< empty if they have none. An alpha under a half is a hole
};

struct GltfScene {
  std::vector<GltfPart> parts;
  std::vector<fs::path> companions;  ///< the further files that were read
};

/// Reads the default scene of a .glb or a .gltf. It has at least one triangle.
/// Throws an InputError that names the file and the cause.
GltfScene read_gltf(const fs::path& file);

inline const std::vector<std::string> model_extensions{".glb", ".gltf"};

}  // namespace comarca
