#include "viewer/ui/panels/status_bar.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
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

}  // namespace

void draw_status_bar(MainView& view, Worker& exporter, bool shows_all) {
  const World* world = view.viewport.world();
  if (world != nullptr && view.pointed) {
    const glm::dvec2 place = world->period().wrapped(on_map(*view.pointed));
    const SampledGround& ground = world->ground_at(place);
    const float slope =
        degrees_of(glm::length(bilinear(ground.gradient, ground.lattice.cell_of(place))));
    text(fmt::format("x {:.0f} m   z {:.0f} m   height {:.1f} m   slope {:.0f}°", place.x, place.y,
                     world->region.recipe.map.floor + ground.height_at(place), slope));
  } else {
    dim_text("F1 lists the shortcuts.");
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
  const std::vector<std::string>& notes = view.viewport.overview.notes;
  if (notes.empty() || !shows_all) return;
  ImGui::SameLine(0, em(1.5F));
  coloured_text(accent_colour, notes.front());
  probe::state("note", notes.front());
  tooltip(fmt::format("{}", fmt::join(notes, "\n")));
}

}  // namespace comarca
