#include "io/recipe/pack.h"

#include <fmt/format.h>

#include <map>
#include <numeric>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "io/backup.h"
#include "io/file_lock.h"
#include "io/recipe/input_files.h"
#include "io/recipe/recipe_file.h"

namespace comarca {

namespace {

/// A file, and its name under the folder that it is copied to.
struct Copy {
  fs::path source;
  fs::path name;
};

/// Files that must stay side by side under their own names.
struct Bundle {
  std::vector<SourceFile*> named;  ///< in the order of the first `copies`
  std::vector<Copy> copies;
};

bool have_the_same_bytes(const fs::path& a, const fs::path& b) {
  if (!fs::is_regular_file(b)) return false;
  std::ifstream first(a, std::ios::binary);
  std::ifstream second(b, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

/// The deepest folder that holds both paths.
fs::path common_folder(const fs::path& folder, const fs::path& file) {
  return std::accumulate(folder.begin(), std::ranges::mismatch(folder, file).in1, fs::path(),
                         std::divides<>());
}

/// Tiles are placed by the numbers in their paths, as in `12/2137/1452.png`, so they keep their
/// last two folders. A heightmap's companions keep their places round it.
Bundle heightmap_bundle(ImportParams& import) {
  Bundle bundle{{&import.file}, {}};
  for (SourceFile& tile : import.tiles) bundle.named.push_back(&tile);
  std::vector<Copy> further;
  for (const SourceFile* file : bundle.named) {
    const bool is_vrt =
        extension_of(file->path) == ".vrt";  // which names files from its true folder
    const fs::path source = is_vrt ? fs::canonical(file->path) : file->path;
    const std::vector<NamedFile> companions = companions_of(source);
    fs::path top = source.parent_path();
    if (!import.tiles.empty()) top = top.parent_path().parent_path();
    for (const NamedFile& companion : companions) {
      if (!companion.is_relative) {
        reject_file(file->path,
                    fmt::format("names {} by a path that would not hold in a pack. Build "
                                "it in the folder of its tiles",
                                utf8_of(companion.path)));
      }
      top = common_folder(top, companion.path);
    }
    bundle.copies.push_back({source, source.lexically_relative(top)});
    for (const NamedFile& companion : companions)
      further.push_back({companion.path, companion.path.lexically_relative(top)});
  }
  bundle.copies.insert(bundle.copies.end(), further.begin(), further.end());
  return bundle;
}

/// A model's buffers and textures keep their places round it.
Bundle bundle_of(SourceFile& file) {
  const fs::path path = fs::absolute(file.path).lexically_normal();
  std::vector<fs::path> all{path};
  for (const fs::path& companion : file.companions)
    all.push_back(fs::absolute(companion).lexically_normal());
  const fs::path top = std::accumulate(all.begin(), all.end(), path.parent_path(), common_folder);
  Bundle bundle{{&file}, {}};
  for (const fs::path& source : all)
    bundle.copies.push_back({source, source.lexically_relative(top)});
  return bundle;
}

/// Some file systems ignore case.
std::string folded(const fs::path& path) { return folded_case(utf8_of(path)); }

}  // namespace

std::vector<std::string> pack_recipe(Recipe recipe, const fs::path& recipe_file,
                                     const fs::path& folder) {
  const fs::path root = fs::absolute(folder).lexically_normal();
  const fs::path packed = root / "recipe.json";
  InputFiles(recipe, recipe_file).protect_from(packed);
  prepare(recipe);
  std::vector<Bundle> bundles;
  if (!recipe.import.file.empty()) bundles.push_back(heightmap_bundle(recipe.import));
  for_each_file(as_group(describe(recipe)), "", [&](const std::string& key, SourceFile& file) {
    if (key.starts_with("import.")) return;
    if (!fs::is_regular_file(file.path))
      throw InputError(fmt::format("{}: cannot read {}", key, file.path.string()));
    bundles.push_back(bundle_of(file));
  });

  const FileLock lock(root / folder_lock_name, LockMode::exclusive, [&] {
    throw std::runtime_error("another export or pack is being written to " + folder.string());
  });
  StagedFiles files;
  std::map<std::string, fs::path> sources;  // by their folded names in the pack
  for (const Bundle& bundle : bundles) {
    fs::path place = root / "files";
    const auto clashes = [&](const Copy& copy) {
      const auto earlier = sources.find(folded(place / copy.name));
      if (earlier != sources.end()) return earlier->second != copy.source;
      return fs::exists(place / copy.name) && !have_the_same_bytes(copy.source, place / copy.name);
    };
    for (int number = 2; std::ranges::any_of(bundle.copies, clashes); ++number)
      place = root / fmt::format("files-{}", number);
    for (const auto& [source, name] : bundle.copies) {
      if (sources.emplace(folded(place / name), source).second && !fs::exists(place / name))
        fs::copy_file(source, files.stage(place / name));
    }
    for (std::size_t i = 0; i < bundle.named.size(); ++i)
      bundle.named[i]->path = place / bundle.copies[i].name;
  }
  files.write(packed, recipe_text(recipe, root));
  std::vector<std::string> notes;
  if (fs::exists(fs::symlink_status(packed)) &&
      !have_the_same_bytes(files.list().back().temporary, packed)) {
    BackupFolder backup(root);
    backup.move_in(packed.filename());
    notes.push_back(
        fmt::format("Moved the recipe.json that was there to {}.", backup.path().string()));
  }
  files.save();
  notes.push_back(fmt::format("Wrote {}, with {} file{} that it needs.",
                              (folder / packed.filename()).string(), sources.size(),
                              sources.size() == 1 ? "" : "s"));
  return notes;
}

}  // namespace comarca
