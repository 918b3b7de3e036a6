// The change from one export to the next: which files are replaced, removed, kept or backed up.
#pragma once

#include "export/manifest.h"

namespace comarca {

/// Marks a folder while its files are renamed, and stays if the export is killed then.
constexpr const char* unfinished_marker = "UNFINISHED.txt";

class ManifestDiff {
 public:
  /// Compares the manifests with the files on disk, and changes nothing yet. `after` has every
  /// folder of `before`. It lists the `staged` files and the earlier ones that remain valid.
  ManifestDiff(fs::path top, Manifests before, Manifests after, const Checksums& staged);

  /// Files of the earlier export that the new one has no use for.
  const std::set<std::string>& obsolete() const { return obsolete_; }

  /// Gives the staged files their names. Meanwhile each folder has the `unfinished_marker` and no
  /// world.json, so that a kill cannot leave a mix that looks whole.
  void apply(StagedFiles& files, ExportReport& report) const;

 private:
  /// A file on disk.
  struct Existing {
    std::optional<std::uint32_t> checksum;  ///< none if it cannot be read
    bool is_link = false;

    bool is_one_of(const std::set<std::uint32_t>& checksums) const {
      return !is_link && checksum && checksums.contains(*checksum);
    }
  };

  fs::path path_of(const std::string& name) const;
  std::map<std::string, Existing> existing_files(const Checksums& staged) const;
  void keep_edited(const std::string& name, const std::set<std::uint32_t>& earlier, bool is_new);
  void mark_unfinished() const;
  void remove_emptied_folders() const;
  void add_notes(std::vector<std::string>& notes) const;

  fs::path top_;
  Manifests before_;
  Manifests after_;
  std::set<std::string> obsolete_;
  std::set<std::string> to_remove_;   ///< obsolete, and exactly as we wrote them
  std::set<std::string> to_back_up_;  ///< the user's, and in the way
  // Scripts, shaders and materials of the user's, which stay in place.
  std::set<std::string> edited_;    ///< ours is the one that the user started from
  std::set<std::string> outdated_;  ///< ours has changed since
  std::set<std::string> unlisted_;  ///< never ours, but with the name of one of ours
  std::set<std::string> unused_;    ///< obsolete
};

}  // namespace comarca
