#include "export/inventory.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>

#include "core/parallel.h"
#include "core/platform.h"
#include "formats/recipe/param_json.h"

namespace comarca {
namespace {

constexpr const char* list_name = ".comarca-files";
constexpr const char* warning_name = "UNFINISHED.txt";
constexpr const char* warning_text =
    "An export to this folder has not finished. Its files may belong to two different worlds.\n"
    "Export again, and this file goes.\n";

/// A name from the listing folder, and a checksum. Without one, the file's bytes are not known.
using Listed = std::pair<std::string, std::optional<std::uint32_t>>;

struct FileList {
  std::set<Listed> files;            ///< while an export is unfinished, a name may stand twice
  std::set<std::string> unfinished;  ///< parts

  bool has_name(const std::string& name) const {
    const auto found = files.lower_bound({name, std::nullopt});
    return found != files.end() && found->first == name;
  }
};

Json json_in(const fs::path& file) {
  return Json::parse(std::ifstream(file, std::ios::binary), nullptr, false);
}

/// Version 1 wrote no list, but its world.json says which layers have files.
FileList list_from_world_json(const Json& world) {
  FileList list;
  if (!world.contains("recipe") || !world.contains("cell_size")) return list;
  for (int index = 0; const std::string name : world.at("layers")) {
    for (const std::string& file :
         {"layer_" + name + ".png", fmt::format("splat_{}.png", index++ / 4),
          "textures/" + name + "_colour.png", "textures/" + name + "_normal.png"})
      list.files.emplace(file, std::nullopt);
  }
  return list;
}

FileList read_list(const fs::path& folder) try {
  if (!fs::exists(folder / list_name)) return list_from_world_json(json_in(folder / "world.json"));
  const Json text = json_in(folder / list_name);
  FileList list{{}, text.value("unfinished", std::set<std::string>())};
  for (const Json& file : text.at("files")) {
    list.files.emplace(file.at(0), file.at(1).is_null()
                                       ? std::nullopt
                                       : std::optional(file.at(1).get<std::uint32_t>()));
  }
  return list;
} catch (const Json::exception&) {
  return {};  // with a damaged list, every file counts as the user's
}

void write_list(const fs::path& folder, const FileList& list) {
  std::error_code ignored;  // the process that writes another tile may have been quicker
  Json text{{"files", Json::array()}};
  for (const auto& [name, checksum] : list.files)
    text["files"].push_back(Json::array({name, checksum ? Json(*checksum) : Json()}));
  if (!list.unfinished.empty()) {
    text["unfinished"] = list.unfinished;
    write_file(folder / warning_name, warning_text);
  }
  if (list.files.empty() && list.unfinished.empty()) {
    fs::remove(folder / list_name, ignored);
  } else {
    write_file(folder / list_name, pretty_json(text));
  }
  if (list.unfinished.empty()) fs::remove(folder / warning_name, ignored);
}

/// The part that a file belongs to, for the parts whose files differ from world to world.
std::string part_with(const std::string& name) {
  constexpr std::array<std::pair<const char*, const char*>, 10> beginnings{
      {{"kit/", "kit"},
       {"layer_", "layers"},
       {"splat_", "layers"},
       {"../tiles/layer_", "layers"},
       {"textures/tree_", "trees"},
       {"textures/detail_", "cover"},
       {"textures/", "layers"},
       {"mask_", "masks"},
       {"crops.", "fields"},
       {"../tiles/height_", "height"}}};
  for (const auto& [beginning, part] : beginnings) {
    if (name.starts_with(beginning)) return part;
  }
  return "";
}

/// The folders of tiles that an earlier export had, and that this one's grid has not.
std::vector<fs::path> surplus_tiles(const ExportRequest& request) {
  const std::regex tile_name(R"(tile_(\d{1,3})_(\d{1,3}))");
  std::vector<fs::path> folders;
  for (const fs::path& folder : fs::directory_iterator(request.folder)) {
    const std::string name = utf8_of(folder.filename());
    std::smatch numbers;
    if (!std::regex_match(name, numbers, tile_name) || !fs::is_directory(folder)) continue;
    if (request.tiles == glm::ivec2(1) || std::stoi(numbers[1]) >= request.tiles.x ||
        std::stoi(numbers[2]) >= request.tiles.y)
      folders.push_back(folder);
  }
  return folders;
}

/// The change from one export to the next in one folder.
class Turnover {
 public:
  Turnover(fs::path folder, const ExportRequest& request, const std::set<std::string>& parts)
      : folder_(std::move(folder)), request_(request), parts_(parts), old_(read_list(folder_)) {}

  void add(const fs::path& file, std::optional<std::uint32_t> checksum) {
    const std::u8string name = file.lexically_relative(folder_).generic_u8string();
    new_.files.emplace(std::string(name.begin(), name.end()), checksum);
  }

  void begin() const {
    FileList both = old_;
    both.files.insert(new_.files.begin(), new_.files.end());
    both.unfinished.insert(parts_.begin(), parts_.end());
    write_list(folder_, both);
    if (new_.has_name("world.json")) fs::remove(folder_ / "world.json");
  }

  /// Returns the obsolete files that stay, since the user has changed them.
  std::set<std::string> remove_obsolete() {
    std::set<std::string> changed;
    for (const auto& [name, checksum] : old_.files) {
      const fs::path file = folder_ / path_from_utf8(name);
      if (new_.has_name(name) || !is_inside(file) || !fs::is_regular_file(file)) continue;
      if (!is_obsolete(name)) {
        kept_.emplace(name, checksum);
      } else if (!checksum || old_.files.contains({name, checksum_of(file)})) {
        std::error_code ignored;
        fs::remove(file, ignored);
        emptied_.insert({file.parent_path(), file.parent_path().parent_path()});
      } else {
        changed.insert(file.lexically_relative(request_.folder).string());
      }
    }
    return changed;
  }

  /// Returns the parts that an earlier export left unfinished, and that this one did not write.
  std::set<std::string> end() {
    new_.files.merge(kept_);
    for (const std::string& part : old_.unfinished) {
      if (!is_whole() && !parts_.contains(part)) new_.unfinished.insert(part);
    }
    write_list(folder_, new_);
    for (const fs::path& folder : emptied_) {
      std::error_code not_empty;
      if (is_inside(folder)) fs::remove(folder, not_empty);
    }
    return new_.unfinished;
  }

  /// Whether files stay that were written for another recipe, window or resolution.
  bool keeps_another_world() const {
    const auto is_replaced = [&](const Listed& file) {
      return file.first == "world.json" && !new_.files.contains(file);
    };
    return !is_whole() && !kept_.empty() && std::ranges::any_of(old_.files, is_replaced);
  }

 private:
  bool is_whole() const { return request_.only.empty() || parts_.contains("all"); }

  bool is_obsolete(const std::string& name) const {
    const bool is_written_once = name == "world.tscn" || name == "project.godot";
    if (is_written_once && request_.target == Target::godot) return false;
    return is_whole() || parts_.contains(part_with(name));
  }

  bool is_inside(const fs::path& path) const {
    const fs::path way =
        fs::weakly_canonical(path).lexically_relative(fs::canonical(request_.folder));
    return !way.empty() && way != "." && *way.begin() != "..";
  }

  fs::path folder_;
  const ExportRequest& request_;
  const std::set<std::string>& parts_;
  FileList old_;
  FileList new_;
  std::set<Listed> kept_;
  std::set<fs::path, std::greater<>> emptied_;  ///< perhaps; each before the one that holds it
};

}  // namespace

Inventory::Inventory(const ExportRequest& request, const std::set<std::string>& parts,
                     StagedFiles& files)
    : request_(request), parts_(parts), files_(files) {
  constexpr int deepest = 3;  // folders, as in tile_0_0/kit/trees
  // Other tiles may be under way on other machines, whose processes cannot be seen from here.
  remove_abandoned_files(request.tile ? request.folder_of(*request.tile) : request.folder, deepest);
}

void Inventory::claim(const fs::path& folder) { owners_.resize(files_.list().size(), folder); }

void Inventory::commit(ExportReport& report) {
  const std::vector<StagedFiles::Staged> staged = files_.list();
  std::vector<std::optional<std::uint32_t>> checksums(staged.size());
  parallel_for(int(staged.size()), [&](int i) { checksums[i] = checksum_of(staged[i].temporary); });

  std::map<fs::path, Turnover> turnovers;
  const auto turnover_of = [&](const fs::path& folder) -> Turnover& {
    return turnovers.try_emplace(folder, folder, request_, parts_).first->second;
  };
  turnover_of(request_.folder);
  for (const fs::path& folder : surplus_tiles(request_)) turnover_of(folder);
  for (std::size_t i = 0; i < staged.size(); ++i) {
    turnover_of(owners_.at(i)).add(staged[i].file, checksums[i]);
    report.files.push_back(staged[i].file);
  }

  std::set<std::string> changed;
  std::set<std::string> unfinished;
  for (const auto& [folder, turnover] : turnovers) turnover.begin();
  for (auto& [folder, turnover] : turnovers) changed.merge(turnover.remove_obsolete());
  const bool is_mixed = std::ranges::any_of(
      turnovers, [](const auto& entry) { return entry.second.keeps_another_world(); });
  files_.commit("world.json");
  // The top folder ends last.
  std::for_each(turnovers.rbegin(), turnovers.rend(),
                [&](auto& entry) { unfinished.merge(entry.second.end()); });
  if (!changed.empty()) {
    report.notes.push_back(fmt::format(
        "These files of an earlier export do not belong to this one. They stay because they have "
        "been changed: {}.",
        fmt::join(changed, ", ")));
  }
  if (is_mixed) {
    report.notes.emplace_back(
        "The other parts in this folder stay as they were, and belong to another recipe or grid. "
        "An export of all parts replaces them.");
  }
  if (!unfinished.empty()) {
    report.notes.push_back(fmt::format("An earlier export did not finish these parts: {}.",
                                       fmt::join(unfinished, ", ")));
  }
}

}  // namespace comarca
