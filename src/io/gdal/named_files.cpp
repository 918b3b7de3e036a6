#include "io/gdal/named_files.h"

#include <cpl_minixml.h>
#include <fmt/format.h>
#include <gdal_priv.h>

#include <regex>

#include "core/base/text.h"
#include "io/gdal/session.h"

namespace comarca {
namespace {

std::string driver_of(const fs::path& file) {
  GDALDriverH driver = GDALIdentifyDriver(utf8_of(file).c_str(), nullptr);
  return driver != nullptr ? GDALGetDriverShortName(driver) : "";
}

/// Whether a node of a VRT could make GDAL run code, or open a file that is not a source.
bool is_forbidden(const std::string& name, const std::string& value) {
  static const std::regex plain_class("vrt(sourced|raw|warped)(rasterband|dataset)");
  static const std::regex plain_transformer(
      "(|approx|base|genimgproj|reproject|reprojection)transformer");
  return (name == "subclass" && !std::regex_match(lower_case(value), plain_class)) ||
         (name.ends_with("transformer") && !std::regex_match(name, plain_transformer)) ||
         name == "verticalshiftgrids" || (name == "key" && lower_case(value) == "root_path");
}

/// Follows every name from one file, depth first.
class NameWalk {
 public:
  std::vector<NamedFile> found;

  void visit(const fs::path& file, bool is_vrt) {
    for (const char* suffix : {".msk", ".MSK", ".ovr", ".OVR"}) {
      if (const fs::path beside = fs::path(file) += suffix; fs::exists(beside))
        follow(file, {beside, true}, true);
    }
    if (!is_vrt) return;
    const CPLXMLTreeCloser tree(CPLParseXMLFile(utf8_of(file).c_str()));
    if (!tree) reject_file(file, fmt::format("is damaged: {}", CPLGetLastErrorMsg()));
    open_.push_back(fs::canonical(file));
    visit_nodes(file, tree.get(), false, 0);
    open_.pop_back();
  }

 private:
  /// The source of a raw band is bytes, and not a raster of any format.
  void visit_nodes(const fs::path& vrt, const CPLXMLNode* node, bool in_raw_band, int depth) {
    constexpr int deepest_nesting = 32;
    if (depth > deepest_nesting) reject_file(vrt, "is nested too deeply");
    for (; node != nullptr; node = node->psNext) {
      if (node->eType != CXT_Element && node->eType != CXT_Attribute) continue;
      const std::string name = lower_case(node->pszValue);
      const std::string value = CPLGetXMLValue(node, nullptr, "");
      if (is_forbidden(name, value)) {
        reject_file(vrt, fmt::format("uses {}, which is not allowed. Convert it to GeoTIFF",
                                     name == "subclass" ? value : node->pszValue));
      }
      if (name == "sourcefilename" || name == "sourcedataset") {
        const char* flag = CPLGetXMLValue(node, "relativeToVRT", in_raw_band ? "1" : "0");
        const bool is_relative =
            std::string_view(flag) != "0" && CPLIsFilenameRelative(value.c_str()) != 0;
        const fs::path named = path_from_utf8(value);
        follow(vrt, {is_relative ? open_.back().parent_path() / named : named, is_relative},
               !in_raw_band);
      }
      const bool is_raw_band =
          name == "vrtrasterband" &&
          lower_case(CPLGetXMLValue(node, "subClass", "")) == "vrtrawrasterband";
      visit_nodes(vrt, node->psChild, is_raw_band, depth + 1);
    }
  }

  void follow(const fs::path& from, const NamedFile& file, bool is_raster) {
    const std::string name = utf8_of(file.path);
    const auto refuse = [&](std::string_view why) {
      reject_file(from, fmt::format("names {}, which {}", name, why));
    };
    const bool is_remote =
        name.starts_with("/vsi") || (!file.is_relative && name.find_first_not_of("/\\") > 1);
    if (std::error_code missing; is_remote || !fs::is_regular_file(file.path, missing))
      refuse("is not a file on this machine");
    if (std::ranges::count(open_, fs::canonical(file.path)) > 0) refuse("leads back to itself");
    if (!seen_.emplace(file.path.lexically_normal(), is_raster).second) return;
    found.push_back({file.path.lexically_normal(), file.is_relative});
    if (!is_raster) return;
    const std::string driver = driver_of(file.path);
    if (!is_allowed_driver(driver)) refuse("is of no format that can be imported");
    visit(file.path, driver == "VRT");
  }

  std::vector<fs::path> open_;  ///< the VRTs that lead to the present file
  std::set<std::pair<fs::path, bool>> seen_;
};

}  // namespace

std::vector<NamedFile> files_named_by(const fs::path& file) {
  const GdalSession session;
  NameWalk walk;
  walk.visit(file, extension_of(file) == ".vrt");
  return walk.found;
}

}  // namespace comarca
