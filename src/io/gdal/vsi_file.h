// A file of GDAL's virtual file system, which reaches into archives and memory.
#pragma once

#include <cpl_vsi.h>

#include <memory>
#include <string>

namespace comarca {

/// A file that cannot be opened reads as empty.
class VsiFile {
 public:
  VsiFile(const std::string& name, const char* mode)
      : file_(VSIFOpenL(name.c_str(), mode), VSIFCloseL) {}

  /// Returns the next `most` bytes, or fewer at the end.
  std::string read(std::size_t most) {
    std::string bytes(most, 0);
    bytes.resize(file_ ? VSIFReadL(bytes.data(), 1, most, file_.get()) : 0);
    return bytes;
  }

  /// For files in memory, which fail only for want of it.
  void write(std::string_view bytes) {
    if (!file_ || VSIFWriteL(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
      throw std::bad_alloc();
  }

 private:
  std::unique_ptr<VSILFILE, int (*)(VSILFILE*)> file_;
};

}  // namespace comarca
