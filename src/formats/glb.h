// Builds a glTF 2.0 binary, through tinygltf.
#pragma once

#include <memory>
#include <string>

#include "core/picture.h"
#include "mesh/surfaces.h"

namespace tinygltf {
class Model;
}

namespace comarca {

/// Copies of a surface, for EXT_mesh_gpu_instancing.
struct Instances {
  std::vector<glm::vec3> translations;
  std::vector<glm::vec4> rotations;  ///< quaternions: x, y, z, w
  std::vector<glm::vec3> scales;
};

class Glb {
 public:
  Glb();
  Glb(const Glb&) = delete;
  Glb& operator=(const Glb&) = delete;
  ~Glb();

  /// These return a material's number.
  int plain(glm::dvec4 colour, double roughness);
  int textured(const Picture& picture, bool cut_out, const std::string& name = "");

  /// An empty surface is left out.
  void add(const std::string& name, const Surface& surface, glm::dvec3 origin, int material,
           const Instances& instances = {});

  /// One node with a primitive for each surface and its material.
  void add(const std::string& name, const std::vector<std::pair<Surface, int>>& parts,
           glm::dvec3 origin);
  bool empty() const;

  std::string bytes() const;

 private:
  void add_node(const std::string& name, glm::dvec3 origin);
  void add_primitive(const Surface& surface, int material);
  int add_view(std::span<const std::byte> bytes, int target);
  template <class T>
  int add_accessor(const std::vector<T>& items, int target);

  std::unique_ptr<tinygltf::Model> model_;
};

}  // namespace comarca
