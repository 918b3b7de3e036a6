#include "export/manifest_diff.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/parallel.h"
#include "core/base/platform.h"
#include "io/backup.h"

namespace comarca {
namespace {

/// The file that takes its name last, and so shows that its folder is complete.
constexpr const char* last_file = "world.json";

constexpr std::string_view unfinished_text =
    "An export to this folder has not finished. Its files may belong to two different worlds.\n"
    "Export again, and this file goes.\n";

/// Whether a file is a script, shader, material, scene or project setting. The user's version of
/// one still works with a new export, unlike a painted heightmap.
bool is_customisable(const std::string& name) {
  static const std::set<std::string> extensions{
      ".asmdef", ".cfg", ".cginc",    ".cs",  ".gd", ".gdshader", ".gdshaderinc", ".glsl", ".godot",
      ".hlsl",   ".mat", ".material", ".mtl", ".py", ".shader",   ".shadergraph", ".tres", ".tscn"};
  return extensions.contains(extension_of(path_from_utf8(name)));
}

Checksums all_files_of(const Manifests& manifests) {
  Checksums files;
  for (const auto& [folder, manifest] : manifests) {
    for (const auto& [name, checksums] : manifest.files)
      files[name].insert(checksums.begin(), checksums.end());
  }
  return files;
}

/// False for a file that a linked folder puts outside `top`.
bool lies_inside(const fs::path& file, const fs::path& top) {
  const fs::path way =
      fs::weakly_canonical(file.parent_path()).lexically_relative(fs::canonical(top));
  return !way.empty() && *way.begin() != "..";
}

bool is_our_marker(const fs::path& file) {
  return fs::is_regular_file(file) && fs::file_size(file) == unfinished_text.size() &&
         read_file(file, unfinished_text.size()) == unfinished_text;
}

}  // namespace

ManifestDiff::ManifestDiff(fs::path top, Manifests before, Manifests after, const Checksums& staged)
    : top_(std::move(top)), before_(std::move(before)), after_(std::move(after)) {
  Checksums earlier = all_files_of(before_);
  const Checksums listed = all_files_of(after_);
  for (const auto& [name, checksums] : earlier) {
    if (!listed.contains(name) && lies_inside(path_of(name), top_)) obsolete_.insert(name);
  }
  for (const auto& [name, file] : existing_files(staged)) {
    const std::set<std::uint32_t>& as_written = earlier[name];
    if (obsolete_.contains(name)) {
      (file.is_one_of(as_written) ? to_remove_
       : is_customisable(name)    ? unused_
                                  : to_back_up_)
          .insert(name);
    } else if (file.is_one_of(staged.at(name))) {
      if (path_from_utf8(name).filename() != last_file) identical_.insert(name);
    } else if (!file.is_one_of(as_written)) {
      if (is_customisable(name)) {
        keep_edited(name, as_written, !as_written.contains(*staged.at(name).begin()));
      } else {
        to_back_up_.insert(name);
      }
    }
  }
}

fs::path ManifestDiff::path_of(const std::string& name) const {
  return top_ / path_from_utf8(name);
}

/// The files on disk that would be replaced or removed.
std::map<std::string, ManifestDiff::Existing> ManifestDiff::existing_files(
    const Checksums& staged) const {
  std::map<std::string, Existing> files;
  const auto add = [&](const std::string& name) {
    const fs::file_status status = fs::symlink_status(path_of(name));
    if (fs::exists(status) && !fs::is_directory(status))
      files[name].is_link = fs::is_symlink(status);
  };
  for (const auto& [name, checksums] : staged) add(name);
  for (const std::string& name : obsolete_) add(name);
  std::vector<std::pair<fs::path, Existing*>> plain;
  for (auto& [name, file] : files) {
    if (!file.is_link && fs::is_regular_file(path_of(name)))
      plain.emplace_back(path_of(name), &file);
  }
  parallel_for(int(plain.size()),
               [&](int i) { plain[i].second->checksum = checksum_of(plain[i].first); });
  return files;
}

/// The manifest keeps the checksum of the version that the user started from, so that each later
/// export can tell whether ours is newer.
void ManifestDiff::keep_edited(const std::string& name, const std::set<std::uint32_t>& earlier,
                               bool is_new) {
  (earlier.empty() ? unlisted_ : is_new ? outdated_ : edited_).insert(name);
  for (auto& [folder, manifest] : after_) {
    if (manifest.files.erase(name) > 0 && !earlier.empty()) manifest.files[name] = earlier;
  }
}

/// Writes the markers, and manifests of both the old files and the new, so that the next export
/// recognises both if this one is killed.
void ManifestDiff::mark_unfinished() const {
  for (const auto& [folder, after] : after_) {
    Manifest both = before_.contains(folder) ? before_.at(folder) : Manifest();
    for (const auto& [name, checksums] : after.files)
      both.files[name].insert(checksums.begin(), checksums.end());
    both.parts.insert(after.parts.begin(), after.parts.end());
    for (auto& [part, fingerprint] : both.parts) fingerprint.clear();
    both.contents.clear();
    write_file(top_ / folder / unfinished_marker, unfinished_text);
    write_manifest(top_, folder, both);
  }
}

void ManifestDiff::apply(StagedFiles& files, ExportReport& report) const {
  for (const std::set<std::string>* kept : {&edited_, &outdated_, &unlisted_}) {
    for (const std::string& name : *kept) files.discard(path_of(name));
  }
  for (const StagedFiles::Staged& staged : files.list()) report.files.push_back(staged.file);
  for (const std::string& name : identical_) files.discard(path_of(name));

  BackupFolder backup(top_);
  std::set<std::string> moved = to_back_up_;
  for (const auto& [folder, manifest] : after_) {
    const std::string marker = manifest_name(folder, unfinished_marker);
    if (!fs::exists(fs::symlink_status(path_of(marker))) || is_our_marker(path_of(marker)))
      continue;
    backup.move_in(marker);
    moved.insert(marker);
  }
  mark_unfinished();
  for (const std::string& name : to_back_up_) backup.move_in(path_from_utf8(name));
  for (const StagedFiles::Staged& staged : files.list()) {
    if (staged.file.filename() == last_file) fs::remove(staged.file);
  }
  for (const std::string& name : to_remove_) fs::remove(path_of(name));
  files.commit(last_file);
  // In reverse, so that the top folder is the last to look finished.
  std::for_each(after_.rbegin(), after_.rend(), [&](const auto& entry) {
    write_manifest(top_, entry.first, entry.second);
    fs::remove(top_ / entry.first / unfinished_marker);
  });
  remove_emptied_folders();

  if (!moved.empty()) {
    report.notes.push_back(fmt::format("Moved to {}, since you changed or added them: {}.",
                                       backup.path().string(), fmt::join(moved, ", ")));
  }
  add_notes(report.notes);
}

void ManifestDiff::remove_emptied_folders() const {
  std::set<fs::path, std::greater<>> folders;  // each before the one that holds it
  for (const std::string& name : obsolete_) {
    for (fs::path folder = path_from_utf8(name).parent_path(); !folder.empty();
         folder = folder.parent_path())
      folders.insert(top_ / folder);
  }
  for (const fs::path& folder : folders) {
    std::error_code not_empty;
    if (fs::is_directory(fs::symlink_status(folder))) fs::remove(folder, not_empty);
  }
}

void ManifestDiff::add_notes(std::vector<std::string>& notes) const {
  const auto note = [&](const std::set<std::string>& names, std::string_view remark) {
    if (!names.empty())
      notes.push_back(fmt::format("Kept your version of {}.{}", fmt::join(names, ", "), remark));
  };
  note(edited_, "");
  note(outdated_, " Comarca's is newer: to get it, move yours away and export again.");
  note(unlisted_, " Comarca's differs: to get it, move yours away and export again.");
  note(unused_, " This export has no such file, and does not use yours.");
}

}  // namespace comarca
