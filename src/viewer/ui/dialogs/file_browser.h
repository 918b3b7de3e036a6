// A modal dialog that asks for a file or a folder.
#pragma once

#include <functional>

#include "viewer/editor/preferences.h"

namespace comarca {

class FileBrowser {
 public:
  enum class Purpose : std::uint8_t { open, open_several, save, folder };

  struct Request {
    std::string title;
    Purpose purpose;
    std::vector<std::string>
        extensions;  ///< listed; the first is added to a saved name without one
    fs::path suggestion;
    std::function<void(const fs::path&)> chosen;
  };

  /// Its recent places are those of the `preferences`.
  explicit FileBrowser(Preferences& preferences) : preferences_(preferences) {}

  void open(Request request);
  void close() { open_ = false; }
  bool is_open() const { return open_; }

  /// All that were chosen, after `Purpose::open_several`.
  std::vector<fs::path> chosen_files() const { return chosen_; }

  /// Returns what to do with the chosen file, to be run outside the dialog.
  std::function<void()> draw();

 private:
  void enter(const fs::path& folder);
  void draw_places();
  void draw_new_folder();
  bool draw_entries();
  std::function<void()> accept();

  Preferences& preferences_;
  std::vector<std::pair<std::string, fs::path>> places_;  ///< label, folder
  std::string new_folder_;
  bool open_ = false;
  Request request_;
  fs::path folder_ = fs::current_path();
  std::vector<std::pair<bool, std::string>> entries_;  ///< is a file; name
  std::string name_;
  std::set<std::string> also_;  ///< further names that are selected
  std::vector<fs::path> chosen_;
  std::string problem_;
  fs::path to_replace_;
};

}  // namespace comarca
