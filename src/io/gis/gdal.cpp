#include "io/gis/gdal.h"

#include "core/base/platform.h"

namespace comarca {

const Gdal& gdal() {
#ifdef COMARCA_GDAL_MODULE
  static const auto functions =
      reinterpret_cast<decltype(&comarca_gdal)>(load_function(COMARCA_GDAL_MODULE, "comarca_gdal"));
  return *functions();
#else
  return *comarca_gdal();
#endif
}

}  // namespace comarca
