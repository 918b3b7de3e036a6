#include "world/methods.h"

#include "retired/grid_spacing.h"
#include "retired/incision.h"
#include "retired/noise_detail.h"
#include "retired/steady_state.h"
#include "terrain/erosion/fluvial.h"
#include "terrain/erosion/uneroded.h"
#include "terrain/hydrology/breaching.h"
#include "terrain/hydrology/drowning.h"
#include "terrain/landforms/alluvium.h"
#include "terrain/landforms/cirques.h"
#include "terrain/landforms/eruptions.h"
#include "terrain/landforms/escarpments.h"
#include "terrain/landforms/sand.h"
#include "terrain/landforms/scree.h"
#include "terrain/refine/refine.h"
#include "terrain/sketch/fitting.h"
#include "world/solve.h"

namespace comarca {
namespace {

/// What the stages of every method may read.
struct LandInputs {
  const Recipe& recipe;
  const Domain& domain;
  const Lazy<BaseLand>& base;
  const Lazy<Waterways>& planned;
  const Pipeline& pipeline;

  Seed seed = recipe.world_seed();
  float sea = recipe.effective_water().sea_height(recipe.map.relief);  ///< metres, or `no_water`
  bool is_sketched = !landform_strokes(recipe).empty();
  /// Metres that the land may reach. A sketch may use the whole relief, on a map of any size.
  float relief =
      is_sketched ? float(recipe.map.relief) : recipe.lowering()(float(recipe.map.relief));
};

/// A chain of stages from land to land. Each member adds one, if the recipe asks for it.
class Landforms {
 public:
  Landforms(const LandInputs& inputs, Lazy<ErodedHeights> eroded)
      : in_(inputs), recipe_(inputs.recipe), eroded_key_(eroded.key), land_(std::move(eroded)) {}

  Lazy<ErodedHeights> land() const { return land_; }

  Landforms& scree() { return add("scree", find_scree); }

  Landforms& breached_dams() {
    add("drainage", breach_dams, recipe_.import.water, recipe_.map.box(), in_.relief, in_.sea);
    eroded_key_ = land_.key;
    return *this;
  }

  Landforms& glaciers() {
    if (recipe_.glaciers.strength <= 0) return *this;
    if (recipe_.glaciers.cirques > 0)
      add("cirques", dig_cirques, recipe_.glaciers, in_.seed, in_.relief);
    return add("glaciers", carve_troughs, recipe_.glaciers, in_.seed, in_.relief, in_.sea,
               in_.domain, in_.planned);
  }

  Landforms& mesas() {
    if (recipe_.mesas.height <= 0) return *this;
    return add("mesas", raise_mesas, recipe_.mesas, in_.seed, in_.relief);
  }

  Landforms& volcanoes() {
    const VolcanoField volcanoes = volcanoes_of(recipe_);
    if (recipe_.volcanoes.count == 0 && volcanoes.sketched.empty()) return *this;
    return add("volcanoes", erupt, volcanoes, in_.sea, in_.base, in_.planned);
  }

  Landforms& alluvium() {
    // Fjords are too deep and too young to have silted up.
    const AlluviumRules rules{recipe_.erosion.sediment, recipe_.erosion.valley_size,
                              recipe_.erosion.rock_size, in_.sea, recipe_.glaciers.strength == 0};
    return add("alluvium", lay_alluvium, rules, in_.seed, in_.base, in_.planned);
  }

  Landforms& escarpments() {
    if (recipe_.erosion.strata <= 0) return *this;
    return add("escarpments", raise_escarpments, recipe_.erosion.strata,
               Geology{in_.seed, recipe_.erosion.rock_size}, float(recipe_.map.relief), in_.sea);
  }

  Landforms& sand() {
    if (recipe_.dunes.cover <= 0) return *this;
    return add("sand", drift_sand, recipe_.dunes.cover, recipe_.dunes.spacing, in_.relief, in_.sea);
  }

  /// `brink_cells` is the blur of the cliffs' edges.
  Landforms& shores(double brink_cells = 0) {
    if (recipe_.shore.cliffs + recipe_.shore.beaches <= 0 || in_.sea <= no_water) return *this;
    return add("shores", work_shores, recipe_.shore, brink_cells, in_.seed, in_.sea, in_.domain);
  }

  Landforms& causeways() {
    const Strokes roads = with_copies(sketched_roads(recipe_), recipe_.map);
    if (roads.empty() || in_.sea <= no_water) return *this;
    return add("causeways", raise_causeways, roads, in_.sea);
  }

  Landforms& fitted_to_sketch() {
    if (!in_.is_sketched) return *this;
    return add("sketch", fit_to_sketch, in_.base, in_.relief, in_.sea, in_.planned);
  }

  /// A wrapped map without rivers has trunks only to guide erosion, and sand may bury their beds.
  Landforms& restored_waterways() {
    if (recipe_.map.wraps() && recipe_.water.rivers == 0 && !in_.is_sketched) return *this;
    return add("waterways", restore_waterways, in_.sea, in_.domain, in_.planned);
  }

  /// For methods whose erosion leaves the planned rivers open, until a later stage buries them.
  Landforms& restored_waterways_if_buried() {
    return land_.key == eroded_key_ ? *this : restored_waterways();
  }

  Landforms& drowned_valleys(const Lazy<Network>& network, const LakeRules& lakes) {
    return add("lakes", carve_lake_basins, lakes, recipe_.erosion.basins, in_.relief, in_.sea,
               in_.domain, in_.planned, network);
  }

  Landforms& sketched_lakes() {
    if (!in_.is_sketched) return *this;
    return add("sketched lakes", sink_sketched_lakes, in_.base, in_.sea, in_.domain);
  }

 private:
  template <class Process, class... Inputs>
  Landforms& add(const std::string& name, Process process, const Inputs&... inputs) {
    land_ = in_.pipeline.stage("landforms/" + name, process, inputs..., land_);
    return *this;
  }

  const LandInputs& in_;
  const Recipe& recipe_;
  Hash eroded_key_;  ///< of the land as running water left it
  Lazy<ErodedHeights> land_;
};

Lazy<ErodedHeights> uneroded(const LandInputs& in, const ErosionParams& params) {
  return in.pipeline.stage("erosion/none", leave_uneroded, params, in.seed, in.relief, in.sea,
                           in.domain, in.base, in.planned);
}

// clang-format off

/// Channels that begin at a threshold, in rock that differs, and the floors that they lay down.
Lazy<ErodedHeights> fluvial_method(const LandInputs& in) {
  const ErosionParams& erosion = in.recipe.erosion;
  const auto steepening = float(erosion.steepening(in.recipe.map.relief, in.recipe.noise.scale));
  const Lazy network = in.pipeline.stage("erosion/network", grow_fluvial_network, in.seed, in.relief,
                                         in.sea > no_water, in.domain, in.base, in.planned);
  const Lazy eroded = in.pipeline.stage("erosion", erode_fluvially, erosion, steepening, in.seed,
                                        in.relief, in.domain, in.base, in.planned, network);
  const LakeRules lakes{.least_basin = 0.13, .lowest_model = -1, .lowest_base = 0.21F, .widest_arm = 0.007};
  return Landforms(in, eroded)
      .glaciers().mesas().volcanoes().alluvium().escarpments().sand().shores(0.75)
      .causeways().fitted_to_sketch()
      .restored_waterways().drowned_valleys(network, lakes).sketched_lakes()
      .scree()
      .land();
}

/// Version 2's: uplift in balance with stream power.
Lazy<ErodedHeights> steady_state_method(const LandInputs& in) {
  const ErosionParams& erosion = in.recipe.erosion;
  const auto steepening = float(erosion.steepening(in.recipe.map.relief, in.recipe.noise.scale));
  const Lazy network = in.pipeline.stage("erosion/steady network", grow_steady_network, in.seed, in.relief,
                                         in.sea > no_water, in.domain, in.base, in.planned);
  const Lazy eroded = in.pipeline.stage("erosion/steady state", balance_erosion, erosion, steepening, in.seed,
                                        in.relief, in.domain, in.base, in.planned, network);
  const LakeRules lakes{.least_basin = 0.16, .lowest_model = 0.145F, .lowest_base = -1, .widest_arm = 0.02};
  return Landforms(in, eroded)
      .glaciers().mesas().volcanoes().sand().shores()
      .causeways().fitted_to_sketch()
      .restored_waterways().drowned_valleys(network, lakes).sketched_lakes()
      .scree()
      .land();
}

/// Version 1's: stream power, simulated in time.
Lazy<ErodedHeights> incision_method(const LandInputs& in) {
  const Lazy eroded = in.pipeline.stage("erosion/incision", incise, in.recipe.erosion, in.seed,
                                        in.relief, in.sea, in.domain, in.base, in.planned);
  return Landforms(in, eroded)
      .glaciers().mesas().volcanoes().sand().shores()
      .causeways().fitted_to_sketch()
      .restored_waterways_if_buried().sketched_lakes()
      .land();
}

/// No running water: the heights come straight from the noise.
Lazy<ErodedHeights> uneroded_method(const LandInputs& in) {
  return Landforms(in, uneroded(in, in.recipe.erosion))
      .glaciers().mesas().volcanoes().sand().shores()
      .causeways().fitted_to_sketch()
      .restored_waterways_if_buried().sketched_lakes()
      .land();
}

/// Imported elevation data, which nature has eroded already.
Lazy<ErodedHeights> real_land_method(const LandInputs& in) {
  return Landforms(in, uneroded(in, {.enabled = false}))
      .scree().breached_dams()
      .volcanoes().sand()
      .causeways().fitted_to_sketch()
      .restored_waterways_if_buried().sketched_lakes()
      .land();
}

// clang-format on

struct LandMethod {
  bool (*is_chosen)(const Recipe& recipe);
  Lazy<ErodedHeights> (*connect)(const LandInputs& inputs);
};

/// A recipe gets the first that it chooses.
constexpr std::array land_methods{
    LandMethod{[](const Recipe& r) { return !r.erosion.enabled; }, uneroded_method},
    LandMethod{[](const Recipe& r) { return r.import.is_real_land(); }, real_land_method},
    LandMethod{[](const Recipe& r) { return r.erosion.method == ErosionMethod::incision; },
               incision_method},
    LandMethod{[](const Recipe& r) { return r.erosion.method == ErosionMethod::steady_state; },
               steady_state_method},
    LandMethod{[](const Recipe& r) { return r.erosion.method == ErosionMethod::fluvial; },
               fluvial_method},
};

}  // namespace

Lazy<ErodedHeights> carve_land(const Recipe& recipe, const Domain& domain,
                               const Lazy<BaseLand>& base, const Lazy<Waterways>& planned,
                               const Pipeline& pipeline) {
  const LandMethod method = *std::ranges::find_if(
      land_methods, [&](const LandMethod& one) { return one.is_chosen(recipe); });
  return method.connect({recipe, domain, base, planned, pipeline});
}

Refine refinement(RefinementMethod method) {
  return method == RefinementMethod::noise ? refine_with_noise : refine_with_streams;
}

TreeDistribution tree_distribution(Spacing spacing) {
  return spacing == Spacing::grid ? plant_on_grid : plant_in_sequence;
}

}  // namespace comarca
