#include "io/gdal/dataset.h"

#include <cpl_minixml.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.h"
#include "io/gdal/ascii_grid.h"
#include "io/gdal/named_files.h"

namespace comarca {
namespace {

/// The text of a VRT in which ground that no source covers has no data. GDAL would give it 0.
std::string with_gaps_as_voids(const std::string& vrt) {
  const CPLXMLTreeCloser tree(CPLParseXMLFile(vrt.c_str()));
  CPLXMLNode* band = CPLGetXMLNode(tree.get(), "=VRTDataset.VRTRasterBand");
  if (band == nullptr || CPLGetXMLNode(band, "NoDataValue") != nullptr) return vrt;
  const GDALDataType type = GDALGetDataTypeByName(CPLGetXMLValue(band, "dataType", "Byte"));
  if (GDALDataTypeIsSigned(type) == 0) return vrt;
  CPLCreateXMLElementAndValue(band, "NoDataValue", "-32768");
  const std::unique_ptr<char, decltype(&VSIFree)> text(CPLSerializeXMLTree(tree.get()), VSIFree);
  return text.get();
}

}  // namespace

std::string unpacked_name(const fs::path& file) {
  const GdalSession session;
  std::string name = utf8_of(fs::absolute(file));
  if (extension_of(file) == ".gz") return "/vsigzip/" + name;
  if (extension_of(file) != ".zip") return name;
  const std::string archive = "/vsizip/" + name;
  const CPLStringList entries(VSIReadDirRecursive(archive.c_str()));
  if (entries.empty()) reject_file(file, "is not a zip archive, or is cut short");
  std::vector<std::string> rasters;
  for (int i = 0; i < entries.size(); ++i) {
    const fs::path entry = path_from_utf8(entries[i]);
    const HeightFormat* format = height_format_of(entry);
    const bool is_hidden = utf8_of(entry.filename()).starts_with('.');  // as macOS adds them
    if (format != nullptr && format->may_be_packed && !is_hidden) rasters.emplace_back(entries[i]);
  }
  if (rasters.size() != 1) {
    reject_file(file, fmt::format("holds {} elevation files, and must hold one. Unpack it",
                                  rasters.size()));
  }
  return archive + "/" + rasters.front();
}

std::string inner_name(const std::string& name) {
  return name.starts_with("/vsigzip/") ? CPLGetBasename(name.c_str())
                                       : CPLGetFilename(name.c_str());
}

Dataset::Dataset(const fs::path& file, bool ignores_sidecars, const std::string& extension)
    : file_(file), name_(unpacked_name(file)) {
  const bool is_packed = name_.starts_with("/vsi");
  const HeightFormat* format = height_format_of(path_from_utf8(inner_name(name_) + extension));
  if (format == nullptr || (is_packed && !format->may_be_packed))
    reject_file(file, "holds no elevation file that can be read packed. Unpack it");
  if (ignores_sidecars) session_.configure("GDAL_GEOREF_SOURCES", "INTERNAL");
  files_named_by(file);

  const CPLStringList drivers(CSLTokenizeString(format->drivers));
  CPLStringList options;
  std::string opened = name_;
  if (drivers.FindString("AAIGrid") >= 0) {
    copy_ = mend_ascii_header(name_);
    if (copy_) opened = *copy_;
    options.SetNameValue("DATATYPE", "Float64");
  } else if (drivers.FindString("VRT") >= 0) {
    opened = with_gaps_as_voids(name_);
    options.SetNameValue("ROOT_PATH", utf8_of(fs::canonical(file).parent_path()).c_str());
  }
  CPLErrorReset();
  dataset_.reset(GDALDataset::Open(opened.c_str(), GDAL_OF_RASTER | GDAL_OF_INTERNAL,
                                   drivers.List(), options.List()));
  if (!dataset_ || dataset_->GetRasterCount() == 0) {
    const std::string cause = CPLGetLastErrorMsg();
    reject_file(file, fmt::format("is not {}, or is cut short{}{}", format->description,
                                  cause.empty() ? "" : ". GDAL says: ", cause));
  }
}

void Dataset::read(GDALRasterBand& band, int top, int rows, float* values, int stride) const {
  const int cols = band.GetXSize();
  const auto bytes = GSpacing(stride) * GSpacing(sizeof(float));
  CPLErrorReset();
  // A VRT reports a source that it cannot open, and then goes on without it.
  if (band.RasterIO(GF_Read, 0, top, cols, rows, values, cols, rows, GDT_Float32, bytes,
                    bytes * cols, nullptr) == CE_None &&
      CPLGetLastErrorType() < CE_Failure)
    return;
  reject_file(file_, fmt::format("is damaged or cut short. GDAL says: {}", CPLGetLastErrorMsg()));
}

bool has_signed_bytes(GDALRasterBand& band) {
  const char* type = band.GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE");
  return band.GetRasterDataType() == GDT_Byte && type != nullptr &&
         type == std::string("SIGNEDBYTE");
}

float full_scale_of(GDALRasterBand& band) {
  const GDALDataType type = band.GetRasterDataType();
  if (GDALDataTypeIsSigned(type) != 0 || has_signed_bytes(band)) return 0;
  const char* bits = band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
  return float(
      std::ldexp(1.0, bits != nullptr ? int(CPLAtof(bits)) : GDALGetDataTypeSizeBits(type)) - 1);
}

}  // namespace comarca
