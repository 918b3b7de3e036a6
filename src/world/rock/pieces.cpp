#include "world/rock/pieces.h"

#include <map>

#include "world/sample/patch.h"

namespace comarca {
namespace {

using Square = std::pair<std::int64_t, std::int64_t>;

/// Metres along the squares that stacks are grouped into.
double square_side(const Bedding& bedding) { return bedding.scale > 1.3F ? 256 : 128; }

template <class Item, class PlaceOf>
std::map<Square, std::vector<Item>> by_square(const std::vector<Item>& items, double side,
                                              PlaceOf place_of) {
  std::map<Square, std::vector<Item>> squares;
  for (const Item& item : items) {
    const glm::dvec2 index = glm::floor(place_of(item) / side);
    squares[{std::int64_t(index.x), std::int64_t(index.y)}].push_back(item);
  }
  return squares;
}

Box box_of(Square square, double side) {
  const glm::dvec2 index(double(square.first), double(square.second));
  return {index * side, (index + 1.0) * side};
}

/// Finds the layers that rock wears on some ground: the rock that shows there, and what would lie
/// there if it were level.
class RockDresser {
 public:
  RockDresser(const Region& region, SampledGround ground)
      : layers_(region.recipe.layers),
        lattice_(ground.lattice),
        shown_(sample_weights(region, ground)) {
    std::ranges::fill(ground.gradient, glm::vec2(0));
    level_ = sample_weights(region, ground);
  }

  RockLayers at(glm::dvec2 place) const {
    const glm::ivec2 cell = lattice_.nearest(place);
    RockLayers chosen;
    std::pair<bool, int> best(false, 0);
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      const std::pair<bool, int> rank(is_rock(layers_[i].look.texture), shown_(cell.x, cell.y)[i]);
      if (rank >= best) std::tie(best, chosen.face) = std::pair(rank, std::uint8_t(i));
    }
    const Weights& level = level_(cell.x, cell.y);
    chosen.top = std::uint8_t(std::ranges::max_element(level) - level.begin());
    return chosen;
  }

 private:
  const std::vector<Layer>& layers_;
  Lattice lattice_;
  Grid<Weights> shown_;
  Grid<Weights> level_;
};

/// One piece to make, unless it has been made.
struct PiecePlan {
  Hash key;
  std::function<RockPiece()> make;
};

RockPiece with_bounds(RockPiece piece) {
  piece.low = glm::vec3(std::numeric_limits<float>::max());
  piece.high = -piece.low;
  for (const RockMesh& mesh : piece.levels) {
    for (const RockVertex& vertex : mesh.vertices) {
      piece.low = glm::min(piece.low, vertex.position);
      piece.high = glm::max(piece.high, vertex.position);
    }
  }
  return piece;
}

void plan_crags(const Bedding& bedding, const Crags& crags, const PieceRequest& request,
                std::vector<PiecePlan>& plans) {
  const double side = square_side(bedding);
  for (const auto& square : by_square(crags.stacks, side, std::mem_fn(&RockStack::place))) {
    const Box box = box_of(square.first, side);
    const int finest = request.finest(box);
    plans.push_back({key_of(square.second, bedding, finest), [=, stacks = square.second] {
                       RockPiece piece{RockPiece::Kind::cliff, box.low};
                       for (int lod = finest; lod < rock_lods; ++lod) {
                         for (const RockStack& stack : stacks)
                           piece.levels[lod].append(stack_mesh(stack, bedding, lod, box.low));
                       }
                       return piece;
                     }});
  }
  for (const auto& square :
       by_square(crags.waterfalls, side, [](const Waterfall& fall) { return fall.ledge.place; })) {
    plans.push_back(
        {key_of(square.second), [origin = box_of(square.first, side).low, falls = square.second] {
           RockPiece piece{RockPiece::Kind::waterfall, origin};
           for (const Waterfall& fall : falls) piece.levels[0].append(waterfall_mesh(fall, origin));
           return piece;
         }});
  }
}

/// The carving of a cave, tunnel or arch, which takes its layers and its beds from `anchor`.
Carving carving_at(const Region& region, glm::dvec2 anchor, Job& job) {
  constexpr double spacing = 4;  // metres
  const Lattice lattice = lattice_around({anchor, anchor}, spacing).grown(1);
  Bedding bedding = bedding_of(region.recipe);
  bedding.scale = float(region.recipe.rock.size);
  return {bedding, Field{lattice, geology_of(region).bed_lift(lattice)}.at(anchor),
          RockDresser(region, sample_ground(region, lattice, job)).at(anchor), glm::floor(anchor),
          [source = region.ground_source](const Lattice& samples) {
            return sample_heights(source, samples);
          }};
}

/// A key of a carving, with enough of its ground to show a change.
Hash key_of_carving(const Carving& carving, const Box& box) {
  constexpr double spacing = 8;  // metres
  return key_of(carving.bedding, carving.lift, carving.layers.face, carving.layers.top,
                carving.ground(lattice_around(box, spacing)));
}

void plan_sites(const Region& region, const PieceRequest& request, Job& job,
                std::vector<PiecePlan>& plans) {
  using enum RockPiece::Kind;
  for (const Passage& passage : region.rock_sites->passages) {
    if (!request.wants(passage.box())) continue;
    const Carving carving = carving_at(region, on_map(passage.mouth().floor), job);
    const Hash key = key_of(passage, key_of_carving(carving, passage.box()));
    plans.push_back({key, [&passage, carving] {
                       return RockPiece{passage.is_tunnel ? tunnel : cave, carving.origin,
                                        passage_meshes(passage, carving)};
                     }});
    if (!request.heightmap) continue;
    plans.push_back(
        {key_of(key, request.heightmap), [&passage, carving, lattice = *request.heightmap] {
           return RockPiece{lining, carving.origin, {passage_lining(passage, carving, lattice)}};
         }});
  }
  for (const Arch& span : region.rock_sites->arches) {
    if (!request.wants(span.box())) continue;
    const Carving carving = carving_at(region, span.line.front(), job);
    plans.push_back({key_of(span, key_of_carving(carving, span.box())), [&span, carving] {
                       return RockPiece{arch, carving.origin, arch_meshes(span, carving)};
                     }});
  }
}

}  // namespace

void Crags::add(const Region& region, const SiteSurvey& survey, const RockLayout& layout,
                const Box& area) {
  constexpr double side = 128;  // metres: the layers are weighed only in the squares that have rock
  std::vector<RockStack> own;
  std::ranges::copy_if(layout.stacks, std::back_inserter(own),
                       [&](const RockStack& stack) { return area.owns(stack.place); });
  std::vector<std::vector<RockStack>> squares;
  for (auto& square : by_square(own, side, std::mem_fn(&RockStack::place)))
    squares.push_back(std::move(square.second));
  parallel_for(int(squares.size()), [&](int i) {
    Box box{squares[i][0].place, squares[i][0].place};
    for (const RockStack& stack : squares[i]) box = box.joined({stack.place, stack.place});
    const auto [first, end] =
        survey.ground.lattice.span_of(box.grown(survey.ground.lattice.spacing));
    const RockDresser dresser(region, survey.ground.part(first, end - first));
    for (RockStack& stack : squares[i]) stack.layers = dresser.at(stack.place);
  });
  for (const std::vector<RockStack>& square : squares)
    stacks.insert(stacks.end(), square.begin(), square.end());
  std::ranges::copy_if(layout.waterfalls, std::back_inserter(waterfalls),
                       [&](const Waterfall& fall) { return area.owns(fall.ledge.place); });
}

RockPieces mesh_rock(const Region& region, const Crags& crags, const PieceRequest& request,
                     Job& job) {
  std::vector<PiecePlan> plans;
  plan_sites(region, request, job, plans);
  // Bands of any height give the stacks in one order.
  Crags sorted = crags;
  std::ranges::sort(sorted.stacks, {}, &RockStack::seed);
  std::ranges::sort(sorted.waterfalls, {}, [](const Waterfall& fall) { return fall.ledge.seed; });
  plan_crags(bedding_of(region.recipe), sorted, request, plans);

  std::map<Hash, Keyed<RockPiece>> earlier;
  for (const Keyed<RockPiece>& piece : request.earlier) earlier[piece.key] = piece;
  RockPieces pieces(plans.size());
  parallel_for(int(plans.size()), [&](int i) {
    job.check();
    const auto same = earlier.find(plans[i].key);
    pieces[i] =
        same != earlier.end() ? same->second : keyed(with_bounds(plans[i].make()), plans[i].key);
  });
  std::erase_if(pieces, [](const RockPiece& piece) { return piece.low.x > piece.high.x; });
  return pieces;
}

}  // namespace comarca
