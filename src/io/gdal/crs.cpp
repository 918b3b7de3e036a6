#include "io/gdal/crs.h"

#include <fmt/format.h>
#include <ogr_spatialref.h>

#include <glm/trigonometric.hpp>
#include <regex>

#include "io/gdal/vsi_file.h"

namespace comarca {
namespace {

constexpr double earth_radius = 6378137;  // metres, at the equator

/// Coordinates are always eastings before northings.
OGRSpatialReference parse_crs(const std::string& wkt) {
  OGRSpatialReference crs;
  crs.importFromWkt(wkt.c_str());
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return crs;
}

/// The horizontal part of a CRS, as WKT. It is empty if it would make PROJ open another file.
std::string horizontal_wkt(OGRSpatialReference crs) {
  static const std::regex names_a_file(R"(init\s*=|grids\s*=[^@]|file\s*=|PARAMETERFILE|pipeline)",
                                       std::regex::icase);
  crs.StripVertical();
  char* text = nullptr;
  crs.exportToWkt(&text, std::array<const char*, 2>{"FORMAT=WKT2", nullptr}.data());
  const std::unique_ptr<char, decltype(&VSIFree)> owner(text, VSIFree);
  return text == nullptr || std::regex_search(text, names_a_file) ? "" : text;
}

/// Reads the `.prj` beside a raster, in WKT or in ArcInfo's older form. Sets `height_unit` if that
/// form gives one.
OGRSpatialReference crs_beside(const std::string& raster, std::optional<double>& height_unit) {
  constexpr std::size_t most_bytes = 1U << 16U;
  static const std::regex z_units(R"(Zunits\s+(?:(FEET)|METERS))", std::regex::icase);
  OGRSpatialReference crs;
  for (const char* extension : {"prj", "PRJ"}) {
    std::string text = VsiFile(CPLResetExtension(raster.c_str(), extension), "rb").read(most_bytes);
    text.erase(0, text.find_first_not_of("\xEF\xBB\xBF \t\r\n"));
    if (text.empty()) continue;
    if (crs.importFromWkt(text.c_str()) != OGRERR_NONE)
      crs.importFromESRI(CPLStringList(CSLTokenizeString2(text.c_str(), "\r\n", 0)).List());
    if (std::smatch found; std::regex_search(text, found, z_units))
      height_unit = found[1].matched ? foot : 1;
    break;
  }
  return crs;
}

/// The metres on the ground that one projected unit covers at `place`, along each axis, and the
/// latitude there in degrees.
std::pair<glm::dvec2, double> projection_scale(const OGRSpatialReference& crs, glm::dvec2 place,
                                               double metres_per_degree) {
  constexpr double difference_step = 10;  // projected units
  OGRSpatialReference globe;
  globe.CopyGeogCSFrom(&crs);
  std::array points{place, place + glm::dvec2(difference_step, 0),
                    place + glm::dvec2(0, difference_step)};
  transform_points(horizontal_wkt(crs), horizontal_wkt(globe), points);
  const double degrees_per_unit = globe.GetAngularUnits() / CPLAtof(SRS_UA_DEGREE_CONV);
  const double latitude = points[0].y * degrees_per_unit;
  const auto metres_to = [&](glm::dvec2 point) {
    const glm::dvec2 turned = (point - points[0]) * degrees_per_unit;
    return glm::length(
        glm::dvec2(std::remainder(turned.x, 360) * std::cos(glm::radians(latitude)), turned.y) *
        metres_per_degree);
  };
  return {glm::dvec2(metres_to(points[1]), metres_to(points[2])) / difference_step, latitude};
}

/// Rounds away the digits that arithmetic on coordinates leaves meaningless.
double to_nine_digits(double number) { return CPLAtof(fmt::format("{:.9g}", number).c_str()); }

}  // namespace

void transform_points(const std::string& from, const std::string& to,
                      std::span<glm::dvec2> points) {
  const GdalSession session;
  const OGRSpatialReference source = parse_crs(from);
  const OGRSpatialReference target = parse_crs(to);
  const std::unique_ptr<OGRCoordinateTransformation> transformation(
      OGRCreateCoordinateTransformation(&source, &target));
  for (glm::dvec2& point : points) {
    if (!transformation || transformation->Transform(1, &point.x, &point.y) == 0)
      point = glm::dvec2(std::numeric_limits<double>::quiet_NaN());
  }
}

Georeference measured(Georeference place, glm::ivec2 size) {
  constexpr double mean_degree = 111195;        // metres, on a sphere of the Earth's mean radius
  constexpr double equator_degree = 111319.49;  // metres, on the sphere of Web Mercator
  constexpr double polar_latitude =
      89.9;  // degrees; nearer a pole, longitudes say nothing of scale
  // Survey grids are true to scale within this fraction, and keep their round cell sizes.
  constexpr double scale_tolerance = 0.01;
  if (place.crs.empty()) return place;
  const GdalSession session;
  const OGRSpatialReference crs = parse_crs(place.crs);
  const glm::dvec2 middle = place.first + place.step * glm::dvec2(size - 1) / 2.0;
  const bool is_on_earth = std::abs(crs.GetSemiMajor() / earth_radius - 1) < scale_tolerance;
  const double planet_degree = glm::radians(crs.GetSemiMajor());
  double latitude = 0;
  if (crs.IsGeographic() != 0) {
    place.full_turn = to_nine_digits(glm::radians(360.0) / crs.GetAngularUnits());
    const double degrees_per_unit = 360 / place.full_turn;
    latitude = middle.y * degrees_per_unit;
    place.cell = glm::abs(place.step);
    if (!(std::abs(latitude) <= 90)) return place;
    place.cell = place.cell * glm::dvec2(direction(latitude / 360).x, 1) *
                 (degrees_per_unit * (is_on_earth ? mean_degree : planet_degree));
  } else {
    place.unit = crs.GetLinearUnits();
    place.cell = glm::abs(place.step) * place.unit;
    if (crs.IsProjected() == 0) return place;
    glm::dvec2 ground;
    std::tie(ground, latitude) =
        projection_scale(crs, middle, is_on_earth ? equator_degree : planet_degree);
    if (!std::isfinite(ground.x + ground.y)) return place;
    const bool is_in_feet =
        std::abs(place.unit - foot) < scale_tolerance;  // as only survey grids are
    // Round to micrometres, since the last digits differ between platforms.
    if (glm::length(ground / place.unit - 1.0) > scale_tolerance && !is_in_feet &&
        std::abs(latitude) < polar_latitude)
      place.cell = glm::round(glm::abs(place.step) * ground * 1e6) / 1e6;
  }
  place.latitude = is_on_earth ? std::optional(latitude) : std::nullopt;
  return place;
}

Georeference place_in_degrees(glm::dvec2 first, glm::dvec2 step, glm::ivec2 size) {
  return measured({.first = first, .step = step, .cell = {}, .crs = SRS_WKT_WGS84_LAT_LONG}, size);
}

void read_place(const Dataset& dataset, SourceLayout& layout) {
  constexpr double coarsest_degrees = 0.04;  // a smaller step cannot plausibly be metres
  std::array<double, 6> matrix{};
  if (dataset->GetGeoTransform(matrix.data()) != CE_None) return;
  const glm::dvec2 along(matrix[1], matrix[4]);
  const glm::dvec2 down(matrix[2], matrix[5]);
  const glm::dvec2 first = glm::dvec2(matrix[0], matrix[3]) + (along + down) / 2.0;
  glm::dvec2 step(std::copysign(glm::length(along), along.x),
                  std::copysign(glm::length(down), down.y));
  if (dataset.has_driver("GTiff")) step = {to_nine_digits(step.x), to_nine_digits(step.y)};
  if (along.y != 0 || down.x != 0)
    layout.notes.emplace_back(
        "The grid is turned from north, and is imported as it lies in the file.");

  std::optional<double> height_unit;
  OGRSpatialReference crs = crs_beside(dataset.name(), height_unit);
  const OGRSpatialReference* own = dataset->GetSpatialRef();
  if (own != nullptr && !own->IsEmpty()) crs = *own;
  if (crs.IsVertical() != 0) height_unit = crs.GetTargetLinearUnits("VERT_CS");
  if (height_unit) layout.unit = height_unit;

  const glm::ivec2 size(layout.cols, layout.rows);
  layout.place = {first, step, glm::abs(step)};
  if (!crs.IsEmpty()) layout.place->crs = horizontal_wkt(crs);
  if (!layout.place->crs.empty()) {
    layout.place = measured(*layout.place, size);
    return;
  }
  const bool in_degrees =
      std::abs(step.x) < coarsest_degrees && std::abs(first.x) <= 360 && std::abs(first.y) <= 90;
  layout.notes.push_back(
      fmt::format("No .prj file names its projection, so its cells are taken to be in {}. "
                  "import.cell_size overrides that.",
                  in_degrees ? "degrees" : "metres"));
  if (in_degrees) layout.place = place_in_degrees(first, step, size);
}

}  // namespace comarca
