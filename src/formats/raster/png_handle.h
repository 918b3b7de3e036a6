#pragma once

#include <png.h>
#include <csetjmp>
#include <fstream>
#include <stdexcept>
#include <string>
#include "formats/files.h"

namespace comarca {

/// Owns libpng's two structs and its file.
class PngHandle {
 public:
  enum class Use : std::uint8_t { reading, writing };

  PngHandle(const fs::path& file, Use use);
  PngHandle(const PngHandle&) = delete;
  PngHandle& operator=(const PngHandle&) = delete;
  ~PngHandle();

  /// Runs calls of libpng, and throws if one fails: an InputError while reading. An exception
  /// cannot pass through C on every system, so libpng jumps back here, and `calls` must own
  /// nothing.
  template <class Calls>
  void guard(Calls calls) {
    if (setjmp(png_jmpbuf(png)) != 0) fail();
    calls();
  }

  void close();

  png_structp png = nullptr;
  png_infop info = nullptr;

 private:
  [[noreturn]] void fail() const;

  fs::path file_;
  Use use_;
  std::fstream stream_;
  std::string error_;
};

}  // namespace comarca
