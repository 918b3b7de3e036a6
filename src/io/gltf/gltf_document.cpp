#include "io/gltf/gltf_document.h"

#include <fmt/format.h>

#include <cstring>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/pictures/decoded_picture.h"

namespace comarca {
namespace {

constexpr std::uintmax_t largest_model_file = 512U << 20U;  // bytes

/// The files that a model names, as tinygltf asks for them.
struct NamedFiles {
  fs::path folder;
  std::vector<fs::path> read{};

  fs::path path_of(const std::string& name) const {
    return (folder / path_from_utf8(name)).lexically_normal();
  }
};

/// tinygltf's own would also look in the working folder.
tinygltf::FsCallbacks callbacks_for(NamedFiles& named) {
  tinygltf::FsCallbacks callbacks{};
  callbacks.user_data = &named;
  callbacks.ExpandFilePath = [](const std::string& name, void* /*data*/) { return name; };
  callbacks.FileExists = [](const std::string& name, void* data) {
    std::error_code missing;
    return fs::is_regular_file(static_cast<NamedFiles*>(data)->path_of(name), missing);
  };
  callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string* /*error*/,
                               const std::string& name, void* data) {
    NamedFiles& files = *static_cast<NamedFiles*>(data);
    const std::string bytes =
        read_file(files.read.emplace_back(files.path_of(name)), largest_model_file);
    out->assign(bytes.begin(), bytes.end());
    return true;
  };
  return callbacks;
}

/// Keeps a picture encoded, since most of a model's are never needed.
bool keep_encoded(tinygltf::Image* image, const int /*index*/, std::string* /*error*/,
                  std::string* /*warning*/, int /*cols*/, int /*rows*/, const unsigned char* bytes,
                  int size, void* /*data*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

template <class Number>
double number_at(const unsigned char* bytes, bool is_normalised) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  const bool is_share = is_normalised && std::is_integral_v<Number>;
  return is_share ? std::max(double(number) / double(std::numeric_limits<Number>::max()), -1.0)
                  : double(number);
}

/// Null for a type that glTF does not have.
decltype(&number_at<float>) reader_of(int component_type) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return number_at<std::int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return number_at<std::uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT: return number_at<std::int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return number_at<std::uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return number_at<std::uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return number_at<float>;
    default: return nullptr;
  }
}

}  // namespace

GltfDocument::GltfDocument(const fs::path& file) : file_(file) {
  const std::string bytes = read_file(file, largest_model_file);
  const bool is_binary = bytes.starts_with("glTF");
  if (!is_binary && bytes.find("\"asset\"") == std::string::npos)
    reject("it is not glTF. Export the model as .glb or .gltf");
  NamedFiles named{file.parent_path()};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(callbacks_for(named));
  loader.SetImageLoader(keep_encoded, nullptr);
  std::string error;
  std::string warning;
  const auto size = unsigned(bytes.size());
  bool is_read = false;
  try {
    is_read = is_binary
                  ? loader.LoadBinaryFromMemory(
                        &model, &error, &warning,
                        reinterpret_cast<const unsigned char*>(bytes.data()), size)
                  : loader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), size, "");
  } catch (const std::logic_error&) {  // tinygltf's own checks of an index or a length
    error = "it is damaged";
  }
  check_extensions();
  if (!is_read) reject(error.empty() ? "it is damaged" : error.substr(0, error.find('\n')));
  companions = std::move(named.read);
}

void GltfDocument::reject(std::string_view why) const {
  throw InputError(fmt::format("cannot read {}: {}", utf8_of(file_), why));
}

void GltfDocument::check_extensions() const {
  const std::set<std::string> known{"EXT_texture_webp", "KHR_lights_punctual",
                                    "KHR_mesh_quantization", "KHR_texture_transform"};
  for (const std::string& name : model.extensionsRequired) {
    if (!known.contains(name) && !name.starts_with("KHR_materials_"))
      reject(fmt::format("it needs {}. Export it without compression or instancing", name));
  }
}

std::vector<glm::dvec4> GltfDocument::read(const Elements& elements) const {
  const tinygltf::BufferView& view = item(model.bufferViews, elements.view);
  const std::vector<unsigned char>& data = item(model.buffers, view.buffer).data;
  const auto number = reader_of(elements.component_type);
  if (number == nullptr) reject("it has numbers of an unknown type");
  const std::size_t width = tinygltf::GetComponentSizeInBytes(elements.component_type);
  const std::size_t stride = view.byteStride > 0 ? view.byteStride : width * elements.components;
  const double end = double(view.byteOffset) + double(elements.offset) +
                     (double(elements.count) - 1) * double(stride) +
                     double(width * elements.components);
  if (end > double(data.size())) reject("its data is cut short");
  std::vector<glm::dvec4> all(elements.count, glm::dvec4(0));
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (int k = 0; k < elements.components; ++k) {
      all[i][k] = number(&data[view.byteOffset + elements.offset + i * stride + k * width],
                         elements.is_normalised);
      if (!std::isfinite(all[i][k])) reject("it holds numbers that are not finite");
    }
  }
  return all;
}

std::vector<glm::dvec4> GltfDocument::values(int accessor) const {
  const tinygltf::Accessor& from = item(model.accessors, accessor);
  const int components = tinygltf::GetNumComponentsInType(from.type);
  if (components < 1 || components > 4) reject("a mesh has an attribute of the wrong type");
  if (from.count > 3 * most_model_triangles)
    reject(fmt::format("it has over {} triangles", most_model_triangles));
  std::vector<glm::dvec4> all = from.bufferView < 0
                                    ? std::vector(from.count, glm::dvec4(0))
                                    : read({from.bufferView, from.byteOffset, from.count,
                                            components, from.componentType, from.normalized});
  if (!from.sparse.isSparse) return all;
  const std::size_t count = std::min<std::size_t>(from.sparse.count, from.count);
  const auto& indices = from.sparse.indices;
  const std::vector<glm::dvec4> places = read({indices.bufferView, std::size_t(indices.byteOffset),
                                               count, 1, indices.componentType, false});
  const std::vector<glm::dvec4> changed =
      read({from.sparse.values.bufferView, std::size_t(from.sparse.values.byteOffset), count,
            components, from.componentType, from.normalized});
  for (std::size_t i = 0; i < count; ++i) {
    if (places[i].x < 0 || places[i].x >= double(all.size()))
      reject("it changes a vertex that it does not have");
    all[std::size_t(places[i].x)] = changed[i];
  }
  return all;
}

Picture GltfDocument::picture(int image) const {
  const tinygltf::Image& from = item(model.images, image);
  std::span<const unsigned char> bytes = from.image;
  if (from.bufferView >= 0) {
    const tinygltf::BufferView& view = item(model.bufferViews, from.bufferView);
    bytes = item(model.buffers, view.buffer).data;
    if (double(view.byteOffset) + double(view.byteLength) > double(bytes.size()))
      reject("its data is cut short");
    bytes = bytes.subspan(view.byteOffset, view.byteLength);
  }
  if (bytes.empty()) reject(fmt::format("its texture {} is missing", from.uri));
  const fs::path name = fs::path(file_) += fmt::format(", texture {}", image);
  return map_grids([](DeepRgba pixel) { return Rgba((glm::uvec4(pixel) + 128U) / 257U); },
                   decode_embedded_picture(name, std::string(bytes.begin(), bytes.end())).pixels);
}

}  // namespace comarca
