// The functions of the C API that give kits.
#include <cstring>

#include "library/handle.h"

using namespace comarca;  // C functions cannot be inside it

namespace {

/// Copies a bundle into one allocation: the array, and then each file's bytes and name.
void hand_over(Bundle& bundle, comarca_file*& files, std::size_t& count) {
  constexpr std::size_t alignment = alignof(std::max_align_t);
  const auto padded = [](std::size_t bytes) { return (bytes / alignment + 1) * alignment; };
  std::ranges::sort(bundle.files, {}, &BundleFile::name);
  const std::size_t array_bytes = padded(bundle.files.size() * sizeof(comarca_file));
  std::size_t bytes = array_bytes;
  for (const BundleFile& file : bundle.files)
    bytes += padded(file.bytes.size()) + padded(file.name.size());
  files = static_cast<comarca_file*>(std::calloc(bytes, 1));
  if (files == nullptr) throw std::bad_alloc();
  char* free_space = reinterpret_cast<char*>(files) + array_bytes;
  const auto store = [&](const std::string& text) {
    text.copy(free_space, text.size());
    return std::exchange(free_space, free_space + padded(text.size()));
  };
  for (const BundleFile& file : bundle.files)
    files[count++] = {store(file.name), store(file.bytes), file.bytes.size(),
                      file.size.x,      file.size.y,       file.channels};
}

}  // namespace

int comarca_get_kit_assets(const comarca_world* world, comarca_file** files, std::size_t* count) {
  return guarded([&] {
    required(files, "files") = nullptr;
    required(count, "count") = 0;
    ApiCall call(world);
    Bundle bundle;
    call.world().make_kit_assets(call, bundle);
    hand_over(bundle, *files, *count);
  });
}

int comarca_get_kit(const comarca_world* world, double x, double z, double spacing, int columns,
                    int rows, int detail, comarca_file** files, std::size_t* count) {
  return guarded([&] {
    required(files, "files") = nullptr;
    required(count, "count") = 0;
    if (detail < COMARCA_KIT_FULL || detail > COMARCA_KIT_HORIZON)
      throw InputError(fmt::format("detail must be from 0 to 2, not {}", detail));
    ApiCall call(world);
    Bundle bundle;
    call.world().make_kit(call, checked_lattice(x, z, spacing, columns, rows), KitDetail(detail),
                          bundle);
    hand_over(bundle, *files, *count);
  });
}
