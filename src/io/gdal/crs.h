// Coordinate reference systems (CRS): where a raster lies, and how large its cells truly are.
#pragma once

#include "io/gdal/dataset.h"

namespace comarca {

/// Sets the layout's `place`, and its `unit` if the CRS has one for heights. The layout must have
/// its size already. A raster that names no CRS takes that of a `.prj` file beside it.
void read_place(const Dataset& dataset, SourceLayout& layout);

/// A raster's place in degrees of longitude and latitude on the Earth.
Georeference place_in_degrees(glm::dvec2 first, glm::dvec2 step, glm::ivec2 size);

/// As `Gdal::measured`.
Georeference measured(Georeference place, glm::ivec2 size);

/// As `Gdal::transform`.
void transform_points(const std::string& from, const std::string& to, std::span<glm::dvec2> points);

}  // namespace comarca
