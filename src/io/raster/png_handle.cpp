#include "io/raster/png_handle.h"

#include "core/base/error.h"
#include "core/base/platform.h"

namespace comarca {

namespace {

void note_png_error(png_structp png, png_const_charp message) {
  *static_cast<std::string*>(png_get_error_ptr(png)) = message;
  png_longjmp(png, 1);
}

void ignore_png_warning(png_structp /*png*/, png_const_charp /*message*/) {}

std::iostream& stream_of(png_structp png) {
  return *static_cast<std::iostream*>(png_get_io_ptr(png));
}

void read_png_bytes(png_structp png, png_bytep bytes, std::size_t count) {
  if (!stream_of(png).read(reinterpret_cast<char*>(bytes), std::streamsize(count)))
    png_error(png, "it is cut short");
}

void write_png_bytes(png_structp png, png_bytep bytes, std::size_t count) {
  if (!stream_of(png).write(reinterpret_cast<char*>(bytes), std::streamsize(count)))
    png_error(png, "");
}

}  // namespace

PngHandle::PngHandle(const fs::path& file, Use use)
    : file_(file),
      use_(use),
      stream_(file, std::ios::binary | (use == Use::writing ? std::ios::out : std::ios::in)) {
  if (!stream_) {
    error_ = std::generic_category().message(errno);
    fail();
  }
  create_structs(stream_);
}

PngHandle::PngHandle(std::iostream& memory) : file_("a PNG"), use_(Use::writing) {
  create_structs(memory);
}

void PngHandle::create_structs(std::iostream& stream) {
  png = (use_ == Use::writing ? png_create_write_struct : png_create_read_struct)(
      PNG_LIBPNG_VER_STRING, &error_, note_png_error, ignore_png_warning);
  info = png_create_info_struct(png);
  if (use_ == Use::reading) png_set_read_fn(png, &stream, read_png_bytes);
  if (use_ == Use::writing)
    png_set_write_fn(png, &stream, write_png_bytes, [](png_structp /*png*/) {});
}

PngHandle::~PngHandle() {
  use_ == Use::writing ? png_destroy_write_struct(&png, &info)
                       : png_destroy_read_struct(&png, &info, nullptr);
}

void PngHandle::close() {
  if (stream_.is_open()) stream_.close();
  if (!stream_) fail();
}

void PngHandle::fail() const {
  if (use_ == Use::reading) throw InputError("cannot read " + utf8_of(file_) + ": " + error_);
  if (stream_) throw std::runtime_error("cannot write " + utf8_of(file_) + ": " + error_);
  throw std::system_error(errno, std::generic_category(), "cannot write " + utf8_of(file_));
}

}  // namespace comarca
