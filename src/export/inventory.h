// Each folder of an export has a list of the files that Comarca wrote there. By it, the next export
// tells what is left of this one from the user's own files.
#pragma once

#include "export/export.h"

namespace comarca {

class Inventory {
 public:
  /// Clears away the temporary files of exports that were killed.
  Inventory(const ExportRequest& request, const std::set<std::string>& parts, StagedFiles& files);

  /// The files that were staged since the last call go on the list of `folder`.
  void claim(const fs::path& folder);

  /// Gives the files their names, and removes those that they make obsolete. Meanwhile each folder
  /// has an UNFINISHED.txt and no world.json, so that a kill cannot leave a mix that looks whole.
  void commit(ExportReport& report);

 private:
  const ExportRequest& request_;
  const std::set<std::string>& parts_;
  StagedFiles& files_;
  std::vector<fs::path> owners_;  ///< for each staged file, the folder that lists it
};

}  // namespace comarca
