// Manages an export's output folder, which may hold an earlier export and the user's files.
#pragma once

#include "export/manifest.h"
#include "io/file_lock.h"
#include "io/recipe/input_files.h"

namespace comarca {

/// Locks the folder, stages new files under temporary names, and swaps them in on `commit`.
class Destination {
 public:
  /// Waits for the folder's lock, and clears away the temporary files of exports that were killed.
  /// Throws an InputError if the export would replace or remove one of its inputs.
  Destination(const Recipe& recipe, const ExportRequest& request, std::set<std::string> parts,
              Job& job);

  /// The parts to write: those that were requested, and any in the folder that would be out of date
  /// beside them.
  const std::set<std::string>& parts() const { return parts_; }
  StagedFiles& files() { return files_; }

  /// Whether a tile's folder holds these `contents` already, with every file as it was written. If
  /// so, its files stay, but for any that is staged.
  bool keep_if_unchanged(const fs::path& folder, const std::string& contents);

  /// Assigns the files staged since the last call to the manifest of `folder`.
  void claim(const fs::path& folder);

  /// Replaces the earlier export with the staged files, and lists them and any notes in `report`.
  void commit(ExportReport& report);

 private:
  void lock();
  std::string name_of(const fs::path& path) const;
  std::vector<glm::ivec2> written_tiles() const;
  Manifests read_manifests() const;
  std::set<std::string> files_to_write(glm::ivec2 tile) const;
  void add_disagreeing_parts(const Manifests& earlier);
  bool is_current(const Fingerprints::value_type& part) const;
  bool keeps_parts(const std::string& folder, const Manifest& manifest) const;
  void protect_inputs(const Manifests& earlier) const;
  std::vector<std::string> disagreeing_tiles() const;

  const Recipe& recipe_;
  const ExportRequest& request_;
  Job& job_;
  const InputFiles inputs_;
  const Fingerprints fingerprints_;
  std::set<std::string> parts_;
  std::set<std::string> added_parts_;
  std::set<std::string> written_folders_{""};    ///< by their keys in `Manifests`
  std::map<std::string, std::string> contents_;  ///< the fingerprints of the tiles, by folder
  std::optional<FileLock> folder_lock_;
  std::optional<FileLock> tile_lock_;
  StagedFiles files_;                ///< after the locks, so that it is cleaned up under them
  std::vector<std::string> owners_;  ///< for each staged file, the folder whose manifest lists it
};

}  // namespace comarca
