#include "viewer/ui/panels/navigator.h"

#include "viewer/editor/walker.h"
#include "viewer/ui/widgets/imgui_compat.h"

namespace comarca {
namespace {

constexpr double walking_speed = 7;  // metres a second
constexpr double turn_rate = 3;      // radians for a drag across the viewport's height

}  // namespace

void Navigator::set_mode(CameraMode mode, const World& world) {
  constexpr double orbit_distance = 300;  // metres
  constexpr double orbit_pitch = 0.45;    // radians
  constexpr double walking_fov = 0.95;    // radians
  constexpr double flying_fov = 0.85;     // radians
  const CameraMode before = std::exchange(mode_, mode);
  if (mode == before) return;
  if (mode == CameraMode::orbit) {
    camera = {camera.target, orbit_distance, camera.yaw, orbit_pitch};
    camera.target.y = surface_of(world)(on_map(camera.target));
  } else if (mode == CameraMode::walk) {
    const glm::dvec2 place = on_map(camera.target);
    camera = {at_height(place, surface_of(world)(place) + eye_height), 0, camera.yaw, 0,
              walking_fov};
  } else {
    camera = {camera.eye(), 0, camera.yaw, camera.pitch, flying_fov};
  }
}

void Navigator::frame(const World& world, Viewpoint viewpoint, double aspect) {
  camera = frame_view(world, viewpoint, aspect);
  if (viewpoint == Viewpoint::overview)
    std::tie(framed_, framed_aspect_) = std::pair(camera, aspect);
  const CameraMode on_foot = viewpoint == Viewpoint::ground ? CameraMode::walk : CameraMode::fly;
  mode_ = camera.distance > 0 ? CameraMode::orbit : on_foot;
}

void Navigator::frame_if_needed(const World& world, double aspect) {
  const MapParams& map = world.region.recipe.map;
  const glm::dvec3 kind(world.is_streamed ? glm::dvec2(0) : map.size, 1);
  const bool reshaped = camera == framed_ && aspect != framed_aspect_;
  if (std::exchange(framed_map_, kind) != kind || reshaped)
    frame(world, Viewpoint::overview, aspect);
}

void Navigator::place(const Camera& saved) {
  camera = saved;
  mode_ = camera.distance > 0 ? CameraMode::orbit : CameraMode::fly;
}

void Navigator::resume(const Camera& last, CameraMode mode) {
  place(last);
  if (mode == CameraMode::walk && last.distance == 0) mode_ = mode;
}

void Navigator::go_to(const World& world, glm::dvec2 place) {
  const HeightAt surface = surface_of(world);
  const double above = mode_ == CameraMode::fly ? camera.target.y - surface(on_map(camera.target))
                       : mode_ == CameraMode::walk ? eye_height
                                                   : 0;
  camera.target = at_height(place, surface(place) + above);
}

void Navigator::frame(const World& world, const Box& area) {
  constexpr double distance_per_size = 1.7;
  visit(world, area.centre());
  camera.distance = distance_per_size * std::max(area.size().x, area.size().y);
  camera.pitch = 0.8;
}

void Navigator::visit(const World& world, glm::dvec2 place) {
  constexpr double distance = 320;  // metres
  this->place(frame_place(world, Viewpoint::overview, place, distance));
}

void Navigator::visit(const World& world, const PlaceName& named) {
  constexpr double arch_distance = 3;  // spans
  const RockSites& sites = world.region.rock_sites;
  visit(world, named.at);
  if (named.kind == PlaceKind::cave && named.index < std::ssize(sites.passages)) {
    camera = frame_mouth(sites.passages[named.index]);
    mode_ = CameraMode::walk;
  } else if (named.kind == PlaceKind::arch && named.index < std::ssize(sites.arches)) {
    const Arch& arch = sites.arches[named.index];
    const glm::dvec3 window = at_height(named.at, double(arch.spring + arch.crown) / 2);
    glm::dvec2 aside = perpendicular(arch.line.back() - arch.line.front());
    if (surface_of(world)(named.at + aside) > surface_of(world)(named.at - aside)) aside = -aside;
    camera.look_from(window + at_height(aside * arch_distance, arch.length() / 3.0), window);
  }
}

void Navigator::steer(const SceneData& scene, float height, glm::vec3 heading, bool may_drag,
                      bool middle_orbits) {
  const World& world = scene.world;
  const ImGuiIO& io = ImGui::GetIO();
  const HeightAt surface = surface_of(world);
  const MapParams& map = world.region.recipe.map;
  const Camera before = camera;
  const glm::dvec2 drag = ImGui::IsItemActive() && !ImGui::IsItemActivated() && may_drag
                              ? vec(io.MouseDelta) / height
                              : glm::vec2(0);
  const double wheel = ImGui::IsItemHovered() ? io.MouseWheel : 0;
  const double seconds = std::min(io.DeltaTime, 0.15F) * (io.KeyShift ? 5 : 1);

  if (mode_ == CameraMode::orbit) {
    const bool orbits = ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
                        (middle_orbits && ImGui::IsMouseDown(ImGuiMouseButton_Middle));
    orbits ? camera.turn(drag * turn_rate) : camera.pan(drag);
    camera.pan(glm::dvec2(-heading.x, heading.z) * seconds);
    if (wheel != 0)
      camera.distance = std::clamp(camera.distance * std::pow(0.85, wheel), 2.0,
                                   8 * glm::length(map.size) + 8 * map.relief);
  } else {
    camera.turn(drag * (turn_rate / 2));
    fly_speed = std::clamp(fly_speed * std::pow(1.25, wheel), fly_speeds.low, fly_speeds.high);
    const glm::dvec3 step = camera.right() * double(heading.x) +
                            camera.forward() * double(heading.z) + glm::dvec3(0, heading.y, 0);
    camera.target += step * (seconds * (mode_ == CameraMode::walk ? walking_speed : fly_speed));
  }

  const Box limits = mode_ == CameraMode::fly && !map.endless
                         ? map.box().grown(glm::length(map.size))
                         : map.land_limits();
  const glm::dvec2 place = glm::clamp(on_map(camera.target), limits.low, limits.high);
  if (mode_ == CameraMode::walk) {
    const glm::dvec3 eye(0, eye_height, 0);
    const glm::dvec3 feet = walk(scene, before.target - eye, place - on_map(before.target));
    if (glm::distance(feet + eye, before.target) < 1e-6) return void(camera.target = before.target);
    camera.target = at_height(map.period().wrapped(on_map(feet)), feet.y) + eye;
    return;
  }
  double level = camera.target.y;
  if (mode_ == CameraMode::orbit && (place != on_map(before.target) || wheel > 0)) {
    level = blend(level, surface(place), 0.3);  // ease the pivot toward the ground
  }
  camera.target = at_height(map.period().wrapped(place), level);
  keep_in_the_open(camera, world);
}

}  // namespace comarca
