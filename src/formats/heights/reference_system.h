#pragma once

#include <proj.h>
#include "formats/heights/source.h"

namespace comarca {

/// A coordinate reference system. PROJ reads its own database, and is kept off the network.
class ReferenceSystem {
 public:
  ReferenceSystem();

  PJ_CONTEXT* context() const { return context_.get(); }

  /// Each returns whether the system is now known.
  bool set_epsg(int code);
  bool set_wkt(const std::string& text);
  /// `definition` must not come from a file as text, since it could name other files.
  bool set_proj_string(const std::string& definition);
  /// From the `.prj` file beside `file`.
  bool set_beside(const fs::path& file);

  /// Metres in the unit of the first axis; 1 if that is no length or is not known.
  double unit() const;
  /// Metres in the unit of the system's heights, if it has any.
  std::optional<double> height_unit() const;

  /// Works out the cell's size on the ground, at the middle of a raster of `size`. An unknown
  /// system is a plane whose unit is `plane_unit` metres.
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

/// For a raster whose system is in a `.prj` file or, without one, is guessed. Notes a guess in
/// `layout`.
Georeference locate_by_sidecar(const fs::path& file, ReferenceSystem& projection, glm::dvec2 first,
                               glm::dvec2 step, SourceLayout& layout);

/// For a raster in degrees of longitude and latitude.
Georeference locate_in_degrees(glm::dvec2 first, glm::dvec2 step, glm::ivec2 size);

}  // namespace comarca
