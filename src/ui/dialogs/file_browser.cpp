#include "ui/dialogs/file_browser.h"

#include "core/platform.h"
#include "ui/widgets/widgets.h"

namespace comarca {

void FileBrowser::open(Request request) {
  open_ = true;
  request_ = std::move(request);
  name_ = request_.suggestion.filename().string();
  enter(request_.suggestion.has_parent_path() ? request_.suggestion.parent_path() : folder_);
}

void FileBrowser::enter(const fs::path& folder) {
  std::error_code error;
  folder_ = fs::weakly_canonical(fs::absolute(folder), error);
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

/// Returns whether a file was double-clicked.
bool FileBrowser::draw_entries() {
  bool accepted = false;
  ImGui::BeginChild("entries", {em(36), em(17)}, true);
  for (const auto& [is_file, name] : std::vector(entries_)) {
    ImGui::PushID(name.c_str());
    const bool clicked =
        ImGui::Selectable("##entry", is_file && (name == name_ || also_.contains(name)),
                          ImGuiSelectableFlags_AllowDoubleClick);
    probe::mark("file " + name);
    ImGui::SameLine(em(0.5F));
    is_file ? text(name) : dim_text(name + "/");
    ImGui::PopID();
    if (!clicked) continue;
    const bool adds =
        request_.purpose == Purpose::open_several && ImGui::GetIO().KeyCtrl && !name_.empty();
    if (!adds) also_.clear();
    if (is_file && adds && name != name_ && also_.erase(name) == 0) also_.insert(name);
    if (is_file && !adds) name_ = name;
    if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) continue;
    is_file ? void(accepted = true) : enter(folder_ / path_from_utf8(name));
  }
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
  if (request_.purpose == Purpose::save && extension_of(path) != request_.extensions.front()) {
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
  return [chosen = request_.chosen, path] { chosen(path); };
}

std::function<void()> FileBrowser::draw() {
  if (!begin_modal((request_.title + "###files").c_str(), open_)) return {};
  if (button("Up")) enter(folder_.parent_path());
  ImGui::SameLine();
  std::string folder = folder_.string();
  ImGui::SetNextItemWidth(-1);
  if (text_input("##folder", folder, "", true)) enter(path_from_utf8(folder));
  bool accepted = draw_entries();

  ImGui::SetNextItemWidth(em(24));
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  accepted |= text_input("##name", name_, "Name or path", true);
  ImGui::SameLine();
  accepted |= button(to_replace_.empty() ? "OK" : "Replace", em(5.5F));
  ImGui::SameLine();
  if (button("Cancel", em(5.5F))) open_ = false;
  ImGui::PushStyleColor(ImGuiCol_Text, error_colour);
  text(problem_);
  ImGui::PopStyleColor();
  ImGui::EndPopup();
  return accepted ? accept() : nullptr;
}

}  // namespace comarca
