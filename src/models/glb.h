// A writer of binary glTF 2.0 (.glb), through tinygltf.
#pragma once

#include <memory>
#include <string>

#include "core/geometry/picture.h"
#include "models/surfaces.h"

namespace tinygltf {
class Model;
}

namespace comarca {

/// The transforms of a mesh's instances, for EXT_mesh_gpu_instancing.
struct Instances {
  std::vector<glm::vec3> translations;
  std::vector<glm::vec4> rotations;  ///< quaternions: x, y, z, w
  std::vector<glm::vec3> scales;
};

/// Collects materials and meshes into one glTF scene.
class Glb {
 public:
  Glb();
  Glb(const Glb&) = delete;
  Glb& operator=(const Glb&) = delete;
  ~Glb();

  /// Adds an untextured, non-metallic material, and returns its index. An alpha below 1 blends.
  int plain(glm::dvec4 colour, double roughness, const std::string& name = "");
  /// Adds a textured material, and returns its index. `alpha_tested` makes it alpha-tested and
  /// double-sided.
  int textured(const Picture& picture, bool alpha_tested, const std::string& name = "");

  /// Likewise, with the bytes of a PNG file.
  int textured(std::string_view png, bool alpha_tested, const std::string& name);
  /// Adds a node at `origin` with one mesh, unless the surface is empty.
  void add(const std::string& name, const Surface& surface, glm::dvec3 origin, int material,
           const Instances& instances = {});

  /// Adds a node at `origin` with one primitive for each pair of a surface and a material index.
  void add(const std::string& name, const std::vector<std::pair<Surface, int>>& parts,
           glm::dvec3 origin);
  /// Likewise for a mesh of rock, with colours of 8 bits and, where they fit, indices of 16.
  void add_compact(const std::string& name, const Surface& surface,
                   const std::vector<Rgba>& colours, glm::dvec3 origin, int material);

  bool empty() const;

  /// The contents of the .glb file.
  std::string bytes() const;

 private:
  void add_node(const std::string& name, glm::dvec3 origin);
  void add_primitive(const Surface& surface, int material, bool is_compact = false);
  int add_view(std::span<const std::byte> bytes, int target);
  template <class T>
  int add_accessor(const std::vector<T>& items, int target);

  std::unique_ptr<tinygltf::Model> model_;
};

}  // namespace comarca
