#include "support/viewer_driver.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sstream>
#include <thread>

namespace comarca {

Process::Process(const Scratch& folder, const std::string& command) {
  std::string program = "sh";
  std::string flag = "-c";
  std::string line = fmt::format("cd '{}' && exec {}", folder.path.string(), command);
  const std::array<char*, 4> arguments{program.data(), flag.data(), line.data(), nullptr};
  if (posix_spawnp(&id_, "sh", nullptr, nullptr, arguments.data(), environ) != 0)
    throw std::runtime_error("cannot start " + command);
}

Process::~Process() {
  if (exited_) return;
  ::kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

bool Process::has_exited() { return exited_ = exited_ || waitpid(id_, nullptr, WNOHANG) == id_; }

long Process::stat(int field) const {
  std::istringstream fields(bytes_of(fmt::format("/proc/{}/stat", id_)));
  std::string value;
  while (field-- > 0) fields >> value;
  return std::stol(value);
}

ViewerDriver::ViewerDriver()
    : server_(
          private_,
          "Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24 >display 2>/dev/null") {
  wait_until("Xvfb", [&] {
    return fs::exists(private_ / "display") && bytes_of(private_ / "display").ends_with('\n');
  });
  write_file(private_ / "comarca/settings.json", R"({"view": {"quality": "low"}})");
  environment_ = fmt::format(
      "env -u WAYLAND_DISPLAY DISPLAY=:{0} XDG_CONFIG_HOME='{1}' COMARCA_PROBE='{1}/probe'",
      std::stoi(bytes_of(private_ / "display")), private_.path.string());
}

void ViewerDriver::launch(const std::string& arguments) {
  fs::remove(private_ / "probe");
  viewer_ = std::make_unique<Process>(
      folder, fmt::format("{} '{}' {}", environment_, program_path().string(), arguments));
  settle();
  // With no window manager, Wine leaves room for a title bar and waits to be given the keyboard.
  if (program_path() != COMARCA_PROGRAM)
    send("search --onlyvisible --name Comarca windowmove 0 0 windowfocus");
}

std::string ViewerDriver::state(const std::string& name) const {
  const std::string lines =
      fs::exists(private_ / "probe") ? fmt::format("\n{}", bytes_of(private_ / "probe")) : "";
  const std::size_t line = lines.rfind(fmt::format("\n{}\t", name));
  if (line == std::string::npos) return "";
  const std::size_t begin = line + name.size() + 2;
  return lines.substr(begin, lines.find('\n', begin) - begin);
}

void ViewerDriver::wait_until(const std::string& what,
                              const std::function<bool()>& condition) const {
  constexpr int most_tries = 40000;  // only against a hang: sanitizers slow the viewer tenfold
  for (int tries = 0; !condition(); ++tries) {
    if (tries == most_tries || (viewer_ && viewer_->has_exited() && !condition()))
      throw std::runtime_error("gave up waiting for " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void ViewerDriver::settle() const {
  wait_until("the viewer to settle",
             [&] { return state("idle") == "yes" && state("pending") == "no"; });
}

Outcome ViewerDriver::on_display(const std::string& command) const {
  return shell(private_, environment_ + " " + command);
}

void ViewerDriver::send(const std::string& arguments) const {
  // The window handles events in order, so once it has seen a later key press it has seen these.
  const std::string before = state("pauses");
  on_display("xdotool " + arguments);
  on_display("xdotool key Pause");
  wait_until("input to arrive", [&] {
    return viewer_->has_exited() || (state("pauses") != before && state("pending") == "no");
  });
}

glm::ivec2 ViewerDriver::point(const std::string& widget, glm::vec2 at) const {
  std::string corners;
  wait_until(widget, [&] { return !(corners = state(widget)).empty(); });
  glm::vec2 low(0);
  glm::vec2 high(0);
  std::istringstream(corners) >> low.x >> low.y >> high.x >> high.y;
  return low + (high - low) * at;
}

void ViewerDriver::click(const std::string& widget, glm::vec2 at, int button) const {
  const glm::ivec2 p = point(widget, at);
  send(fmt::format("mousemove {} {} click {}", p.x, p.y, button));
}

void ViewerDriver::drag(const std::string& widget, glm::vec2 from, glm::ivec2 by,
                        int button) const {
  const glm::ivec2 p = point(widget, from);
  send(fmt::format("mousemove {} {} mousedown {}", p.x, p.y, button));
  for (const int step : {1, 2, 3})
    send(fmt::format("mousemove {} {}", p.x + by.x * step / 3, p.y + by.y * step / 3));
  send(fmt::format("mouseup {}", button));
}

void ViewerDriver::close_window() const {
  const std::string window = on_display("xdotool search --onlyvisible --name Comarca").out;
  const fs::path closer = fs::path(COMARCA_PROGRAM).parent_path() / "close_window";
  on_display(fmt::format("'{}' {}", closer.string(), std::stol(window)));
}

void ViewerDriver::fill(const std::string& widget, const std::string& text) const {
  click(widget);
  send("key ctrl+a");
  send("type " + text);
}

Json ViewerDriver::saved() const {
  send("key ctrl+s");
  if (!state("OK").empty()) choose_file("saved.json");
  return json_of(folder / "saved.json");
}

void Viewer::resize(int width, int height) const {
  send(fmt::format("search --name Comarca windowsize {} {}", width, height));
}

void ViewerDriver::choose_file(const std::string& name) const {
  fill("##name", name);
  click("OK");
}

Picture ViewerDriver::picture() const {
  settle();
  on_display("xwd -root -silent | convert xwd:- screen.png");
  const glm::ivec2 low = point("picture", {0.05, 0.25});
  const glm::ivec2 size = point("picture", {0.95, 0.8}) - low;
  return read_picture(private_ / "screen.png").crop(low.x, low.y, size.x, size.y);
}

}  // namespace comarca
