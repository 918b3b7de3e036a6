// Reading files whole, and writing them so that a failure leaves earlier ones whole.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/hash.h"

namespace comarca {

namespace fs = std::filesystem;

/// Throws an InputError that names a file that is missing, unreadable or over `most_bytes`.
std::string read_file(const fs::path& file, std::uintmax_t most_bytes);

/// A hash of the file's size and time of writing, which is quick to check for a change.
Hash file_stamp(const fs::path& file);

/// The extension in lower case, with its dot.
std::string extension_of(const fs::path& file);

/// A binary file being written. Failures throw, with the system's reason.
class OutputFile {
 public:
  explicit OutputFile(const fs::path& file);

  void write(std::string_view bytes);
  void seek(std::uintmax_t position);
  void close();

 private:
  void check() const;

  fs::path file_;
  std::ofstream stream_;
};

/// The CRC-32 of a file's bytes; none if it cannot be read.
std::optional<std::uint32_t> checksum_of(const fs::path& file);

/// Makes folders, and at its end removes those of them that are empty.
class NewFolders {
 public:
  NewFolders() = default;
  NewFolders(const NewFolders&) = delete;
  NewFolders& operator=(const NewFolders&) = delete;
  ~NewFolders();

  /// `folder` is absolute. The folders above it are made too.
  void make(const fs::path& folder);

 private:
  std::set<fs::path, std::greater<>> made_;  ///< each before the one that holds it
};

/// Files that are written under temporary names, and take their own names together on `commit`.
/// Without it they are removed, and so are the folders that were made for them.
class StagedFiles {
 public:
  struct Staged {
    fs::path temporary;
    fs::path file;
  };

  StagedFiles() = default;
  /// `check` sees each file's name before it is staged, and may throw to refuse it.
  explicit StagedFiles(std::function<void(const fs::path&)> check) : check_(std::move(check)) {}
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;
  ~StagedFiles();

  /// Where to write what will become `file`. Its folder is made if need be.
  fs::path stage(const fs::path& file);
  void write(const fs::path& file, std::string_view bytes);
  /// Takes a staged file back, so that `commit` leaves `file` as it is.
  void discard(const fs::path& file);
  /// Records that an existing file belongs with the staged ones, though it is not written.
  void retain(const fs::path& file);

  /// The files so far, in the order of their staging.
  std::vector<Staged> list();
  std::vector<fs::path> retained();

  /// Files that are called `last` take their names after all others.
  void commit(const fs::path& last = {});
  /// Like `commit`, but the files also outlast a power cut.
  void save();

 private:
  std::function<void(const fs::path&)> check_;
  std::mutex mutex_;
  std::vector<Staged> staged_;
  std::vector<fs::path> retained_;
  NewFolders folders_;
};

void write_file(const fs::path& file, std::string_view bytes);
/// For work that cannot be made again: the file also outlasts a power cut.
void save_file(const fs::path& file, std::string_view bytes);

/// Throws now what writing `file` would throw later.
void check_writable(const fs::path& file);

/// Removes the temporary files that killed processes left in `folder`, down to `depth` folders.
void remove_abandoned_files(const fs::path& folder, int depth);

}  // namespace comarca
