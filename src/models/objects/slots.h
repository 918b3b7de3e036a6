// The models that a recipe places besides its trees, and where the instances of each stand.
#pragma once

#include "models/model.h"
#include "populate/scatter/markers.h"
#include "populate/scatter/objects.h"
#include "recipe/recipe.h"

namespace comarca {

/// One use of one model.
struct ModelSlot {
  enum class Use : std::uint8_t { scatter, building, castle, marker };

  Use use;
  int index;    ///< of the scatter rule, or the `Building::Kind`
  int variant;  ///< which of the owner's models it is
  int variants;
  std::string name;   ///< the rule's, the kind of building, or "marker"
  std::string model;  ///< the file's name without its extension, or the shape's
  SourceFile file;    ///< empty for a built-in shape
  ObjectShape shape = ObjectShape::boulder;
  glm::vec3 tint{1};  ///< linear
  bool is_solid = true;

  /// Equal for slots whose `load` gives the same.
  Hash model_key() const { return file.empty() ? mix(0, Hash(shape), variant) : file.digest; }
  /// 1 m high, and not tinted.
  Model load() const;
};

/// The scatter rules' slots in their order, then the buildings', and then the markers'.
std::vector<ModelSlot> model_slots(const Recipe& recipe);

/// Those of a rule's `objects` that have the slot's model.
std::vector<Object> share_of(const ModelSlot& slot, const std::vector<Object>& objects);

/// The instances on `ground` of a slot that is not for scatter. A building is as large as fits its
/// footprint, with the model's `reach`. It is on the ground where its village's middle is.
std::vector<Object> sited_instances(const ModelSlot& slot, glm::vec2 reach, const Recipe& recipe,
                                    const Settlement& settlement,
                                    const std::vector<Marker>& markers,
                                    const SampledGround& ground);

}  // namespace comarca
