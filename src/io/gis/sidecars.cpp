#include "io/gis/sidecars.h"

#include <locale>

namespace comarca {
namespace {

std::string upper_case(std::string text) {
  for (char& letter : text) letter = std::toupper(letter, std::locale::classic());
  return text;
}

}  // namespace

std::vector<fs::path> sidecars_of(const fs::path& heightmap) {
  const std::string own = extension_of(heightmap);
  if (own.empty()) return {};
  const std::string short_world_file = own.substr(0, 2) + own.back() + "w";  // .tif has .tfw
  std::vector<fs::path> sidecars;
  const auto look_for = [&](const fs::path& stem, const std::string& suffix) {
    for (const std::string& written : {suffix, upper_case(suffix)}) {
      const fs::path sidecar = fs::path(stem) += written;
      if (std::error_code missing; fs::is_regular_file(sidecar, missing))
        return sidecars.push_back(sidecar);
    }
  };
  for (const std::string& extension :
       std::set<std::string>{short_world_file, own + "w", ".wld", ".prj", ".hdr", ".stx"})
    look_for(fs::path(heightmap).replace_extension(), extension);
  for (const char* suffix : {".aux.xml", ".hdr", ".msk"}) look_for(heightmap, suffix);
  return sidecars;
}

bool is_world_file(const fs::path& file) {
  return extension_of(file).ends_with('w') || extension_of(file) == ".wld";
}

}  // namespace comarca
