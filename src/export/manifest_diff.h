// The change from one export to the next: which files are replaced, removed, kept or backed up.
#pragma once

#include "export/manifest.h"

namespace comarca {

/// A file that exists in a folder while its files are being renamed, and so reveals an export that
/// was killed.
constexpr const char* unfinished_marker = "UNFINISHED.txt";

/// Plans and applies the replacement of one export by the next, without losing the user's edits.
class ManifestDiff {
 public:
  /// Compares the manifests with the files on disk, and changes nothing yet. `after` has every
  /// folder of `before`. It lists the `staged` files and the earlier ones that remain valid.
  ManifestDiff(fs::path top, Manifests before, Manifests after, const Checksums& staged);

  /// The files of the earlier export that are not part of the new one.
  const std::set<std::string>& obsolete() const { return obsolete_; }

  /// Renames the staged files into place. Meanwhile each folder has the `unfinished_marker`, and
  /// none that is written has a world.json, so that a killed export cannot leave a mix that looks
  /// complete.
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
  std::set<std::string> identical_;  ///< left alone, so that an engine does not import them again
  std::set<std::string> to_remove_;  ///< obsolete, and exactly as we wrote them
  std::set<std::string>
      to_back_up_;  ///< the user's files that would be overwritten or are obsolete
  // Scripts, shaders and materials of the user's, which stay in place.
  std::set<std::string> edited_;    ///< edited from the version that we would still write
  std::set<std::string> outdated_;  ///< edited from a version that we have since changed
  std::set<std::string> unlisted_;  ///< never written by us, but named like one of our files
  std::set<std::string> unused_;    ///< edited, and no longer part of the export
};

}  // namespace comarca
