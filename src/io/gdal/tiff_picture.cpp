#include "io/gdal/tiff_picture.h"

#include "io/gdal/dataset.h"
#include "io/raster/tiff.h"

namespace comarca {

DecodedPicture decode_tiff_picture(const fs::path& file) {
  const Dataset dataset(file, /*ignores_sidecars=*/true, ".tif");
  const int count = dataset->GetRasterCount();
  GDALRasterBand& first = *dataset->GetRasterBand(1);
  const float full_scale = full_scale_of(first);
  const GDALColorTable* palette = full_scale > 0 ? first.GetColorTable() : nullptr;
  DecodedPicture picture = blank_picture(file, first.GetXSize(), first.GetYSize());
  const TiffPictureTags tags = read_tiff_picture_tags(file);
  picture.orientation = tags.orientation;
  picture.icc_profile = tags.icc_profile;
  if (full_scale == 0) picture.gamma = 1;

  const float white = full_scale > 0 ? full_scale : 1;
  std::vector<glm::vec4> samples(picture.pixels.cols());
  for (int row = 0; row < picture.pixels.rows(); ++row) {
    std::ranges::fill(samples, glm::vec4(white));
    for (int band = 0; band < std::min(count, 4); ++band)
      dataset.read(*dataset->GetRasterBand(band + 1), row, 1,
                   &samples[0][count == 2 ? 3 * band : band], 4);
    for (int col = 0; col < picture.pixels.cols(); ++col) {
      glm::vec4 pixel = samples[col] / white;
      if (count < 3) pixel.g = pixel.b = pixel.r;
      if (const GDALColorEntry* entry =
              palette != nullptr ? palette->GetColorEntry(int(samples[col].r)) : nullptr)
        pixel = {glm::vec3(entry->c1, entry->c2, entry->c3) / 255.0F, pixel.a};
      picture.pixels(col, row) = to_deep_pixel(pixel);
    }
  }
  return picture;
}

}  // namespace comarca
