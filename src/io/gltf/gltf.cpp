#include "io/gltf/gltf.h"

#include <fmt/format.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numbers>

#include "core/base/text.h"
#include "io/gltf/gltf_document.h"

namespace comarca {
namespace {

using tinygltf::Value;

const Value& member(const Value& object, const char* key) {
  static const Value none;
  return object.IsObject() ? object.Get(key) : none;
}

Value extension(const tinygltf::ExtensionMap& all, const char* name) {
  return all.contains(name) ? all.at(name) : Value();
}

double number_or(const Value& value, double usual) {
  return value.IsNumber() ? value.GetNumberAsDouble() : usual;
}

template <class Vector>
Vector vector_or(const Value& value, Vector usual) {
  for (int i = 0; i < Vector::length() && std::size_t(i) < value.ArrayLen(); ++i)
    usual[i] = number_or(value.Get(i), usual[i]);
  return usual;
}

/// What a material does to the colour of a surface.
struct Paint {
  glm::dvec4 factor{1};
  int texture = -1;
  int uv_set = 0;
  Value transform{};  ///< KHR_texture_transform
  double cutoff = 0;  ///< the alpha under which there is a hole
};

/// A material that blends is cut out too: sorting it would cost too much in a forest.
Paint paint_of(const tinygltf::Material& material) {
  const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
  Paint paint{glm::dvec4(1), pbr.baseColorTexture.index, pbr.baseColorTexture.texCoord,
              extension(pbr.baseColorTexture.extensions, "KHR_texture_transform"),
              material.alphaMode == "MASK"    ? material.alphaCutoff
              : material.alphaMode == "BLEND" ? 0.5
                                              : 0};
  if (pbr.baseColorFactor.size() == 4) paint.factor = glm::make_vec4(pbr.baseColorFactor.data());
  if (const Value older = extension(material.extensions, "KHR_materials_pbrSpecularGlossiness");
      older.IsObject()) {
    const Value& texture = member(older, "diffuseTexture");
    paint = {vector_or(member(older, "diffuseFactor"), glm::dvec4(1)),
             int(number_or(member(texture, "index"), -1)),
             int(number_or(member(texture, "texCoord"), 0)),
             member(member(texture, "extensions"), "KHR_texture_transform"), paint.cutoff};
  }
  paint.uv_set = int(number_or(member(paint.transform, "texCoord"), paint.uv_set));
  return paint;
}

void transform_uvs(const Value& transform, std::vector<glm::dvec4>& uvs) {
  const glm::dvec2 offset = vector_or(member(transform, "offset"), glm::dvec2(0));
  const glm::dvec2 scale = vector_or(member(transform, "scale"), glm::dvec2(1));
  const glm::dvec2 turn = glm::normalize(
      direction(-number_or(member(transform, "rotation"), 0) / (2 * std::numbers::pi)));
  for (glm::dvec4& uv : uvs)
    uv = {offset + turn * (uv.x * scale.x) + perpendicular(turn) * (uv.y * scale.y), 0, 0};
}

glm::dmat4 transform_of(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
  glm::dmat4 transform(1);
  if (node.translation.size() == 3)
    transform = glm::translate(transform, glm::make_vec3(node.translation.data()));
  if (const std::vector<double>& q = node.rotation; q.size() == 4)
    transform *= glm::mat4_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2])));
  if (node.scale.size() == 3) transform = glm::scale(transform, glm::make_vec3(node.scale.data()));
  return transform;
}

/// Whether a node's name marks it as a collider or a coarser copy, as Unreal, Unity and Godot read
/// them.
bool is_stand_in(const std::string& node_name) {
  const std::string name = lower_case(node_name);
  const std::size_t lod = name.rfind("_lod");
  return name.starts_with("ucx_") || name.ends_with("colonly") ||
         (lod != std::string::npos && lod + 5 == name.size() && name.back() > '0' &&
          name.back() <= '9');
}

/// The vertex of each triangle's corners, for a list, a strip or a fan of `count` vertices.
std::vector<int> triangle_corners(int mode, int count) {
  std::vector<int> corners;
  for (int i = 2; i < count; i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
    const int odd = mode == TINYGLTF_MODE_TRIANGLE_STRIP ? i % 2 : 0;
    corners.insert(corners.end(),
                   {mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2, i - 1 + odd, i - odd});
  }
  return corners;
}

/// Flattens a document's tree of nodes.
class SceneReader {
 public:
  explicit SceneReader(const fs::path& file)
      : document_(file), is_seen_(document_.model.nodes.size()) {}

  GltfScene read() && {
    const tinygltf::Model& model = document_.model;
    if (model.scenes.empty()) document_.reject("it has no scene");
    std::vector<std::pair<int, glm::dmat4>> open;
    for (const int root : document_.item(model.scenes, std::max(model.defaultScene, 0)).nodes)
      open.emplace_back(root, 1);
    while (!open.empty()) {
      const auto [index, above] = open.back();
      open.pop_back();
      const tinygltf::Node& node = document_.item(model.nodes, index);
      if (is_seen_[index]++ > 0) document_.reject("its nodes do not form a tree");
      if (is_stand_in(node.name)) continue;
      const glm::dmat4 transform = above * transform_of(node);
      for (const int child : node.children) open.emplace_back(child, transform);
      if (node.mesh < 0) continue;
      for (const tinygltf::Primitive& primitive :
           document_.item(model.meshes, node.mesh).primitives)
        add(primitive, node.skin < 0 ? transform : glm::dmat4(1));
    }
    GltfScene scene{{}, document_.companions};
    for (auto& [key, part] : parts_) {
      if (!part.corners.empty()) scene.parts.push_back(std::move(part));
    }
    if (scene.parts.empty()) document_.reject("it has no triangles");
    return scene;
  }

 private:
  /// Empty if the primitive lacks it.
  std::vector<glm::dvec4> attribute(const tinygltf::Primitive& primitive, const std::string& name,
                                    std::size_t count) const {
    if (!primitive.attributes.contains(name)) return {};
    std::vector<glm::dvec4> values = document_.values(primitive.attributes.at(name));
    if (values.size() < count) document_.reject(fmt::format("a mesh's {} is cut short", name));
    return values;
  }

  GltfPart& part_for(const Paint& paint) {
    if (paint.texture < 0) return parts_[{-1, 0}];
    const tinygltf::Texture& texture = document_.item(document_.model.textures, paint.texture);
    const auto image = int(number_or(
        member(extension(texture.extensions, "EXT_texture_webp"), "source"), texture.source));
    GltfPart& part = parts_[{image, paint.cutoff}];
    if (!part.picture.empty()) return part;
    part.picture = document_.picture(image);
    for (Rgba& pixel : part.picture)
      pixel.a = paint.cutoff == 0 || from_byte(pixel.a) >= paint.cutoff ? 255 : 0;
    return part;
  }

  /// Makes coordinates that mirror or clamp into ones that repeat, as nearly as vertices can.
  void wrap_uvs(int texture, std::vector<glm::dvec4>& uvs) const {
    const int index = document_.item(document_.model.textures, texture).sampler;
    if (index < 0) return;
    const tinygltf::Sampler& sampler = document_.item(document_.model.samplers, index);
    for (const auto& [axis, wrap] : {std::pair(0, sampler.wrapS), {1, sampler.wrapT}}) {
      for (glm::dvec4& uv : uvs) {
        if (wrap == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) uv[axis] = saturate(uv[axis]);
        if (wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT)
          uv[axis] = 1 - std::abs(glm::mod(uv[axis], 2.0) - 1);
      }
    }
  }

  void add(const tinygltf::Primitive& primitive, const glm::dmat4& transform) {
    constexpr double greatest = 1e12;  // of a coordinate, so that products of them fit a float
    const std::vector<glm::dvec4> positions = attribute(primitive, "POSITION", 0);
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || positions.empty()) return;
    Paint paint = primitive.material < 0
                      ? Paint()
                      : paint_of(document_.item(document_.model.materials, primitive.material));
    const std::vector<glm::dvec4> normals = attribute(primitive, "NORMAL", positions.size());
    const std::vector<glm::dvec4> colours = attribute(primitive, "COLOR_0", positions.size());
    std::vector<glm::dvec4> uvs =
        attribute(primitive, fmt::format("TEXCOORD_{}", paint.uv_set), positions.size());
    if (uvs.empty()) paint.texture = -1;
    transform_uvs(paint.transform, uvs);
    if (paint.texture >= 0) wrap_uvs(paint.texture, uvs);
    std::vector<glm::dvec4> indices;
    if (primitive.indices >= 0) indices = document_.values(primitive.indices);
    const std::vector<int> corners = triangle_corners(
        primitive.mode, int(primitive.indices < 0 ? positions.size() : indices.size()));
    triangles_ += corners.size() / 3;
    if (triangles_ > most_model_triangles)
      document_.reject(fmt::format("it has over {} triangles", most_model_triangles));

    const glm::dmat3 for_normals = glm::transpose(glm::inverse(glm::dmat3(transform)));
    const bool is_mirrored = glm::determinant(transform) < 0;
    const auto vertex_at = [&](int corner) {
      const double index = indices.empty() ? corner : indices[corner].x;
      if (index < 0 || index >= double(positions.size()))
        document_.reject("a triangle names a vertex that is not there");
      const auto i = std::size_t(index);
      const glm::dvec3 position = transform * glm::dvec4(glm::dvec3(positions[i]), 1);
      const glm::dvec2 uv = paint.texture < 0 ? glm::dvec2(0) : glm::dvec2(uvs[i]);
      if (!(glm::length(position) + glm::length(uv) < greatest))
        document_.reject("its coordinates are too large");
      return GltfVertex{
          position,
          normals.empty() ? glm::dvec3(0) : glm::normalize(for_normals * glm::dvec3(normals[i])),
          uv,
          glm::clamp(glm::dvec3(colours.empty() ? paint.factor : paint.factor * colours[i]), 0.0,
                     1.0)};
    };
    std::vector<GltfVertex>& out = part_for(paint).corners;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      std::array triangle{vertex_at(corners[i]), vertex_at(corners[i + 1]),
                          vertex_at(corners[i + 2])};
      if (is_mirrored) std::swap(triangle[1], triangle[2]);
      const glm::dvec3 face = glm::cross(glm::dvec3(triangle[1].position - triangle[0].position),
                                         glm::dvec3(triangle[2].position - triangle[0].position));
      if (glm::length(face) == 0) continue;
      for (GltfVertex& vertex : triangle) {
        if (!(glm::length(vertex.normal) > 0)) vertex.normal = glm::normalize(face);
        out.push_back(vertex);
      }
    }
  }

  GltfDocument document_;
  std::vector<int> is_seen_;
  std::map<std::pair<int, double>, GltfPart> parts_;  ///< by image and cutoff
  std::size_t triangles_ = 0;
};

}  // namespace

GltfScene read_gltf(const fs::path& file) { return SceneReader(file).read(); }

}  // namespace comarca
