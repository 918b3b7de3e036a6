// Ownership and error handling for libpng.
#pragma once

#include <png.h>
#include <csetjmp>
#include <fstream>
#include <stdexcept>
#include <string>
#include "io/files.h"

namespace comarca {

/// Owns libpng's read or write struct, its info struct, and the file.
class PngHandle {
 public:
  enum class Use : std::uint8_t { reading, writing };

  PngHandle(const fs::path& file, Use use);
  /// Writes into `memory`, which must outlive the handle.
  explicit PngHandle(std::iostream& memory);
  PngHandle(const PngHandle&) = delete;
  PngHandle& operator=(const PngHandle&) = delete;
  ~PngHandle();

  /// Runs calls of libpng, and throws if one fails (InputError when reading). Exceptions cannot
  /// pass through C on every platform, so libpng longjmps back here. `calls` must therefore hold no
  /// object with a destructor.
  template <class Calls>
  void guard(Calls calls) {
    if (setjmp(png_jmpbuf(png)) != 0) fail();
    calls();
  }

  /// Closes the file, and throws if it could not be written.
  void close();

  png_structp png = nullptr;
  png_infop info = nullptr;

 private:
  void create_structs(std::iostream& stream);
  [[noreturn]] void fail() const;

  fs::path file_;
  Use use_;
  std::fstream stream_;  ///< never opened when writing into memory
  std::string error_;
};

}  // namespace comarca
