#include "models/glb.h"

#include <tiny_gltf.h>

#include <sstream>

#include "io/pictures/pictures.h"

namespace comarca {

Glb::Glb() : model_(std::make_unique<tinygltf::Model>()) {
  model_->asset.generator = "Comarca";
  model_->buffers.emplace_back();
  model_->scenes.emplace_back();
  model_->defaultScene = 0;
}

Glb::~Glb() = default;

int Glb::add_view(std::span<const std::byte> bytes, int target) {
  std::vector<unsigned char>& data = model_->buffers[0].data;
  data.resize((data.size() + 3) / 4 * 4);
  tinygltf::BufferView& view = model_->bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = data.size();
  view.byteLength = bytes.size();
  view.target = target;
  std::ranges::transform(bytes, std::back_inserter(data),
                         [](std::byte byte) { return std::to_integer<unsigned char>(byte); });
  return int(model_->bufferViews.size()) - 1;
}

template <class T>
int Glb::add_accessor(const std::vector<T>& items, int target) {
  constexpr bool is_index = std::is_integral_v<T>;
  constexpr bool is_bytes = std::is_same_v<T, Rgba>;
  tinygltf::Accessor& accessor = model_->accessors.emplace_back();
  accessor.bufferView = add_view(std::as_bytes(std::span(items)), target);
  accessor.count = items.size();
  accessor.normalized = is_bytes;
  accessor.componentType = is_bytes         ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE
                           : !is_index      ? TINYGLTF_COMPONENT_TYPE_FLOAT
                           : sizeof(T) == 2 ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                                            : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
  accessor.type =
      is_index ? TINYGLTF_TYPE_SCALAR : int(sizeof(T) / (is_bytes ? 1 : 4));  // VECn is numbered n
  return int(model_->accessors.size()) - 1;
}

int Glb::plain(glm::dvec4 colour, double roughness, const std::string& name) {
  tinygltf::Material& material = model_->materials.emplace_back();
  material.name = name;
  material.pbrMetallicRoughness.baseColorFactor = {colour.r, colour.g, colour.b, colour.a};
  material.pbrMetallicRoughness.metallicFactor = 0;
  material.pbrMetallicRoughness.roughnessFactor = roughness;
  if (colour.a < 1) material.alphaMode = "BLEND";
  return int(model_->materials.size()) - 1;
}

int Glb::textured(const Picture& picture, bool alpha_tested, const std::string& name) {
  return textured(embeddable_png(picture), alpha_tested, name);
}

int Glb::textured(std::string_view png, bool alpha_tested, const std::string& name) {
  tinygltf::Image& image = model_->images.emplace_back();
  image.bufferView = add_view(std::as_bytes(std::span(png)), 0);
  image.mimeType = "image/png";
  model_->textures.emplace_back().source = int(model_->images.size()) - 1;

  const int index = plain(glm::dvec4(1), 1, name);
  tinygltf::Material& material = model_->materials[index];
  material.pbrMetallicRoughness.baseColorTexture.index = int(model_->textures.size()) - 1;
  material.doubleSided = alpha_tested;
  if (alpha_tested) material.alphaMode = "MASK";
  return index;
}

void Glb::add_node(const std::string& name, glm::dvec3 origin) {
  model_->scenes[0].nodes.push_back(int(model_->nodes.size()));
  tinygltf::Node& node = model_->nodes.emplace_back();
  node.name = name;
  node.mesh = int(model_->meshes.size());
  node.translation = {origin.x, origin.y, origin.z};
  model_->meshes.emplace_back().name = name;
}

/// Adds a primitive to the last node's mesh.
void Glb::add_primitive(const Surface& surface, int material, bool is_compact) {
  constexpr int vertices = TINYGLTF_TARGET_ARRAY_BUFFER;
  tinygltf::Primitive primitive;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.material = material;
  primitive.attributes["POSITION"] = add_accessor(surface.positions, vertices);
  for (int axis = 0; axis < 3; ++axis) {
    const auto [least, most] =
        std::ranges::minmax(surface.positions, {}, [&](glm::vec3 p) { return p[axis]; });
    model_->accessors.back().minValues.push_back(least[axis]);
    model_->accessors.back().maxValues.push_back(most[axis]);
  }
  primitive.attributes["NORMAL"] = add_accessor(surface.normals, vertices);
  if (!surface.uvs.empty())
    primitive.attributes["TEXCOORD_0"] = add_accessor(surface.uvs, vertices);
  if (!surface.flows.empty())
    primitive.attributes["TEXCOORD_1"] = add_accessor(surface.flows, vertices);
  if (!surface.colours.empty())
    primitive.attributes["COLOR_0"] = add_accessor(surface.colours, vertices);
  constexpr int elements = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
  primitive.indices =
      is_compact && surface.positions.size() < std::numeric_limits<std::uint16_t>::max()
          ? add_accessor(std::vector<std::uint16_t>(surface.indices.begin(), surface.indices.end()),
                         elements)
          : add_accessor(surface.indices, elements);

  model_->meshes.back().primitives.push_back(primitive);
}

void Glb::add(const std::string& name, const std::vector<std::pair<Surface, int>>& parts,
              glm::dvec3 origin) {
  add_node(name, origin);
  for (const auto& [surface, material] : parts) add_primitive(surface, material);
}

void Glb::add_compact(const std::string& name, const Surface& surface,
                      const std::vector<Rgba>& colours, glm::dvec3 origin, int material) {
  add_node(name, origin);
  add_primitive(surface, material, true);
  model_->meshes.back().primitives.back().attributes["COLOR_0"] =
      add_accessor(colours, TINYGLTF_TARGET_ARRAY_BUFFER);
}

bool Glb::empty() const { return model_->nodes.empty(); }

void Glb::add(const std::string& name, const Surface& surface, glm::dvec3 origin, int material,
              const Instances& instances) {
  if (surface.indices.empty()) return;
  add_node(name, origin);
  add_primitive(surface, material);
  if (instances.translations.empty()) return;

  using tinygltf::Value;
  const Value::Object attributes{{"TRANSLATION", Value(add_accessor(instances.translations, 0))},
                                 {"ROTATION", Value(add_accessor(instances.rotations, 0))},
                                 {"SCALE", Value(add_accessor(instances.scales, 0))}};
  model_->extensionsUsed = {"EXT_mesh_gpu_instancing"};
  model_->nodes.back().extensions["EXT_mesh_gpu_instancing"] =
      Value(Value::Object{{"attributes", Value(attributes)}});
}

std::string Glb::bytes() const {
  std::ostringstream stream;
  tinygltf::TinyGLTF writer;
  writer.SetImageWriter(nullptr, nullptr);
  writer.WriteGltfSceneToStream(model_.get(), stream, false, true);
  return stream.str();
}

}  // namespace comarca
