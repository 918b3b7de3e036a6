#include "app/viewer.h"

#include <fmt/format.h>

#include "app/window.h"
#include "recipe/reference.h"
#include "viewer/ui/workbench.h"

namespace comarca {

void run_viewer(const Recipe& recipe, const fs::path& file, bool print_timings) {
  Window window;
  Workbench workbench(recipe, file, Window::wake);
  while (!workbench.may_quit()) {
    workbench.draw(window.begin_frame(workbench.frame_timeout()));
    window.end_frame(workbench.title());
  }
  save_preferences(workbench.preferences());
  const LiveScene::Update& last = workbench.last_update();
  if (print_timings) fmt::print("{}\n", timings_json(last.timings, last.milliseconds));
}

}  // namespace comarca
