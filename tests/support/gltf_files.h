// Small glTF files, as modelling programs write them.
#pragma once

#include "io/base64.h"
#include "support/helpers.h"

namespace comarca {

/// A red pyramid, 2 wide and 4 high, whose base is centred on the origin. Its buffer is a data URI.
inline Json pyramid_gltf() {
  const std::array<float, 25> floats{-1,   0,    -1,   1,    0,    -1,   1,    0,    1,     -1,
                                     0,    1,    0,    4,    0,  // positions
                                     0.1F, 0.1F, 0.4F, 0.1F, 0.4F, 0.4F, 0.1F, 0.4F, 0.25F, 0.25F};
  const std::array<std::uint8_t, 12> indices{1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4};
  std::string bytes(reinterpret_cast<const char*>(floats.data()), sizeof floats);
  bytes.append(indices.begin(), indices.end());
  Json gltf = Json::parse(
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 5, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 5, "type": "VEC2"},
                  {"bufferView": 1, "componentType": 5121, "count": 12, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 100}, {"buffer": 0, "byteOffset": 100, "byteLength": 12}],
    "buffers": [{"byteLength": 112}]})");
  gltf["buffers"][0]["uri"] = "data:application/octet-stream;base64," + to_base64(bytes);
  return gltf;
}

/// The same with a white material, and the texture that `uri` names.
inline Json textured_pyramid_gltf(const std::string& uri) {
  Json gltf = pyramid_gltf();
  gltf["images"][0]["uri"] = uri;
  gltf["textures"][0]["source"] = 0;
  gltf["materials"][0]["pbrMetallicRoughness"] = {{"baseColorTexture", {{"index", 0}}}};
  return gltf;
}

}  // namespace comarca
