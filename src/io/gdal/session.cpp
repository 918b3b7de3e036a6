#include "io/gdal/session.h"

#include <cpl_http.h>
#include <gdal_frmts.h>
#include <gdal_priv.h>
#include <ogr_srs_api.h>
#include <tiffio.h>

#include <map>
#include <mutex>
#include <utility>

#include "core/base/platform.h"

namespace comarca {
namespace {

/// third_party/build-for-windows builds the same drivers.
const std::map<std::string_view, void (*)()> allowed_drivers{
    {"AAIGrid", GDALRegister_AAIGrid}, {"BMP", GDALRegister_BMP},
    {"DTED", GDALRegister_DTED},       {"EHdr", GDALRegister_EHdr},
    {"ENVI", GDALRegister_ENVI},       {"GTiff", GDALRegister_GTiff},
    {"JPEG", GDALRegister_JPEG},       {"PNG", GDALRegister_PNG},
    {"PNM", GDALRegister_PNM},         {"SRTMHGT", GDALRegister_SRTMHGT},
    {"USGSDEM", GDALRegister_USGSDEM}, {"VRT", GDALRegister_VRT},
    {"XYZ", GDALRegister_XYZ}};

/// GDAL 3.6 replaces libtiff's message handlers when it meets its first TIFF. This gives it one,
/// and puts them back.
void initialise_tiff_driver() {
  constexpr const char* name = "/vsimem/comarca/first.tif";
  const TIFFErrorHandler errors = TIFFSetErrorHandler(nullptr);
  const TIFFErrorHandler warnings = TIFFSetWarningHandler(nullptr);
  GDALClose(GDALCreate(GDALGetDriverByName("GTiff"), name, 1, 1, 1, GDT_Byte, nullptr));
  VSIUnlink(name);
  TIFFSetErrorHandler(errors);
  TIFFSetWarningHandler(warnings);
}

/// Keeps our drivers in GDAL's registry for as long as any thread has a session.
class DriverRegistration {
 public:
  void acquire() {
    const std::scoped_lock lock(mutex_);
    if (sessions_++ > 0) return;
    for (const auto& [name, add] : allowed_drivers) {
      if (GDALGetDriverByName(name.data()) != nullptr) continue;
      add();
      added_.push_back(GDALGetDriverByName(name.data()));
    }
    if (std::exchange(is_initialised_, true)) return;
    initialise_tiff_driver();
    // Where PROJ's database ships with us, PROJ is linked statically, and no host shares it.
    if (const std::string folder = utf8_of(shipped_data_folder()); !folder.empty())
      OSRSetPROJSearchPaths(std::array<const char*, 2>{folder.c_str(), nullptr}.data());
  }

  void release() {
    const std::scoped_lock lock(mutex_);
    if (--sessions_ > 0) return;
    for (GDALDriverH driver : std::exchange(added_, {})) {
      GDALDeregisterDriver(driver);
      GDALDestroyDriver(driver);
    }
  }

 private:
  std::mutex mutex_;
  int sessions_ = 0;
  bool is_initialised_ = false;
  std::vector<GDALDriverH> added_;  ///< those that the host had not registered
};

DriverRegistration registration;

CPLHTTPResult* refuse_request(const char* /*url*/, CSLConstList /*options*/,
                              GDALProgressFunc /*progress*/, void* /*progress_data*/,
                              CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                              void* /*user_data*/) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  return result;
}

}  // namespace

GdalSession::GdalSession() {
  configure("CPL_VSIL_CURL_ALLOWED_FILENAME", "none");  // closes /vsicurl/, /vsis3/ and the like
  configure("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");    // which would leave a file by the user's
  configure("GTIFF_REPORT_COMPD_CS", "YES");            // for the unit of heights
  CPLHTTPPushFetchCallback(refuse_request, nullptr);
  registration.acquire();
  CPLErrorReset();
}

GdalSession::~GdalSession() {
  registration.release();
  CPLHTTPPopFetchCallback();
}

void GdalSession::configure(const char* option, const char* value) {
  options_.emplace_front(option, value, /*bSetOnlyIfUndefined=*/false);
}

bool is_allowed_driver(std::string_view name) { return allowed_drivers.contains(name); }

}  // namespace comarca
