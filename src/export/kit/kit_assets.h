// The textures and models of a recipe, which all its kits share.
#pragma once

#include "export/raster_pass.h"
#include "models/objects/slots.h"
#include "recipe/param_json.h"

namespace comarca {

struct KitAssets {
  /// One of `model_slots`.
  struct Slot {
    ModelSlot slot;
    glm::vec2 reach;  ///< of its model
    Json entry;
  };

  // Entries of kit.json, without their instances.
  Json layers = Json::array();
  Json species = Json::array();
  Json cover = Json::array();
  std::vector<Slot> objects;
  std::vector<std::string> finishes;  ///< the PNG of each, for glTF files; none for a bundle
};

/// Writes `textures/`, `plants.glb` and `objects.glb`.
KitAssets write_kit_assets(const ExportFolder& out);

}  // namespace comarca
