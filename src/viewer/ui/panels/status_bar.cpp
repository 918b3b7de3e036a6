#include "viewer/ui/panels/status_bar.h"

#include <fmt/format.h>

#include "viewer/ui/widgets/widgets.h"

namespace comarca {

namespace {

/// Draws a progress bar and a cancel button while the worker has a job.
void draw_progress(Worker& worker, const char* cancel_label) {
  const std::shared_ptr<const Job> job = worker.job();
  if (!job) return;
  const Job::Progress progress = job->progress();
  ImGui::SameLine(0, em(1.5F));
  ImGui::ProgressBar(progress.done, {em(11), em(1.1F)}, progress.stage.c_str());
  ImGui::SameLine();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() -
                       ImGui::GetStyle().FramePadding.y);  // align with the bar
  if (ImGui::SmallButton(cancel_label)) worker.cancel();
  probe::mark(cancel_label);
}

/// Draws the first note, cut to the bar's width, and on a click all of them. Returns the query of a
/// control that was clicked.
std::optional<std::string> draw_notes(const std::vector<ShownNote>& notes) {
  constexpr float list_width = 34;  // ems
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const std::string count = notes.size() == 1 ? "Note" : fmt::format("{} notes", notes.size());
  bool is_clicked = ImGui::SmallButton(count.c_str());
  probe::mark("notes");
  ImGui::SameLine();
  const std::string& first = notes.front().text;
  const float room = std::max(ImGui::GetContentRegionAvail().x - em(1.5F), 1.0F);
  const char* end =
      ImGui::GetFont()->CalcWordWrapPositionA(ImGui::GetFontSize() / ImGui::GetFont()->FontSize,
                                              first.c_str(), first.c_str() + first.size(), room);
  coloured_text(accent_colour, std::string(first.c_str(), end) + (*end != 0 ? "..." : ""));
  probe::state("note", first);
  is_clicked = is_clicked || ImGui::IsItemClicked();
  if (is_clicked) ImGui::OpenPopup("notes");

  const float left = std::min(corner.x, ImGui::GetIO().DisplaySize.x - em(list_width + 1));
  ImGui::SetNextWindowPos({left, corner.y - em(0.6F)}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSizeConstraints({em(list_width), 0}, {em(list_width), 0.7F * corner.y});
  if (!ImGui::BeginPopup("notes")) return {};
  std::optional<std::string> query;
  for (const ShownNote& note : notes) {
    ImGui::PushID(&note);
    if (&note != notes.data()) ImGui::Separator();
    ImGui::PushTextWrapPos();
    text(note.text);
    ImGui::PopTextWrapPos();
    for (const ShownNote::Control& control : note.controls) {
      if (button(("Go to " + control.label).c_str())) query = control.query;
    }
    ImGui::PopID();
  }
  if (query) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return query;
}

}  // namespace

std::optional<std::string> draw_status_bar(MainView& view, Worker& exporter, bool shows_all) {
  const World* world = view.viewport.world();
  view.has_been_clicked = view.has_been_clicked || (view.pointed && ImGui::IsAnyMouseDown());
  if (!view.has_been_clicked) {
    dim_text(view.navigator.mode() == CameraMode::orbit
                 ? "Drag the land to orbit. F1 lists all controls."
                 : "W, A, S and D move. F1 lists all controls.");
  } else if (world != nullptr && view.pointed) {
    const glm::dvec2 place = world->period().wrapped(on_map(*view.pointed));
    const SampledGround& ground = world->ground_at(place);
    const float slope =
        degrees_of(glm::length(bilinear(ground.gradient, ground.lattice.cell_of(place))));
    text(fmt::format("x {:.0f} m   z {:.0f} m   height {:.1f} m   slope {:.0f}°", place.x, place.y,
                     world->region.recipe.map.floor + ground.height_at(place), slope));
  } else {
    dim_text("F1 lists all controls.");
  }
  ImGui::SameLine(em(24));
  if (world == nullptr) {
    dim_text("Starting");
  } else {
    const Lattice& lattice = world->patch.ground->lattice;
    dim_text(fmt::format("{} x {}, {} trees, {} in {:.0f} ms", lattice.cols, lattice.rows,
                         world->patch.trees->size(),
                         world->effort == Effort::full ? "generated" : "previewed",
                         view.viewport.last_update.milliseconds));
  }
  draw_progress(view.viewport.live.worker(), "Stop##generating");
  draw_progress(exporter, "Cancel export");
  const std::vector<ShownNote>& notes = view.viewport.overview.notes;
  if (notes.empty() || !shows_all) return {};
  ImGui::SameLine(0, em(1.5F));
  return draw_notes(notes);
}

}  // namespace comarca
