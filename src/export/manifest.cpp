#include "export/manifest.h"

#include <fmt/format.h>

#include "core/base/platform.h"
#include "io/recipe/input_files.h"
#include "io/recipe/recipe_file.h"
#include "recipe/param_json.h"

namespace comarca {
namespace {

constexpr const char* manifest_file = ".comarca-files";

/// Hashes the recipe, its input files, the target and the area. The version counts too, since a
/// release may correct a world or change a file's layout.
Hash world_fingerprint(const Recipe& recipe, const ExportRequest& request) {
  const Box area = request.window.value_or(recipe.map.box());
  Hash hash = mix(0, fmt::format("{} {} {},{},{},{} {}x{}", COMARCA_VERSION,
                                 target_names[int(request.target)], area.low.x, area.low.y,
                                 area.high.x, area.high.y, request.tiles.x, request.tiles.y));
  hash = mix(hash, recipe_text(recipe, {}));
  for (const fs::path& file : files_read_by(recipe))
    hash = mix(hash, checksum_of(file).value_or(0));
  return hash;
}

/// The options that change the files of `part`, as text.
std::string options_of(const ExportRequest& request, const std::string& part) {
  if (part == "normal") return request.green_down ? "down" : "up";
  if (part == "height" || part == "obj")
    return fmt::format("{} {}", request.height_bits,
                       request.target == Target::blender ? request.mesh_error : 0);
  return "";
}

}  // namespace

Fingerprints fingerprints_of(const Recipe& recipe, const ExportRequest& request) {
  const Hash world = world_fingerprint(recipe, request);
  const Parts parts = parts_of(request.target);
  Fingerprints fingerprints;
  for (const std::vector<std::string>& names : {parts.usual, parts.on_request}) {
    for (const std::string& part : names)
      fingerprints[part] = fmt::format("{:016x}", mix(world, options_of(request, part)));
  }
  return fingerprints;
}

std::string manifest_name(const std::string& folder, const fs::path& name) {
  const std::u8string text = (folder / name).lexically_normal().generic_u8string();
  return {text.begin(), text.end()};
}

Manifest read_manifest(const fs::path& top, const std::string& folder) try {
  const Json document = Json::parse(std::ifstream(top / folder / manifest_file, std::ios::binary));
  Manifest manifest{{}, document.value("parts", Fingerprints()), document.value("contents", "")};
  for (const Json& file : document.at("files")) {
    const std::string name = manifest_name(folder, path_from_utf8(file.at(0).get<std::string>()));
    if (!name.starts_with('.') && !path_from_utf8(name).has_root_path())
      manifest.files[name].insert(file.at(1).get<std::uint32_t>());
  }
  return manifest;
} catch (const Json::exception&) {
  return {};
}

void write_manifest(const fs::path& top, const std::string& folder, const Manifest& manifest) {
  const fs::path file = top / folder / manifest_file;
  if (manifest.files.empty()) {
    fs::remove(file);
    return;
  }
  Json document{{"files", Json::array()}, {"parts", manifest.parts}};
  if (!manifest.contents.empty()) document["contents"] = manifest.contents;
  for (const auto& [name, checksums] : manifest.files) {
    const std::string local = manifest_name("", path_from_utf8(name).lexically_relative(folder));
    for (const std::uint32_t checksum : checksums)
      document["files"].push_back(Json::array({local, checksum}));
  }
  write_file(file, pretty_json(document));
}

}  // namespace comarca
