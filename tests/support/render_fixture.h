#pragma once

#include "support/helpers.h"
#include "viewer/render/canvas.h"
#include "viewer/render/gl/headless.h"
#include "viewer/render/viewpoints.h"

namespace comarca {

/// Draws scenes without a display. Any OpenGL error or debug message throws.
class Render : public testing::Test {
 protected:
  void show(World world) {
    scene.show(std::make_shared<SceneData>(pack_scene(std::move(world), nullptr)));
  }
  void show(const Recipe& recipe) { show(generate(recipe)); }
  const World& world() const { return scene.data().world; }

  Picture draw(const Camera& camera, ViewSettings view = {}, glm::ivec2 size = {256, 144}) {
    if (view.quality == Quality::automatic) view.quality = Quality::medium;
    return render_picture(renderer, scene, {camera, view, size});
  }

  gl::HeadlessContext context;
  Renderer renderer;
  Scene scene;
};

inline double brightness(const Picture& picture) {
  return difference(picture, Picture(picture.cols(), picture.rows(), Rgba(0)));
}

inline glm::dvec3 mean_colour(const Picture& picture) {
  glm::dvec3 sum(0);
  for (const Rgba pixel : picture) sum += glm::dvec3(pixel);
  return sum / double(picture.size());
}

}  // namespace comarca
