#include "library/shared_world.h"

#include <fmt/format.h>
#include <tbb/info.h>

#include "analysis/features.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "library/recipe_files.h"

namespace comarca {
namespace {

constexpr double block_share = 0.25;  // of a region's side
constexpr double widest_piece = 0.5;  // likewise

/// The block of an endless world that serves `area`, and the requests round it.
Box block_round(const Box& area, double region_side) {
  constexpr double margin = 176;  // metres, for what a survey reads round a chunk
  const double side = block_share * region_side;
  if (std::max(area.size().x, area.size().y) > side + 2 * margin) return area;
  const glm::dvec2 corner = glm::floor(area.centre() / side) * side;
  return Box{corner, corner + side}.grown(margin).joined(area);
}

/// Without what the cache holds too: a bounded map's stages, and the streams of an endless world.
std::size_t bytes_of(const Region& block) {
  if (!block.recipe.map.endless) return sizeof block;
  return memory_use(*block.terrain) - memory_use(block.terrain->streams) +
         memory_use(*block.settlement) + (block.woods ? memory_use(*block.woods) : 0);
}

}  // namespace

SharedWorld::SharedWorld(Recipe valid, int threads, std::size_t memory, const SharedWorld* earlier)
    : recipe(std::move(valid)),
      plan_(plan_memory(recipe, threads, memory)),
      is_limited_(plan_.threads < tbb::info::default_concurrency()),
      arena_(plan_.threads),
      cache_(earlier != nullptr ? earlier->cache_ : std::make_shared<TileCache>()) {
  cache_->set_budget(plan_.cache_bytes);
}

/// A solve may fill the world's arena for seconds. Other work then runs on its caller's thread
/// alone.
void SharedWorld::run(Call& call, const std::function<void()>& work) {
  if (!is_limited_) return work();
  call.is_any_solving() ? tbb::task_arena(1).execute(work) : arena_.execute(work);
}

Region SharedWorld::solve(Call& call, const Box& area, Effort effort) {
  // A solve uses about two threads well. The bound on memory allows for one at a time.
  const int most_turns = is_limited_ ? 1 : std::max(plan_.threads / 4, 1);
  Generator generator(cache_);
  Region region;
  bool is_quick = false;
  const auto work = [&] { region = generator.solve(recipe, area, effort, call.job); };
  call.take_turn(
      most_turns, [&] { return is_quick = generator.is_quick(recipe, area, effort, call.job); },
      [&] { is_quick || !is_limited_ ? run(call, work) : arena_.execute(work); });
  return_free_memory();  // solving and joining regions leave holes in the heap, which would add up
  return region;
}

Region SharedWorld::approximate(Call& call, const Box& area, double spacing) {
  constexpr double rim_cells = 12;  // beyond which the edge of a solve hardly shows
  if (!recipe.map.endless) return *block_for(call, area, Effort::full);
  Region region;
  run(call, [&] {
    region =
        Generator(cache_).approximate(recipe, area.grown(rim_cells * spacing), spacing, call.job);
  });
  return region;
}

std::shared_ptr<const Region> SharedWorld::find_block(const Box& area, Effort effort) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(blocks_, [&](const Block& block) {
    return block.effort >= effort && block.box.contains(area.low) && block.box.contains(area.high);
  });
  if (found == blocks_.end()) return nullptr;
  blocks_.splice(blocks_.begin(), blocks_, found);
  return found->region;
}

std::shared_ptr<const Region> SharedWorld::block_for(Call& call, const Box& area, Effort effort) {
  const Box wanted = recipe.map.endless ? area : recipe.map.box();
  if (std::shared_ptr<const Region> found = find_block(wanted, effort)) return found;
  const Box box = recipe.map.endless ? block_round(area, recipe.map.side()) : wanted;
  auto block = std::make_shared<const Region>(solve(call, box, effort));
  const std::scoped_lock lock(mutex_);
  blocks_.push_front({box, effort, block});
  for (block_bytes_ += bytes_of(*block); block_bytes_ > plan_.block_bytes && blocks_.size() > 1;
       blocks_.pop_back())
    block_bytes_ -= bytes_of(*blocks_.back().region);
  return block;
}

void SharedWorld::check_spacing(const Lattice& lattice) const {
  check_inside(recipe, lattice.box(), "the rectangle");
  if (recipe.map.endless && lattice.spacing > widest_piece * recipe.map.side())
    throw InputError(fmt::format("spacing must be at most {:.10g} m in this world",
                                 widest_piece * recipe.map.side()));
}

void SharedWorld::sample(Call& call, const Lattice& lattice, Effort effort,
                         const std::function<void(const Piece&)>& take, double reach) {
  constexpr double most_cells = 512;  // along a piece
  check_spacing(lattice);
  const bool is_joined = recipe.map.endless && effort != Effort::preview;
  const int step = int(
      is_joined ? std::clamp(widest_piece * recipe.map.side() / lattice.spacing, 1.0, most_cells)
                : most_cells);
  const glm::ivec2 size(lattice.cols, lattice.rows);
  const glm::ivec2 pieces = glm::max(size - 2, 0) / step + 1;
  call.pieces = pieces.x * pieces.y;
  for (int i = 0; i < pieces.x * pieces.y; ++i) {
    call.job.report("Solving", 0);
    call.job.advance(float(i) / float(pieces.x * pieces.y));
    const glm::ivec2 first = glm::ivec2(i % pieces.x, i / pieces.x) * step;
    const glm::ivec2 count = glm::min(size - first, step + 1);
    const Lattice part = lattice.part(first.x, first.y, count.x, count.y);
    const Box area = part.grown(1).box().grown(reach);
    const std::shared_ptr<const Region> region =
        effort == Effort::preview
            ? std::make_shared<const Region>(approximate(call, area, lattice.spacing))
            : block_for(call, area, effort);
    call.job.report("Sampling", 0);
    run(call, [&] { take({*region, sample_ground(*region, part, call.job), first, call.job}); });
  }
}

void SharedWorld::prefetch(Call& call, const Box& area) {
  const Lattice blocks = lattice_around(
      area, recipe.map.endless ? block_share * recipe.map.side() : 2 * recipe.map.side());
  const glm::ivec2 count = glm::max(glm::ivec2(blocks.cols, blocks.rows) - 1, 1);
  call.pieces = count.x * count.y;
  for (int i = 0; i < count.x * count.y; ++i) {
    call.job.report("Solving", 0);
    call.job.advance(float(i) / float(count.x * count.y));
    const glm::dvec2 corner = blocks.at(i % count.x, i / count.x);
    block_for(call, {corner, corner + blocks.spacing}, Effort::full);
  }
}

std::string SharedWorld::features(Call& call, const Box& area) {
  check_inside(recipe, area, "the rectangle");
  if (std::max(area.size().x, area.size().y) > widest_solve(recipe))
    throw InputError(fmt::format("features are listed for at most {:.10g} m a side at once",
                                 widest_solve(recipe)));
  // An endless world lists the roads of all the regions that a window is cut from, so a block would
  // list too many.
  const Region region =
      recipe.map.endless ? solve(call, area, Effort::bare) : *block_for(call, area, Effort::bare);
  std::string text;
  run(call, [&] { text = features_json(region, area); });
  return text;
}

void SharedWorld::make_kit_assets(Call& call, Bundle& bundle) {
  std::shared_ptr<const KitAssets> assets;
  run(call, [&] { make_bundle({recipe, call.job, bundle, assets}); });
  const std::scoped_lock lock(mutex_);
  assets_ = assets;
}

void SharedWorld::make_kit(Call& call, const Lattice& lattice, KitDetail detail, Bundle& bundle) {
  constexpr int most_samples = 2049;
  check_spacing(lattice);
  if (std::min(lattice.cols, lattice.rows) < 2 ||
      std::max(lattice.cols, lattice.rows) > most_samples)
    throw InputError(fmt::format("a kit has from 2 to {} columns and rows", most_samples));
  const Box area = lattice.grown(1).box();
  if (detail != KitDetail::horizon && std::max(area.size().x, area.size().y) > widest_solve(recipe))
    throw InputError(fmt::format("a kit that is not for the horizon is at most {:.10g} m a side",
                                 widest_solve(recipe)));
  const auto known_assets = [&] {
    const std::scoped_lock lock(mutex_);
    return assets_;
  };
  if (Bundle unused; !known_assets()) make_kit_assets(call, unused);
  std::shared_ptr<const KitAssets> assets = known_assets();
  Region region = detail == KitDetail::horizon
                      ? approximate(call, area, lattice.spacing)
                      : *block_for(call, area.grown(survey_reach(recipe)), Effort::full);
  run(call, [&] {
    make_bundle({recipe, call.job, bundle, assets, lattice, detail,
                 [&](const Box& /*area*/, Effort /*effort*/) { return region; }});
  });
}

}  // namespace comarca
