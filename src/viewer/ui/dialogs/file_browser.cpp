#include "viewer/ui/dialogs/file_browser.h"

#include "core/base/platform.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

namespace {

std::vector<std::pair<std::string, fs::path>> usual_places() {
  std::vector<std::pair<std::string, fs::path>> places{{"Home", home_folder()}};
  for (const char* name : {"Desktop", "Documents", "Downloads", "Pictures"})
    places.emplace_back(name, home_folder() / name);
  places.emplace_back("Starting folder", fs::current_path());
  for (char drive = 'C'; is_windows && drive <= 'Z'; ++drive)
    places.emplace_back(std::string{drive, ':'}, std::string{drive, ':', '/'});
  std::erase_if(places, [](const auto& place) {
    std::error_code unreachable;
    return !fs::is_directory(place.second, unreachable);
  });
  return places;
}

}  // namespace

void FileBrowser::open(Request request) {
  places_ = usual_places();
  open_ = true;
  request_ = std::move(request);
  name_ = request_.suggestion.filename().string();
  enter(request_.suggestion.has_parent_path() ? request_.suggestion.parent_path()
        : is_for_art()                        ? art_folder_
                                              : work_folder_);
}

bool FileBrowser::is_for_art() const {
  return request_.purpose <= Purpose::open_several &&
         std::ranges::count(request_.extensions, ".json") == 0;
}

void FileBrowser::enter(const fs::path& folder) {
  std::error_code error;
  folder_ = fs::weakly_canonical(fs::absolute(folder), error);
  (is_for_art() ? art_folder_ : work_folder_) = folder_;
  entries_.clear();
  also_.clear();
  to_replace_.clear();
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    std::error_code unreadable;
    const bool is_file = !entry.is_directory(unreadable);
    const std::string name = entry.path().filename().string();
    const bool listed =
        !is_file || std::ranges::count(request_.extensions, extension_of(entry)) > 0;
    if (listed && !name.starts_with('.')) entries_.emplace_back(is_file, name);
  }
  std::ranges::sort(entries_);
  problem_ = error ? error.message() : "";
}

void FileBrowser::draw_places() {
  const auto place = [&](const std::string& label, const fs::path& folder) {
    if (ImGui::Selectable("##place", folder == folder_)) enter(folder);
    probe::mark("place " + label);
    tooltip(folder.string());
    ImGui::SameLine(em(0.5F));
    text(label);
  };
  ImGui::BeginChild("places", {em(10), em(19)}, true);
  const std::size_t usual = places_.size();
  for (std::size_t i = 0; i < usual + preferences_.recent_folders.size(); ++i) {
    if (i == usual) heading("Recent");
    const fs::path& folder =
        i < usual ? places_[i].second : preferences_.recent_folders[i - usual].path;
    ImGui::PushID(int(i));
    place(i < usual ? places_[i].first
                    : (folder.has_filename() ? folder.filename() : folder).string(),
          folder);
    ImGui::PopID();
  }
  ImGui::EndChild();
}

void FileBrowser::draw_new_folder() {
  if (!begin_dropdown("New folder", em(7))) return;
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(em(12));
  bool wanted = text_input("##new folder", new_folder_, "Its name", true);
  ImGui::SameLine();
  wanted |= button("Create");
  if (wanted && !new_folder_.empty()) {
    const fs::path folder = folder_ / path_from_utf8(std::exchange(new_folder_, {}));
    std::error_code error;
    fs::create_directories(folder, error);
    error ? void(problem_ = error.message()) : enter(folder);
    if (!error && request_.purpose == Purpose::folder) name_.clear();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

/// Returns whether a file was double-clicked.
bool FileBrowser::draw_entries() {
  bool accepted = false;
  ImGui::BeginChild("entries", {em(32), em(19)}, true);
  for (const auto& [is_file, name] : std::vector(entries_)) {
    ImGui::PushID(name.c_str());
    const bool clicked = ImGui::Selectable("##entry", name == name_ || also_.contains(name),
                                           ImGuiSelectableFlags_AllowDoubleClick);
    probe::mark("file " + name);
    ImGui::SameLine(em(0.5F));
    is_file ? text(name) : coloured_text(accent_colour, name + "/");
    ImGui::PopID();
    if (!clicked) continue;
    const bool adds =
        request_.purpose == Purpose::open_several && ImGui::GetIO().KeyCtrl && !name_.empty();
    if (!adds) also_.clear();
    if (is_file && adds && name != name_ && also_.erase(name) == 0) also_.insert(name);
    if (is_file ? !adds : request_.purpose == Purpose::folder) name_ = name;
    if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) continue;
    if (!is_file && request_.purpose == Purpose::folder) name_.clear();
    is_file ? void(accepted = true) : enter(folder_ / path_from_utf8(name));
  }
  if (entries_.empty())
    dim_text(request_.purpose == Purpose::folder ? "No folders here."
                                                 : "No folders here, and no files of this kind.");
  ImGui::EndChild();
  return accepted;
}

std::function<void()> FileBrowser::accept() {
  std::error_code error;
  fs::path path = (folder_ / path_from_utf8(name_)).lexically_normal();
  if (request_.purpose != Purpose::folder && fs::is_directory(path, error)) {
    name_.clear();
    enter(path);
    return {};
  }
  if (request_.purpose == Purpose::save &&
      std::ranges::count(request_.extensions, extension_of(path)) == 0) {
    path += request_.extensions.front();
  }
  if (request_.purpose <= Purpose::open_several && !fs::exists(path, error)) {
    problem_ = "There is no such file.";
    return {};
  }
  if (request_.purpose == Purpose::save && fs::exists(path, error) &&
      std::exchange(to_replace_, path) != path) {
    problem_ = path.filename().string() + " exists. Replace it?";
    return {};
  }
  chosen_ = {path};
  for (const std::string& name : also_) chosen_.push_back(folder_ / path_from_utf8(name));
  open_ = false;
  folder_ = path.parent_path();
  preferences_.remember_folder(folder_);
  return [chosen = request_.chosen, path] { chosen(path); };
}

std::function<void()> FileBrowser::draw() {
  if (!begin_modal((request_.title + "###files").c_str(), open_)) return {};
  if (button("Up")) enter(folder_.parent_path());
  ImGui::SameLine();
  std::string folder = folder_.string();
  ImGui::SetNextItemWidth(-em(7.45F));
  if (text_input("##folder", folder, "", true)) enter(path_from_utf8(folder));
  ImGui::SameLine();
  draw_new_folder();
  draw_places();
  ImGui::SameLine();
  bool accepted = draw_entries();

  ImGui::SetNextItemWidth(em(30.6F));
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  accepted |= text_input("##name", name_, "Name or path", true);
  ImGui::SameLine();
  accepted |= button(to_replace_.empty() ? "OK" : "Replace", em(5.5F));
  ImGui::SameLine();
  if (button("Cancel", em(5.5F))) open_ = false;
  coloured_text(error_colour, problem_);
  ImGui::EndPopup();
  return accepted ? accept() : nullptr;
}

}  // namespace comarca
