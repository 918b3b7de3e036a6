#include "io/gis/reference_system.h"
#include "core/base/platform.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <regex>

namespace comarca {

namespace {

/// The metres on the ground that one projected unit covers at `place`, along each axis. Also sets
/// `latitude`, in degrees.
glm::dvec2 ground_per_unit(PJ* to_degrees, glm::dvec2 place, double& latitude) {
  constexpr double metres_per_degree = 111319.49;  // on the sphere of Web Mercator
  constexpr double difference_step = 10;           // projected units
  const auto degrees = [&](glm::dvec2 offset) {
    const PJ_COORD found =
        proj_trans(to_degrees, PJ_FWD, proj_coord(place.x + offset.x, place.y + offset.y, 0, 0));
    return glm::dvec2(found.xy.x, found.xy.y);
  };
  const glm::dvec2 here = degrees({0, 0});
  latitude = here.y;
  const glm::dvec2 metres = glm::dvec2(std::cos(glm::radians(latitude)), 1) * metres_per_degree;
  return glm::dvec2(glm::length((degrees({difference_step, 0}) - here) * metres),
                    glm::length((degrees({0, difference_step}) - here) * metres)) /
         difference_step;
}

}  // namespace

ReferenceSystem::ReferenceSystem() : context_(proj_context_create(), proj_context_destroy) {
  proj_context_set_enable_network(context(), 0);
  proj_log_level(context(), PJ_LOG_NONE);
  if (const fs::path database = shipped_data_folder() / "proj.db"; database.has_parent_path())
    proj_context_set_database_path(context(), utf8_of(database).c_str(), nullptr, nullptr);
}

bool ReferenceSystem::set(PJ* system) {
  horizontal_ = own(system);
  if (horizontal_ && proj_get_type(horizontal_.get()) == PJ_TYPE_COMPOUND_CRS) {
    vertical_ = own(proj_crs_get_sub_crs(context(), horizontal_.get(), 1));
    horizontal_ = own(proj_crs_get_sub_crs(context(), horizontal_.get(), 0));
  }
  if (horizontal_ && proj_get_type(horizontal_.get()) == PJ_TYPE_BOUND_CRS)
    horizontal_ = own(proj_get_source_crs(context(), horizontal_.get()));
  return horizontal_ != nullptr;
}

bool ReferenceSystem::set_epsg(int code) {
  if (proj_context_get_database_path(context()) == nullptr)
    throw std::runtime_error("PROJ's database, proj.db, is missing. It belongs beside the program");
  return set(proj_create_from_database(context(), "EPSG", std::to_string(code).c_str(),
                                       PJ_CATEGORY_CRS, 0, nullptr));
}

bool ReferenceSystem::set_wkt(const std::string& text) {
  // Refuse the WKT elements that would make PROJ open another file.
  static const std::regex names_a_file(
      R"(init\s*=|grids\s*=|file\s*=|PARAMETERFILE|PROJ4_GRIDS|pipeline)", std::regex::icase);
  if (std::regex_search(text, names_a_file)) return false;
  const std::array<const char*, 2> options{"STRICT=NO", nullptr};
  return set(proj_create_from_wkt(context(), text.c_str(), options.data(), nullptr, nullptr));
}

bool ReferenceSystem::set_proj_string(const std::string& definition) {
  return !definition.empty() && set(proj_create(context(), (definition + " +type=crs").c_str()));
}

bool ReferenceSystem::set_beside(const fs::path& file) {
  constexpr std::uintmax_t most_bytes = 1U << 16U;
  const fs::path sidecar =
      fs::path(file).replace_extension(file.extension() == extension_of(file) ? ".prj" : ".PRJ");
  if (!fs::is_regular_file(sidecar)) return false;
  const std::string text = read_file(sidecar, most_bytes);
  return set_wkt(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

double ReferenceSystem::unit_of(const PJ* system) const {
  double metres = 1;
  const Object axes = own(proj_crs_get_coordinate_system(context(), system));
  if (axes && proj_cs_get_type(context(), axes.get()) != PJ_CS_TYPE_ELLIPSOIDAL)
    proj_cs_get_axis_info(context(), axes.get(), 0, nullptr, nullptr, nullptr, &metres, nullptr,
                          nullptr, nullptr);
  return metres;
}

double ReferenceSystem::unit() const { return horizontal_ ? unit_of(horizontal_.get()) : 1; }

std::optional<double> ReferenceSystem::height_unit() const {
  if (!vertical_) return {};
  return unit_of(vertical_.get());
}

Georeference ReferenceSystem::locate(glm::dvec2 first, glm::dvec2 step, glm::ivec2 size,
                                     double plane_unit) const {
  // Survey grids are true to scale within this fraction, and keep their round cell sizes.
  constexpr double scale_tolerance = 0.01;
  if (!horizontal_) return {first, step, glm::abs(step) * plane_unit, {}, plane_unit};
  const PJ_TYPE type = proj_get_type(horizontal_.get());
  if (type == PJ_TYPE_GEOGRAPHIC_2D_CRS || type == PJ_TYPE_GEOGRAPHIC_3D_CRS)
    return locate_in_degrees(first, step, size);

  Georeference place{first, step, glm::abs(step) * unit(), {}, unit()};
  const Object globe = own(proj_crs_get_geodetic_crs(context(), horizontal_.get()));
  const Object any_order = own(globe ? proj_create_crs_to_crs_from_pj(context(), horizontal_.get(),
                                                                      globe.get(), nullptr, nullptr)
                                     : nullptr);
  const Object to_degrees =
      own(any_order ? proj_normalize_for_visualization(context(), any_order.get()) : nullptr);
  if (!to_degrees) return place;
  double latitude = 0;
  const glm::dvec2 ground =
      ground_per_unit(to_degrees.get(), first + step * glm::dvec2(size - 1) / 2.0, latitude);
  if (!std::isfinite(ground.x + ground.y)) return place;
  place.latitude = latitude;
  // Round to micrometres, since the last digits differ between platforms.
  if (glm::length(ground / unit() - 1.0) > scale_tolerance)
    place.cell = glm::round(glm::abs(step) * ground * 1e6) / 1e6;
  return place;
}

Georeference locate_by_sidecar(const fs::path& file, ReferenceSystem& projection, glm::dvec2 first,
                               glm::dvec2 step, SourceLayout& layout) {
  constexpr double coarsest_degrees = 0.04;  // a smaller step cannot plausibly be metres
  const glm::ivec2 size(layout.cols, layout.rows);
  if (projection.set_beside(file)) {
    if (!layout.unit) layout.unit = projection.height_unit();
    return projection.locate(first, step, size);
  }
  const bool in_degrees =
      std::abs(step.x) < coarsest_degrees && std::abs(first.x) <= 360 && std::abs(first.y) <= 90;
  layout.notes.push_back(
      fmt::format("No .prj file names its projection, so its cells are taken to be in {}. "
                  "import.cell_size overrides that.",
                  in_degrees ? "degrees" : "metres"));
  return in_degrees ? locate_in_degrees(first, step, size) : projection.locate(first, step, size);
}

Georeference locate_in_degrees(glm::dvec2 first, glm::dvec2 step, glm::ivec2 size) {
  constexpr double metres_per_degree = 111195;  // on a sphere of the Earth's mean radius
  const double latitude = first.y + step.y * (size.y - 1) / 2;
  if (!(std::abs(latitude) <= 90)) return {first, step, glm::abs(step)};
  return {first, step,
          glm::abs(step) * glm::dvec2(direction(latitude / 360).x, 1) * metres_per_degree,
          latitude};
}

}  // namespace comarca
