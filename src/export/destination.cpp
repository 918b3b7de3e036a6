#include "export/destination.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>

#include "core/base/parallel.h"
#include "export/manifest_diff.h"
#include "export/part_files.h"

namespace comarca {
namespace {

/// The lock that single-tile jobs take in turn while they change their shared folder.
constexpr const char* commit_lock_name = ".comarca-commit-lock";

/// The subfolders of `top` that are named like tiles, each with whether it lies in a grid of
/// `tiles`.
std::map<std::string, bool> tile_folders_in(const fs::path& top, glm::ivec2 tiles) {
  const std::regex tile_name(R"(tile_(\d{1,3})_(\d{1,3}))");
  std::map<std::string, bool> folders;
  for (const fs::path& folder : fs::directory_iterator(top)) {
    const std::string name = utf8_of(folder.filename());
    std::smatch numbers;
    if (!std::regex_match(name, numbers, tile_name) || !fs::is_directory(folder)) continue;
    folders[name] = tiles != glm::ivec2(1) && std::stoi(numbers[1]) < tiles.x &&
                    std::stoi(numbers[2]) < tiles.y;
  }
  return folders;
}

}  // namespace

Destination::Destination(const Recipe& recipe, const ExportRequest& request,
                         std::set<std::string> parts, Job& job)
    : recipe_(recipe),
      request_(request),
      job_(job),
      inputs_(recipe, request.recipe_file),
      fingerprints_(fingerprints_of(recipe, request)),
      parts_(std::move(parts)),
      files_([this](const fs::path& file) { inputs_.protect_from(file); }) {
  for (const glm::ivec2 tile : written_tiles())
    written_folders_.insert(name_of(request.folder_of(tile)));
  lock();
  const Manifests earlier = read_manifests();
  if (!request.only.empty()) add_disagreeing_parts(earlier);
  protect_inputs(earlier);
  constexpr int deepest = 3;  // folders, as in tile_0_0/kit/textures
  // Other tiles may be under way on other machines, whose processes cannot be seen from here.
  remove_abandoned_files(request.tile ? request.folder_of(*request.tile) : request.folder, deepest);
}

/// A whole export locks the folder exclusively. A single-tile job shares that lock, and locks its
/// own tile exclusively.
void Destination::lock() {
  bool has_told = false;
  const auto wait = [&] {
    job_.check();
    if (!std::exchange(has_told, true) && request_.tell)
      request_.tell(fmt::format("Waiting for another export to {}...", request_.folder.string()));
  };
  const std::optional<glm::ivec2> tile =
      request_.tiles == glm::ivec2(1) ? std::nullopt : request_.tile;
  folder_lock_.emplace(request_.folder / folder_lock_name,
                       tile ? LockMode::shared : LockMode::exclusive, wait);
  if (tile) {
    tile_lock_.emplace(request_.folder_of(*tile) / folder_lock_name, LockMode::exclusive, wait);
    return;
  }
  // Taking and releasing a lock removes its file, which a killed job leaves behind.
  std::vector<fs::path> leftovers{request_.folder / commit_lock_name};
  for (const auto& [folder, is_in_grid] : tile_folders_in(request_.folder, request_.tiles))
    leftovers.push_back(request_.folder / folder / folder_lock_name);
  for (const fs::path& file : leftovers) {
    if (fs::exists(file)) const FileLock taken(file, LockMode::exclusive, wait);
  }
}

/// A path relative to the export's folder, in the form that manifests use.
std::string Destination::name_of(const fs::path& path) const {
  const std::string name = manifest_name("", path.lexically_relative(request_.folder));
  return name == "." ? "" : name;
}

std::vector<glm::ivec2> Destination::written_tiles() const {
  if (request_.tile) return {*request_.tile};
  std::vector<glm::ivec2> tiles;
  for (int row = 0; row < request_.tiles.y; ++row) {
    for (int col = 0; col < request_.tiles.x; ++col) tiles.emplace_back(col, row);
  }
  return tiles;
}

/// The manifests of the folders that are written, and of the tiles that the new grid lacks.
Manifests Destination::read_manifests() const {
  Manifests manifests;
  for (const std::string& folder : written_folders_)
    manifests[folder] = read_manifest(request_.folder, folder);
  for (const auto& [folder, is_in_grid] : tile_folders_in(request_.folder, request_.tiles)) {
    if (is_in_grid) continue;
    if (Manifest manifest = read_manifest(request_.folder, folder); !manifest.files.empty())
      manifests[folder] = std::move(manifest);
  }
  return manifests;
}

/// The files of the chosen parts, relative to the tile's folder.
std::set<std::string> Destination::files_to_write(glm::ivec2 tile) const {
  const std::vector<std::string> common = common_files(request_.target);
  std::set<std::string> names(common.begin(), common.end());
  for (const std::string& part : parts_) {
    for (std::string& name : part_files(recipe_, request_, tile, part))
      names.insert(std::move(name));
  }
  return names;
}

/// Whether a part's recorded fingerprint matches this export's.
bool Destination::is_current(const Fingerprints::value_type& part) const {
  const auto found = fingerprints_.find(part.first);
  return found != fingerprints_.end() && found->second == part.second;
}

/// A part is written again if its fingerprint differs, or if it shares a file with one that is
/// written, as Blender's parts share world.glb.
void Destination::add_disagreeing_parts(const Manifests& earlier) {
  const std::set<std::string> written = files_to_write({0, 0});
  const auto is_written = [&](const std::string& name) { return written.contains(name); };
  for (const Fingerprints::value_type& part : fingerprints_) {
    if (parts_.contains(part.first)) continue;
    const std::vector<std::string> names = part_files(recipe_, request_, {0, 0}, part.first);
    const auto disagrees = [&](const Manifests::value_type& entry) {
      const Manifest& manifest = entry.second;
      if (manifest.parts.empty()) {  // nothing says what its files were made from
        return std::ranges::any_of(names, [&](const std::string& name) {
          return !is_written(name) &&
                 manifest.files.contains(manifest_name(entry.first, path_from_utf8(name)));
        });
      }
      const auto found = manifest.parts.find(part.first);
      return found != manifest.parts.end() &&
             (!is_current(*found) || std::ranges::any_of(names, is_written));
    };
    if (std::ranges::any_of(earlier, disagrees)) added_parts_.insert(part.first);
  }
  parts_.insert(added_parts_.begin(), added_parts_.end());
}

/// Whether some of a folder's parts stay as they are. It then holds the same world as this export,
/// so none of its files is obsolete.
bool Destination::keeps_parts(const std::string& folder, const Manifest& manifest) const {
  return !request_.only.empty() && written_folders_.contains(folder) &&
         std::ranges::any_of(manifest.parts, [&](const Fingerprints::value_type& part) {
           return !parts_.contains(part.first) && is_current(part);
         });
}

/// Throws before any work is done if an input would be overwritten. Each file is checked again when
/// it is staged or found obsolete.
void Destination::protect_inputs(const Manifests& earlier) const {
  for (const glm::ivec2 tile : written_tiles()) {
    for (const std::string& name : files_to_write(tile))
      inputs_.protect_from(request_.folder_of(tile) / path_from_utf8(name));
  }
  for (const auto& [folder, manifest] : earlier) {
    inputs_.protect_from(request_.folder / folder / unfinished_marker);
    const bool replaces_all = !keeps_parts(folder, manifest);
    const std::string kit = manifest_name(folder, "kit/");
    for (const auto& [name, checksums] : manifest.files) {
      if (replaces_all || (parts_.contains("kit") && name.starts_with(kit)))
        inputs_.protect_from(request_.folder / path_from_utf8(name));
    }
    // A kit that no manifest lists would be moved away, as far as the new one has the same names.
    if (parts_.contains("kit") && !manifest.files.contains(kit + "kit.json") &&
        fs::exists(request_.folder / kit / "kit.json")) {
      for (const fs::path& file : fs::recursive_directory_iterator(request_.folder / kit))
        inputs_.protect_from(file);
    }
  }
}

bool Destination::keep_if_unchanged(const fs::path& folder, const std::string& contents) {
  contents_[name_of(folder)] = contents;
  const Manifest earlier = read_manifest(request_.folder, name_of(folder));
  const auto is_intact = [&](const Checksums::value_type& file) {
    const auto checksum = checksum_of(request_.folder / path_from_utf8(file.first));
    return checksum && file.second.contains(*checksum);
  };
  if (earlier.contents != contents || !std::ranges::all_of(earlier.files, is_intact)) return false;
  for (const auto& [name, checksums] : earlier.files)
    files_.retain(request_.folder / path_from_utf8(name));
  return true;
}

void Destination::claim(const fs::path& folder) {
  owners_.resize(files_.list().size(), name_of(folder));
}

/// The tiles of this grid that another job wrote from other settings, or left unfinished.
std::vector<std::string> Destination::disagreeing_tiles() const {
  const auto is_current_part = [&](const auto& part) { return is_current(part); };
  std::vector<std::string> tiles;
  for (const auto& [folder, is_in_grid] : tile_folders_in(request_.folder, request_.tiles)) {
    if (!is_in_grid || written_folders_.contains(folder)) continue;
    const Manifest manifest = read_manifest(request_.folder, folder);
    if (!manifest.files.empty() &&
        (manifest.parts.empty() || !std::ranges::all_of(manifest.parts, is_current_part)))
      tiles.push_back(folder);
  }
  return tiles;
}

void Destination::commit(ExportReport& report) {
  const std::vector<StagedFiles::Staged> staged = files_.list();
  std::vector<std::optional<std::uint32_t>> sums(staged.size());
  parallel_for(int(staged.size()), [&](int i) { sums[i] = checksum_of(staged[i].temporary); });
  Checksums written;
  Manifests after;
  for (std::size_t i = 0; i < staged.size(); ++i) {
    const std::optional<std::uint32_t> sum = sums[i];
    if (!sum) throw std::runtime_error("cannot read back " + staged[i].file.string());
    const std::string name = name_of(staged[i].file);
    // A file in a tile's folder is that tile's, also if it was staged with the engine's scripts.
    const std::string first_folder = name.substr(0, name.find('/'));
    Manifest& owner = after[written_folders_.contains(first_folder) ? first_folder : owners_.at(i)];
    owner.files[name] = written[name] = {*sum};
  }
  std::set<std::string> retained;
  for (const fs::path& file : files_.retained()) retained.insert(name_of(file));

  std::optional<FileLock> commit_lock;
  if (tile_lock_) {
    commit_lock.emplace(request_.folder / commit_lock_name, LockMode::exclusive,
                        [&] { job_.check(); });
  }
  const Manifests before = read_manifests();
  for (const auto& [folder, earlier] : before) {
    Manifest& manifest = after[folder];
    for (const std::string& part : parts_) manifest.parts[part] = fingerprints_.at(part);
    if (contents_.contains(folder)) manifest.contents = contents_.at(folder);
    const bool keeps_all = keeps_parts(folder, earlier);
    if (keeps_all) manifest.parts.insert(earlier.parts.begin(), earlier.parts.end());
    for (const Checksums::value_type& file : earlier.files) {
      if (keeps_all || retained.contains(file.first)) manifest.files.insert(file);
    }
  }
  const ManifestDiff diff(request_.folder, before, std::move(after), written);
  for (const std::string& name : diff.obsolete())
    inputs_.protect_from(request_.folder / path_from_utf8(name));
  diff.apply(files_, report);

  if (!added_parts_.empty()) {
    report.notes.push_back(
        fmt::format("Also wrote these parts again, which would not have matched the others: {}.",
                    fmt::join(added_parts_, ", ")));
  }
  if (const std::vector<std::string> tiles = disagreeing_tiles(); !tiles.empty()) {
    report.notes.push_back(
        fmt::format("These tiles belong to another recipe, or were written with other options or "
                    "not finished. Export them again: {}.",
                    fmt::join(tiles, ", ")));
  }
}

}  // namespace comarca
