#include "models/objects/slots.h"

#include "core/base/platform.h"
#include "models/imported/imported.h"
#include "models/objects/shapes.h"
#include "populate/layers/textures.h"

namespace comarca {
namespace {

/// What makes a built-in boulder the colour of the last layer of rock.
glm::vec3 rock_tint(const std::vector<Layer>& layers) {
  glm::vec3 tint(1);
  for (const Layer& layer : layers) {
    if (is_rock(layer.look.texture))
      tint =
          builtin_colour(layer.look.texture) * to_linear(layer.look.tint) / to_linear(boulder_grey);
  }
  return tint;
}

Object facing(glm::dvec3 position, glm::vec2 front, double height) {
  return {position, glm::vec2(0), float(height), 360 * turns_of({front.y, front.x}), 0};
}

bool takes(const ModelSlot& slot, Hash seed) {
  return Random(mix(seed, "model")).below(slot.variants) == slot.variant;
}

}  // namespace

Model ModelSlot::load() const {
  return file.empty() ? shape_model(shape, variant) : import_model(file.path, Pivot::middle);
}

std::vector<ModelSlot> model_slots(const Recipe& recipe) {
  using Use = ModelSlot::Use;
  std::vector<ModelSlot> slots;
  for (int index = 0; const ScatterRule& rule : recipe.scatter) {
    const ObjectLook& look = rule.look;
    const std::vector<SourceFile> files = look.files();
    const glm::vec3 tint =
        to_linear(look.tint) * (files.empty() && look.shape == ObjectShape::boulder
                                    ? rock_tint(recipe.layers)
                                    : glm::vec3(1));
    for (int variant = 0; variant < look.variants(); ++variant) {
      slots.push_back({Use::scatter, index, variant, look.variants(), rule.name,
                       look.name_of(variant), files.empty() ? SourceFile() : files[variant],
                       look.shape, tint, look.solid});
    }
    ++index;
  }
  const auto add = [&](Use use, int index, const char* name, const std::vector<SourceFile>& files) {
    for (int variant = 0; const SourceFile& file : files)
      slots.push_back(
          {use, index, variant++, int(files.size()), name, utf8_of(file.path.stem()), file});
  };
  for (int kind = 0; kind < std::ssize(building_names); ++kind)
    add(Use::building, kind, building_names[kind], named_among(recipe.models.of_kind[kind]));
  add(Use::castle, 0, "castle", named_among(recipe.models.castle));
  std::vector<SourceFile> of_markers;
  for (const MarkerRule& marker : recipe.markers) {
    if (std::ranges::count(of_markers, marker.model.path, &SourceFile::path) == 0)
      of_markers.push_back(marker.model);
  }
  add(Use::marker, 0, "marker", named_among(of_markers));
  return slots;
}

std::vector<Object> share_of(const ModelSlot& slot, const std::vector<Object>& objects) {
  std::vector<Object> own;
  for (const Object& object : objects) {
    if (object.variant(slot.variants) == slot.variant) own.push_back(object);
  }
  return own;
}

std::vector<Object> sited_instances(const ModelSlot& slot, glm::vec2 reach, const Recipe& recipe,
                                    const Settlement& settlement,
                                    const std::vector<Marker>& markers,
                                    const SampledGround& ground) {
  using Use = ModelSlot::Use;
  constexpr double narrowest = 0.05;  // reach, in heights: a flat model must not grow without end
  const glm::dvec2 half = glm::max(glm::dvec2(reach), narrowest);
  const Box area = ground.lattice.box();
  std::vector<Object> instances;
  for (const Village& village : settlement.villages) {
    if (slot.use != Use::building || !area.contains(on_map(village.position))) continue;
    for (const Building& one : village.buildings) {
      if (int(one.kind) != slot.index || !takes(slot, one.seed)) continue;
      instances.push_back(facing(one.position, one.facing,
                                 std::min(one.half_size.x / half.y, one.half_size.y / half.x)));
    }
  }
  for (const Castle& castle : settlement.castles) {
    if (slot.use == Use::castle && area.contains(on_map(castle.position)) &&
        takes(slot, castle.seed))
      instances.push_back(facing(castle.position, castle.gate, castle.radius / glm::length(half)));
  }
  for (const Marker& marker : markers) {
    const MarkerRule& rule = recipe.rule_of(marker);
    if (slot.use != Use::marker || rule.model.path != slot.file.path || !area.owns(marker.place))
      continue;
    instances.push_back(facing(at_height(marker.place, double(ground.height_at(marker.place))),
                               rule.front(), rule.size));
  }
  return instances;
}

}  // namespace comarca
