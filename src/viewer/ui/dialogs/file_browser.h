// A modal dialog that asks for a file or a folder.
#pragma once

#include <functional>

#include "viewer/editor/preferences.h"

namespace comarca {

/// The file browser, drawn with ImGui. It has one request at a time.
class FileBrowser {
 public:
  enum class Purpose : std::uint8_t { open, open_several, save, folder };

  /// What to ask for, and what to do with the answer.
  struct Request {
    std::string title;
    Purpose purpose;
    std::vector<std::string>
        extensions;  ///< the kinds to list; the first is added to a saved name without one
    fs::path suggestion;
    std::function<void(const fs::path&)> chosen;
  };

  /// Recent folders are read from and stored in `preferences`.
  explicit FileBrowser(Preferences& preferences) : preferences_(preferences) {}

  void open(Request request);
  void close() { open_ = false; }
  bool is_open() const { return open_; }

  /// Every file that was selected, after `Purpose::open_several`.
  std::vector<fs::path> chosen_files() const { return chosen_; }

  /// Draws the dialog. Once a file is chosen, returns the request's callback, for the caller to run
  /// outside the dialog.
  std::function<void()> draw();

 private:
  bool is_for_art() const;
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
  fs::path folder_;
  /// Where the user last was. The two are apart, so that no recipe is saved into a pack of art.
  fs::path art_folder_ = fs::current_path();
  fs::path work_folder_ = art_folder_;
  std::vector<std::pair<bool, std::string>> entries_;  ///< is a file; name
  std::string name_;
  std::set<std::string> also_;  ///< further names that are selected
  std::vector<fs::path> chosen_;
  std::string problem_;
  fs::path to_replace_;
};

}  // namespace comarca
