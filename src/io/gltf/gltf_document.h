// A parsed glTF file, with checked access to its data.
#pragma once

#include <tiny_gltf.h>

#include "core/geometry/picture.h"
#include "io/files.h"

namespace comarca {

constexpr std::size_t most_model_triangles = 1000000;

/// Every function throws an InputError that names the file, for what it cannot read.
class GltfDocument {
 public:
  explicit GltfDocument(const fs::path& file);

  tinygltf::Model model;
  std::vector<fs::path> companions;  ///< the buffers and pictures that lie in files of their own

  [[noreturn]] void reject(std::string_view why) const;

  template <class Item>
  const Item& item(const std::vector<Item>& list, int index) const {
    if (index < 0 || index >= std::ssize(list)) reject("it refers to a part that it does not have");
    return list[index];
  }

  /// An accessor's elements, with 0 for the components that it lacks.
  std::vector<glm::dvec4> values(int accessor) const;
  Picture picture(int image) const;

 private:
  /// Elements that lie `stride` bytes apart in a buffer view. A stride of 0 means no gaps.
  struct Elements {
    int view;
    std::size_t offset;
    std::size_t count;
    int components;
    int component_type;
    bool is_normalised;
  };

  std::vector<glm::dvec4> read(const Elements& elements) const;
  void check_extensions() const;

  fs::path file_;
};

}  // namespace comarca
