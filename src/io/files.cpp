#include "io/files.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <random>
#include <regex>
#include <thread>
#include <utility>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"

namespace comarca {
namespace {

/// Windows cannot replace a file that is open, as a new one briefly is in virus scanners and
/// engines.
void replace_file(const fs::path& temporary, const fs::path& file) {
  constexpr int most_tries = is_windows ? 100 : 1;
  constexpr std::chrono::milliseconds pause(20);
  std::error_code error;
  for (int tries = 0; tries < most_tries; ++tries) {
    if (tries > 0) std::this_thread::sleep_for(pause);
    fs::rename(temporary, file, error);
    if (!error) return;
  }
  throw std::system_error(error,
                          fmt::format("cannot replace {}{}", file.string(),
                                      is_windows ? ", which another program may have open" : ""));
}

}  // namespace

std::string read_file(const fs::path& file, std::uintmax_t most_bytes) {
  const auto reject = [&](const std::string& why) {
    throw InputError(fmt::format("cannot read {}: {}", file.string(), why));
  };
  std::ifstream stream(file, std::ios::binary);
  if (!stream) reject(std::generic_category().message(errno));
  const std::string too_large = fmt::format("it is over the limit of {} MiB", most_bytes >> 20U);
  if (fs::is_regular_file(file) && fs::file_size(file) > most_bytes) reject(too_large);

  std::string bytes;
  std::vector<char> block(1U << 16U);  // in blocks, since a pipe has no size
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
    bytes.append(block.data(), stream.gcount());
    if (bytes.size() > most_bytes) reject(too_large);
  }
  if (stream.bad()) reject(std::generic_category().message(errno));
  return bytes;
}

Hash file_stamp(const fs::path& file) {
  std::error_code missing;
  return mix(fs::file_size(file, missing),
             Hash(fs::last_write_time(file, missing).time_since_epoch().count()));
}

std::string extension_of(const fs::path& file) { return lower_case(utf8_of(file.extension())); }

std::optional<std::uint32_t> checksum_of(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) return {};
  uLong sum = 0;
  std::vector<char> block(1U << 16U);
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0)
    sum = crc32(sum, reinterpret_cast<const Bytef*>(block.data()), uInt(stream.gcount()));
  return std::uint32_t(sum);
}

OutputFile::OutputFile(const fs::path& file) : file_(file), stream_(file, std::ios::binary) {
  check();
}

void OutputFile::write(std::string_view bytes) {
  stream_.write(bytes.data(), std::ssize(bytes));
  check();
}

void OutputFile::seek(std::uintmax_t position) { stream_.seekp(std::streamoff(position)); }

void OutputFile::close() {
  stream_.close();
  check();
}

void OutputFile::check() const {
  if (stream_) return;
  throw std::system_error(errno, std::generic_category(),
                          "cannot write in " + fs::absolute(file_).parent_path().string());
}

NewFolders::~NewFolders() {
  std::error_code not_empty;
  for (const fs::path& folder : made_) {
    if (fs::is_directory(fs::symlink_status(folder, not_empty))) fs::remove(folder, not_empty);
  }
}

void NewFolders::make(const fs::path& folder) {
  std::error_code error;
  for (fs::path missing = folder; !fs::exists(missing, error) && missing.has_relative_path();
       missing = missing.parent_path())
    made_.insert(missing);
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot make the folder " + folder.string());
}

StagedFiles::~StagedFiles() {
  std::error_code ignored;
  for (const auto& [temporary, file] : staged_) fs::remove(temporary, ignored);
}

fs::path StagedFiles::stage(const fs::path& file) {
  if (fs::is_directory(file)) throw InputError(file.string() + " is a folder");
  if (check_) check_(file);
  const fs::path folder = fs::absolute(file).parent_path();
  const std::scoped_lock lock(mutex_);
  folders_.make(folder);
  const std::string name = fmt::format(".{}.{}-{:08x}.part", utf8_of(file.filename()), process_id(),
                                       std::random_device()());
  staged_.push_back({folder / path_from_utf8(name), file});
  return staged_.back().temporary;
}

void StagedFiles::write(const fs::path& file, std::string_view bytes) {
  OutputFile output(stage(file));
  output.write(bytes);
  output.close();
}

void StagedFiles::discard(const fs::path& file) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(staged_, file, &Staged::file);
  if (found == staged_.end()) throw std::logic_error(file.string() + " is not staged");
  fs::remove(found->temporary);
  staged_.erase(found);
}

void StagedFiles::retain(const fs::path& file) {
  const std::scoped_lock lock(mutex_);
  retained_.push_back(file);
}

std::vector<fs::path> StagedFiles::retained() {
  const std::scoped_lock lock(mutex_);
  return retained_;
}

std::vector<StagedFiles::Staged> StagedFiles::list() {
  const std::scoped_lock lock(mutex_);
  return staged_;
}

void StagedFiles::commit(const fs::path& last) {
  std::stable_partition(staged_.begin(), staged_.end(),
                        [&](const Staged& one) { return one.file.filename() != last; });
  for (const auto& [temporary, file] : staged_) replace_file(temporary, file);
  staged_.clear();
}

void StagedFiles::save() {
  std::set<fs::path> folders;
  for (const auto& [temporary, file] : staged_) {
    if (!flush_to_disk(temporary))
      throw std::runtime_error(fmt::format("cannot write {} to the disk", file.string()));
    folders.insert(temporary.parent_path());
  }
  commit();
  // Some file systems cannot flush a folder. The file is then whole, in its old or its new state.
  for (const fs::path& folder : folders) flush_to_disk(folder);
}

void write_file(const fs::path& file, std::string_view bytes) {
  StagedFiles staged;
  staged.write(file, bytes);
  staged.commit();
}

void save_file(const fs::path& file, std::string_view bytes) {
  StagedFiles staged;
  staged.write(file, bytes);
  staged.save();
}

void check_writable(const fs::path& file) {
  remove_abandoned_files(fs::absolute(file).parent_path(), 0);
  StagedFiles().write(file, "");
}

void remove_abandoned_files(const fs::path& folder, int depth) {
  static const std::regex temporary(R"(\..+\.(\d{1,9})-[0-9a-f]{8}\.part)");
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = utf8_of(entry.path().filename());
    std::smatch found;
    if (name.ends_with(".part") && std::regex_match(name, found, temporary)) {
      if (!is_running(std::stol(found[1]))) fs::remove(entry, ignored);
    } else if (depth > 0 && !name.starts_with('.') &&
               fs::is_directory(entry.symlink_status(ignored))) {
      remove_abandoned_files(entry, depth - 1);
    }
  }
}

}  // namespace comarca
