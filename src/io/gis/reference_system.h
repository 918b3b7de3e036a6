// Map projections, through PROJ: finding the true ground size of a raster's cells.
#pragma once

#include <proj.h>
#include "io/gis/source.h"

namespace comarca {

/// A coordinate reference system (CRS). PROJ reads only its own database, and never the network.
class ReferenceSystem {
 public:
  ReferenceSystem();

  PJ_CONTEXT* context() const { return context_.get(); }

  /// The setters return false if the system is not recognised.
  bool set_epsg(int code);
  bool set_wkt(const std::string& text);
  /// `definition` must never be text taken from a file: a PROJ string can name other files to open.
  bool set_proj_string(const std::string& definition);
  /// Reads the system from the `.prj` file beside `file`.
  bool set_beside(const fs::path& file);

  /// Metres for each unit of the first axis; 1 if that is an angle or is unknown.
  double unit() const;
  /// Metres for each unit of height, if the system has a vertical component.
  std::optional<double> height_unit() const;

  /// Georeferences a raster of `size` samples, measuring its cells on the ground at its centre.
  /// `first` and `step` are as in Georeference. An unknown system is treated as a plane with a unit
  /// of `plane_unit` metres.
  Georeference locate(glm::dvec2 first, glm::dvec2 step, glm::ivec2 size,
                      double plane_unit = 1) const;

 private:
  using Object = std::unique_ptr<PJ, PJ* (*)(PJ*)>;

  static Object own(PJ* object) { return {object, proj_destroy}; }
  bool set(PJ* system);
  double unit_of(const PJ* system) const;

  std::unique_ptr<PJ_CONTEXT, PJ_CONTEXT* (*)(PJ_CONTEXT*)> context_;
  Object horizontal_ = own(nullptr);
  Object vertical_ = own(nullptr);
};

/// Georeferences a raster by its `.prj` file. Without one, guesses between degrees and metres, and
/// adds a note to `layout`.
Georeference locate_by_sidecar(const fs::path& file, ReferenceSystem& projection, glm::dvec2 first,
                               glm::dvec2 step, SourceLayout& layout);

/// Georeferences a raster whose coordinates are degrees of longitude and latitude.
Georeference locate_in_degrees(glm::dvec2 first, glm::dvec2 step, glm::ivec2 size);

}  // namespace comarca
