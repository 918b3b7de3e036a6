// A seed and parameters: all that there is to know about a landscape.
#pragma once

#include "populate/layers/layers.h"
#include "populate/rock/rock_params.h"
#include "populate/scatter/markers.h"
#include "populate/scatter/rules.h"
#include "populate/settlement/farmland/farmland.h"
#include "populate/settlement/names.h"
#include "populate/settlement/villages/villages.h"
#include "populate/vegetation/cover.h"
#include "populate/vegetation/woods.h"
#include "recipe/board.h"
#include "recipe/bookmarks.h"
#include "terrain/base/base_land.h"
#include "terrain/base/import_params.h"
#include "terrain/base/map.h"
#include "terrain/landforms/dunes.h"
#include "terrain/landforms/glaciers.h"
#include "terrain/landforms/mesas.h"
#include "terrain/landforms/shores.h"
#include "terrain/refine/detail.h"
#include "terrain/water/water.h"

namespace comarca {

/// A picture that the viewer lays over the map, to trace a sketch from.
struct Reference {
  SourceFile file;
  double opacity = 0.5;
};

struct Recipe {
  int version = 1;  ///< says which defaults a saved recipe takes. No stage may read it
  std::int64_t seed = 1;
  Identity identity = Identity::listed;
  MapParams map;
  NoiseParams noise;
  ShapeParams shape;
  ImportParams import;
  ErosionParams erosion;
  DetailParams detail;
  VolcanoParams volcanoes;
  GlacierParams glaciers;
  MesaParams mesas;
  DuneParams dunes;
  ClimateParams climate;
  WaterParams water;
  ShoreParams shore;
  RockParams rock;
  CaveParams caves;
  ArchParams arches;
  std::vector<Layer> layers;
  ForestParams forest;
  TreeParams trees;
  CoverParams cover;
  std::vector<ScatterRule> scatter;
  std::vector<MarkerRule> markers;
  BuildingModels models;
  CastleParams castles;
  RoadParams roads;
  VillageParams villages;
  FarmlandParams fields;
  NameParams names;
  CellParams cells;
  StartParams starts;
  std::vector<std::int64_t> starred;
  Strokes sketch;
  Strokes revisions;
  Strokes edits;
  Reference reference;
  std::vector<Bookmark> bookmarks;

  Strokes& strokes(StrokeRole role) {
    return role == StrokeRole::sketch ? sketch : role == StrokeRole::revision ? revisions : edits;
  }

  /// The seed of all that is drawn by position.
  Seed world_seed() const { return {Hash(seed), map.period()}; }

  /// The edits that `wanted` accepts and that are not hidden, with their copies beyond the edges of
  /// a wrapped map.
  Strokes shown_edits(bool (*wanted)(StrokeKind) = nullptr) const {
    return edits.shown(wanted).repeated(map.period(), map.with_margin());
  }

  /// The rule of a `Marker`: one of `markers`, or that of the starts.
  const MarkerRule& rule_of(const Marker& marker) const;

  /// A share of the relief. Land without edges always has some sea, for its rivers to end in.
  double sea_level() const {
    const bool has_rivers = erosion.enabled || water.rivers > 0;
    return map.endless || (map.wrap == Wrap::both && has_rivers) ? std::max(water.sea_level, 0.02)
                                                                 : water.sea_level;
  }

  /// The map's size as a share of `shape.full_size`, and at most 1.
  double size_share() const {
    return map.endless || import.heights || map.side() >= shape.full_size
               ? 1
               : map.side() / shape.full_size;
  }

  /// What `shape.full_size` does to the heights. A relief that suits the map's size is kept.
  Lowering lowering() const {
    constexpr double easy_relief = 0.14;  // of the map's size
    const double share = std::max(size_share(), easy_relief * map.side() / map.relief);
    return share < 1 ? Lowering{float(share), float(sea_level() * map.relief)} : Lowering();
  }

  /// The water's parameters, with that sea level.
  WaterParams effective_water() const {
    WaterParams effective = water;
    effective.sea_level = sea_level();
    return effective;
  }
};

/// The greatest reach of a revision, in metres.
inline double longest_reach(const MapParams& map) { return std::max(map.side(), default_reach); }

Params describe(Recipe& recipe);

/// Throws an InputError that names the first value that is out of its limits or clashes.
void validate(Recipe recipe);

/// Equal for recipes with the same values, whose files have the same contents.
Hash recipe_key(const Recipe& recipe);

/// A recipe that no longer changes, for any number of owners and threads.
using SharedRecipe = Keyed<Recipe>;

SharedRecipe share(Recipe recipe);

/// Removes the edits whose layer, species or scatter rule no longer exists, and returns how many.
int remove_orphaned_strokes(Recipe& recipe);

/// Makes the edits follow the layers, species and scatter rules that have been renamed since
/// `before`.
void follow_renames(const Recipe& before, Recipe& recipe);

}  // namespace comarca
