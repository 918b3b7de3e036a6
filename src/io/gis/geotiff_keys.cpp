#include "io/gis/geotiff_keys.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <geo_normalize.h>
#include <geotiff.h>
#include <geovalues.h>
#include <locale>
#include <map>
#include <pugixml.hpp>
#include <sstream>
#include "io/gis/reference_system.h"

namespace comarca {

namespace {

using GeoKeys = std::unique_ptr<GTIF, decltype(&GTIFFree)>;

void ignore_key_error(GTIF* /*keys*/, int /*level*/, const char* /*format*/, ...) {}

std::string text_tag(const Tiff& tiff, ttag_t tag) {
  const char* text = "";
  TIFFGetField(tiff.get(), tag, &text);
  return text;
}

/// Parses the number at the start of `text`; NaN if there is none.
double number_in(std::string_view text) {
  double number = std::nan("");
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  fast_float::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The value of a GeoKey, or 0 if it is missing or user-defined.
int code_of(const GeoKeys& keys, geokey_t key) {
  unsigned short code = 0;
  GTIFKeyGetSHORT(keys.get(), key, &code, 0, 1);
  return code == KvUserDefined ? 0 : code;
}

void read_gdal_metadata(const Tiff& tiff, int band, SourceLayout& layout) {
  constexpr double foot = 0.3048;
  const std::map<std::string_view, double> units{
      {"m", 1},      {"metre", 1},   {"meter", 1},   {"metres", 1},
      {"meters", 1}, {"dm", 0.1},    {"cm", 0.01},   {"mm", 0.001},
      {"ft", foot},  {"foot", foot}, {"feet", foot}, {"US survey foot", 1200.0 / 3937}};
  pugi::xml_document document;
  document.load_string(text_tag(tiff, gdal_metadata_tag).c_str());
  for (const pugi::xml_node item : document.child("GDALMetadata").children("Item")) {
    if (item.attribute("sample").as_int(-1) != band) continue;
    const std::string_view role = item.attribute("role").value();
    if (role == "scale") layout.scale = number_in(item.child_value());
    if (role == "offset") layout.offset = number_in(item.child_value());
    if (role == "unittype" && units.contains(item.child_value()))
      layout.unit = units.at(item.child_value());
  }
}

/// Identifies the coordinate reference system by its EPSG code, or else by the WKT that ArcGIS
/// writes into the citation, or else by the individual GeoKeys.
void find_crs(const GeoKeys& keys, GTIFDefn& definition, ReferenceSystem& projection) {
  constexpr std::string_view esri_prefix = "ESRI PE String = ";
  if (const int code = code_of(keys, ProjectedCSTypeGeoKey); code > 0 && projection.set_epsg(code))
    return;
  std::array<char, 2048> citation{};
  GTIFKeyGetASCII(keys.get(), PCSCitationGeoKey, citation.data(), int(citation.size()) - 1);
  if (std::string_view(citation.data()).starts_with(esri_prefix) &&
      projection.set_wkt(&citation[esri_prefix.size()]))
    return;
  if (definition.Model != ModelTypeProjected) return;
  const std::unique_ptr<char, decltype(&GTIFFreeMemory)> text(GTIFGetProj4Defn(&definition),
                                                              GTIFFreeMemory);
  projection.set_proj_string(text ? text.get() : "");
}

void read_georeference(const GeoKeys& keys, ReferenceSystem& projection, SourceLayout& layout) {
  const double centre = code_of(keys, GTRasterTypeGeoKey) == RasterPixelIsPoint ? 0 : 0.5;
  std::array<glm::dvec2, 3> points{{{centre, centre}, {centre + 1, centre}, {centre, centre + 1}}};
  for (glm::dvec2& point : points) {
    if (GTIFImageToPCS(keys.get(), &point.x, &point.y) == 0) return;
  }
  const glm::dvec2 along = points[1] - points[0];
  const glm::dvec2 down = points[2] - points[0];
  if (along.y != 0 || down.x != 0)
    layout.notes.emplace_back(
        "The grid is turned from north, and is imported as it lies in the file.");
  // Round to nine digits: subtracting two large coordinates has made the rest meaningless.
  const auto to_nine_digits = [](double length) {
    return number_in(fmt::format("{:.9g}", length));
  };
  const glm::dvec2 step(std::copysign(to_nine_digits(glm::length(along)), along.x),
                        std::copysign(to_nine_digits(glm::length(down)), down.y));
  const glm::ivec2 size(layout.cols, layout.rows);

  GTIFDefn definition{};
  GTIFGetDefn(keys.get(), &definition);
  if (definition.Model == ModelTypeGeographic) {
    layout.place = locate_in_degrees(points[0], step, size);
    return;
  }
  find_crs(keys, definition, projection);
  const double unit = definition.UOMLengthInMeters > 0 ? definition.UOMLengthInMeters : 1;
  layout.place = projection.locate(points[0], step, size, unit);
  // An explicit linear unit overrides the unit that the EPSG code implies.
  if (code_of(keys, ProjLinearUnitsGeoKey) > 0 && std::abs(unit / layout.place->unit - 1) > 0.01)
    layout.place = ReferenceSystem().locate(points[0], step, size, unit);
}

/// Reads the georeference from the Esri world file (.tfw) beside `file`, if there is one.
void read_world_file(const fs::path& file, ReferenceSystem& projection, SourceLayout& layout) {
  constexpr std::uintmax_t most_bytes = 4096;
  const fs::path sidecar = fs::path(file).replace_extension(".tfw");
  if (!fs::is_regular_file(sidecar)) return;
  std::istringstream numbers(read_file(sidecar, most_bytes));
  numbers.imbue(std::locale::classic());
  glm::dvec2 step(0);
  glm::dvec2 rotation(0);
  glm::dvec2 first(0);
  if (numbers >> step.x >> rotation.y >> rotation.x >> step.y >> first.x >> first.y)
    layout.place = locate_by_sidecar(file, projection, first, step, layout);
}

}  // namespace

void read_geotiff_keys(const Tiff& tiff, const fs::path& file, int band, bool simple,
                       SourceLayout& layout) {
  if (const std::string text = text_tag(tiff, gdal_no_data_tag); !text.empty())
    layout.no_data = float(number_in(text));
  if (!simple) read_gdal_metadata(tiff, band, layout);

  ReferenceSystem projection;
  const GeoKeys keys(GTIFNewEx(tiff.get(), ignore_key_error, nullptr), GTIFFree);
  if (!keys) return;
  GTIFAttachPROJContext(keys.get(), projection.context());
  read_georeference(keys, projection, layout);
  if (!layout.place && !simple) read_world_file(file, projection, layout);

  double metres = 0;
  const int unit = code_of(keys, VerticalUnitsGeoKey);
  const int datum = code_of(keys, VerticalCSTypeGeoKey);
  if (unit > 0 && GTIFGetUOMLengthInfoEx(projection.context(), unit, nullptr, &metres) != 0) {
    layout.unit = metres;
  } else if (datum > 0 && !simple && projection.set_epsg(datum)) {
    layout.unit = projection.unit();
  }
}

}  // namespace comarca
