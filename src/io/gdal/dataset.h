// Opening a user's file with GDAL.
#pragma once

#include <gdal_priv.h>

#include "io/gdal/session.h"
#include "io/gis/gdal.h"

namespace comarca {

/// The name by which GDAL reads `file`. For a `.zip` or a `.gz`, that is the elevation file inside.
std::string unpacked_name(const fs::path& file);

/// The file name that the raster itself has, given its `unpacked_name`.
std::string inner_name(const std::string& name);

/// An open raster. Only the drivers that suit the file's extension see it.
class Dataset {
 public:
  /// Throws an InputError that names the file. With `ignores_sidecars`, a TIFF is read alone.
  /// `extension` stands in for the file's own.
  explicit Dataset(const fs::path& file, bool ignores_sidecars = false,
                   const std::string& extension = "");

  GDALDataset* operator->() const { return dataset_.get(); }
  /// The file's name for GDAL, as `unpacked_name` gives it.
  const std::string& name() const { return name_; }
  bool has_driver(std::string_view driver) const { return dataset_->GetDriverName() == driver; }

  /// Reads a band's rows from `top` into floats, `stride` floats apart. Throws InputError if the
  /// file is damaged.
  void read(GDALRasterBand& band, int top, int rows, float* values, int stride) const;

 private:
  GdalSession session_;
  fs::path file_;
  std::string name_;
  std::shared_ptr<const std::string> copy_;  ///< the name of a mended copy in memory, if any
  GDALDatasetUniquePtr dataset_;
};

/// The value that stands for white in a band of unsigned integers; 0 for other types.
float full_scale_of(GDALRasterBand& band);

/// Whether GDAL gives the band's signed bytes as unsigned ones.
bool has_signed_bytes(GDALRasterBand& band);

}  // namespace comarca
