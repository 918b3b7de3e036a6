// The state that GDAL needs while it reads for us. A host program may use GDAL and libtiff too, so
// all of it is set for one thread, or put back afterwards.
#pragma once

#include <cpl_conv.h>
#include <cpl_error.h>

#include <list>
#include <memory>
#include <string_view>

namespace comarca {

/// While it lives, our drivers are registered, and GDAL on this thread prints nothing and reaches
/// no network. Sessions of one thread must end in the reverse order of their beginning.
class GdalSession {
 public:
  GdalSession();
  GdalSession(const GdalSession&) = delete;
  GdalSession& operator=(const GdalSession&) = delete;
  ~GdalSession();

  /// Sets one of GDAL's configuration options until the session ends.
  void configure(const char* option, const char* value);

 private:
  CPLErrorStateBackuper last_error_;
  CPLErrorHandlerPusher quiet_{CPLQuietErrorHandler};
  std::list<CPLConfigOptionSetter> options_;
};

/// Whether a GDAL driver is one of those that may read a user's file.
bool is_allowed_driver(std::string_view name);

}  // namespace comarca
