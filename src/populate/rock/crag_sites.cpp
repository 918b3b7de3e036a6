// Each cell of a grid holds one trial point. If the contour of a hard bed crosses the cell on steep
// ground, the point slides onto it and a stack stands there. So the stacks line up in tiers, along
// the beds that shape the ledges of the heightmap.
#include "populate/rock/crag_sites.h"

#include "terrain/geology/beds.h"

namespace comarca {
namespace {

using Form = RockStack::Form;

class CragSiter {
 public:
  CragSiter(const RockParams& params, const Bedding& bedding, const Geology& geology,
            const SiteSurvey& survey, const Box& limits)
      : params_(params),
        bedding_(bedding),
        scale_(bedding.scale),
        survey_(survey),
        limits_(limits),
        column_(ledge_column(geology.seed, ledge_thicknesses.front())),
        members_(std::max(round_to_int(bedding.scale), 1)),
        least_grade_(grade_of(params.slope)),
        height_{survey.ground.lattice, survey.ground.height},
        lift_{lattice_around(height_.lattice.box(), lift_spacing).grown(1), {}} {
    lift_.values = geology.bed_lift(lift_.lattice);
  }

  double cell_side() const { return cell_metres * scale_; }

  void try_cell(std::int64_t col, std::int64_t row, std::vector<RockStack>& stacks) const {
    Random random(mix(bedding_.seed, col, row));
    const glm::dvec2 jitter{random.between(0.1, 0.9), random.between(0.1, 0.9)};
    const glm::dvec2 place = (glm::dvec2(double(col), double(row)) + jitter) * cell_side();
    if (!limits_.contains(place)) return;
    const glm::vec2 gradient = gradient_near(place);
    const float grade = glm::length(gradient);
    const Hash seed = random.next();
    if (grade > gentlest_share * least_grade_) try_cliffs(place, gradient, seed, stacks);
    if (random.chance(0.4F * float(params_.tors))) try_tor(place, seed, stacks);
    if (random.chance(1.6F * float(params_.blocks))) try_block(place, gradient, seed, stacks);
  }

 private:
  static constexpr double cell_metres = 14;
  static constexpr double lift_spacing = 32;      // metres
  static constexpr float gentlest_share = 0.72F;  // of the least grade, where a strong bed may show

  /// The gradient over about a stack's width.
  glm::vec2 gradient_near(glm::dvec2 place) const { return slope_of(height_, place, 5 * scale_); }

  static glm::vec2 slope_of(const Field& field, glm::dvec2 place, double reach) {
    const auto rise = [&](glm::dvec2 step) {
      return field.at(place + step) - field.at(place - step);
    };
    return glm::vec2(rise({reach, 0}), rise({0, reach})) / float(2 * reach);
  }

  /// The hard bed that makes a tier of cliffs: the strongest of a group of members. Larger crags
  /// have larger groups.
  struct Tier {
    float top;  ///< its level
    float strength;
  };

  Tier tier(int index) const {
    int best = index * members_;
    for (int member = best + 1; member < (index + 1) * members_; ++member) {
      if (hard_bed(column_, member).strength > hard_bed(column_, best).strength) best = member;
    }
    const HardBed bed = hard_bed(column_, best);
    return {column_.thickness * (float(best) + bed.top()), std::sqrt(bed.strength)};
  }

  int tier_at(float level) const {
    return floor_to_int(level / (column_.thickness * float(members_)));
  }

  /// How fully a tier stands out at a place, from 0 to 1. It comes and goes along the slope, so
  /// that its cliffs taper into the ground.
  float prominence(glm::dvec2 place, float grade, int index) const {
    constexpr double tier_length = 85;  // metres
    constexpr double massif_size = 260;
    const float own =
        solid_noise(bedding_.seed + 1, at_height(place / (tier_length * scale_), double(index)));
    const float shared = solid_noise(bedding_.seed + 2, at_height(place / massif_size, 0.0));
    const float steep = smoothstep(gentlest_share * least_grade_, 1.4F * least_grade_, grade);
    return saturate(1.3F * steep + 0.9F * tier(index).strength + 0.6F * own + 0.3F * shared +
                    1.4F * float(params_.crags) - 1.75F) *
           std::min(5 * steep, 1.0F);
  }

  void try_cliffs(glm::dvec2 place, glm::vec2 gradient, Hash seed,
                  std::vector<RockStack>& stacks) const {
    constexpr float least_prominence = 0.2F;
    const float grade = glm::length(gradient);
    const float level = height_.at(place) - lift_.at(place);
    const float span = 0.6F * float(cell_side()) * grade;
    for (int index = tier_at(level - span) - 1; index <= tier_at(level + span) + 1; ++index) {
      const float top = tier(index).top;
      if (std::abs(top - 0.35F * column_.thickness * scale_ - level) > span) continue;
      const float strength = prominence(place, grade, index);
      if (strength < least_prominence) continue;
      if (const auto stack =
              cliff_at(place, gradient / grade, top, strength, mix(seed, Hash(index))))
        add(*stack, stacks);
    }
  }

  /// A cliff whose top is at the level `top`, somewhere up or down the slope from `place`.
  std::optional<RockStack> cliff_at(glm::dvec2 place, glm::vec2 uphill, float top, float strength,
                                    Hash seed) const {
    constexpr float pinnacle_share = 0.05F;
    constexpr float deepest_ledge = 16;  // metres
    Random random(seed);
    const float grade = std::max(glm::length(gradient_near(place)), least_grade_);
    top += bedding_.style().top_spread * scale_ *
           (random.range(-0.5F, 0.5F) + random.range(-0.5F, 0.5F));
    const float tall = scale_ * blend(3.0F, 19.0F, strength) * random.range(0.8F, 1.2F) *
                       std::min(std::sqrt(grade), 1.3F);
    const float ledge = std::clamp(tall / grade, 3 * scale_, deepest_ledge * scale_);
    // Slides to where the ground is halfway up the face.
    const float lift = lift_.at(place);
    double slid = 0;
    for (int step = 0; step < 3; ++step) {
      slid += (top + lift - ledge * grade / 2 - height_.at(place + glm::dvec2(uphill) * slid)) /
              grade * 0.8;
      slid = std::clamp(slid, -cell_side(), cell_side());
    }
    place += glm::dvec2(uphill) * slid;
    const glm::vec2 gradient = gradient_near(place);
    if (glm::length(gradient) < gentlest_share * least_grade_) return {};

    const glm::vec2 out = along_joints(-glm::normalize(gradient), random);
    RockStack stack{Form::cliff,
                    seed,
                    place,
                    out,
                    scale_ * random.range(7, 11.5F) * blend(0.8F, 1.1F, strength),
                    ledge / 2 + scale_ * random.range(0, 1.5F),
                    ledge / 2 + 3.5F * scale_,
                    top + lift};
    if (random.chance(pinnacle_share * 2 * float(params_.tors)) && strength > 0.5F) {
      stack.form = Form::tower;
      stack.half_width = scale_ * random.range(2.8F, 4.2F);
      stack.front = stack.back = stack.half_width * random.range(0.8F, 1.1F);
      stack.top += scale_ * random.range(2, 9);
    } else {
      // At the rim of a plateau, the cliff ends with the ground behind it.
      const float behind = height_.at(place - glm::dvec2(out * stack.back));
      stack.top = std::min(stack.top, std::max(behind, height_.at(place)) + 0.5F);
    }
    return stack;
  }

  /// Turns a face partly toward the nearer of the two sets of joints, so that a cliff zigzags.
  glm::vec2 along_joints(glm::vec2 downhill, Random& random) const {
    const float turns = turns_of(downhill);
    const float strike = unit(bedding_.seed);
    const float joint = strike + float(round_to_int(4 * (turns - strike))) / 4;
    return glm::normalize(
        glm::vec2(direction(blend(turns, joint, 0.45F) + random.range(-0.025F, 0.025F))));
  }

  /// Tors stand in groups on high ground that falls away on most sides.
  void try_tor(glm::dvec2 place, Hash seed, std::vector<RockStack>& stacks) const {
    constexpr double group_size = 90;  // metres
    constexpr float least_convexity = 0.11F;
    constexpr float lowest_share = 0.3F;  // of the relief
    const float here = height_.at(place);
    const float group = solid_noise(bedding_.seed + 3, at_height(place / group_size, 0.0));
    if (group < 0.2F || here < lowest_share * survey_.relief ||
        glm::length(gradient_near(place)) > 0.7F)
      return;
    const double reach = 14 * scale_;
    float around = 0;
    for (int i = 0; i < 6; ++i) around += height_.at(place + direction(i / 6.0) * reach) / 6;
    if (here - around < least_convexity * reach * (1.6F - group)) return;
    Random random(mix(seed, "tor"));
    const glm::vec2 out = along_joints(direction(random.between(0, 1)), random);
    const float radius = scale_ * random.range(3, 5.5F);
    add({Form::tower, random.next(), place, out, radius * 1.25F, radius, radius,
         here + radius * random.range(0.7F, 2.4F)},
        stacks);
  }

  void try_block(glm::dvec2 place, glm::vec2 gradient, Hash seed,
                 std::vector<RockStack>& stacks) const {
    const float grade = glm::length(gradient);
    if (grade < 0.05F || grade > 0.95F * least_grade_) return;
    const glm::dvec2 above = place + glm::dvec2(gradient / grade) * (14.0 * scale_);
    const float cliff_grade = glm::length(gradient_near(above));
    if (cliff_grade < least_grade_) return;
    Random random(mix(seed, "block"));
    if (!random.chance(
            0.3F + prominence(above, cliff_grade, tier_at(height_.at(above) - lift_.at(above)))))
      return;
    const float radius = scale_ * blend(1.0F, 3.0F, square(random.range(0, 1)));
    const glm::vec2 out = glm::normalize(glm::vec2(direction(random.between(0, 1))));
    RockStack block{Form::fallen_block, random.next(), place,  out,
                    radius * 1.3F,      radius,        radius, height_.at(place) + radius * 1.3F};
    block.dip = 0.5F * gradient + glm::vec2{random.range(-0.4F, 0.4F), random.range(-0.4F, 0.4F)};
    add(block, stacks);
  }

  /// The slip face of a dune is as steep as a hillside with crags, but has no rock.
  bool is_under_dunes(glm::dvec2 place) const {
    constexpr float least_dune = 0.1F;  // of their full height
    const Fields& fields = *survey_.ground.solved_fields;
    return fields.has(FieldId::dune_height) &&
           bilinear(fields.at(FieldId::dune_height), fields.lattice.cell_of(place)) > least_dune;
  }

  void add(RockStack stack, std::vector<RockStack>& stacks) const {
    constexpr float least_showing = 1.2F;  // metres
    if (is_under_dunes(stack.place)) return;
    stack.lift = lift_.at(stack.place);
    if (stack.form != Form::fallen_block) stack.dip = slope_of(lift_, stack.place, 4);
    stack.stand_on(height_);
    const Path outline = stack.outline();
    const Box bounds = bounds_of(outline);
    const double radius = std::max(stack.half_width, stack.front);
    const auto is_drowned = [&](glm::dvec2 point) {
      return height_.at(point) +
                 bilinear(survey_.ground.water_depth, height_.lattice.cell_of(point)) >
             stack.top;
    };
    if (stack.top > std::ranges::min(stack.ground) + least_showing &&
        limits_.contains(bounds.low) && limits_.contains(bounds.high) && !is_drowned(outline[2]) &&
        !survey_.channels.any_within(stack.place, radius + 1) && is_clear_of_works(stack, survey_))
      stacks.push_back(stack);
  }

  const RockParams& params_;
  const Bedding& bedding_;
  float scale_;
  const SiteSurvey& survey_;
  Box limits_;
  Column column_;
  int members_;  ///< in a tier
  float least_grade_;
  Field height_;
  Field lift_;
};

}  // namespace

bool is_clear_of_works(const RockStack& stack, const SiteSurvey& survey) {
  constexpr double verge = 3;  // metres
  const double radius = glm::length(glm::vec2(stack.half_width, std::max(stack.front, stack.back)));
  const glm::ivec2 cell = survey.ground.lattice.nearest(stack.place);
  return !survey.ways.any_within(stack.place, radius + verge) &&
         !survey.buildings.any_within(stack.place, radius + verge) &&
         survey.ground.crops(cell.x, cell.y).depth == 0;
}

std::vector<RockStack> site_crags(const RockParams& params, const Bedding& bedding,
                                  const Geology& geology, const SiteSurvey& survey, const Box& area,
                                  const Box& limits) {
  if (params.crags == 0) return {};
  const CragSiter siter(params, bedding, geology, survey, limits);
  const Lattice cells = lattice_around(area, siter.cell_side()).grown(2);
  std::vector<std::vector<RockStack>> lines(cells.rows);
  parallel_for(cells.rows, [&](int row) {
    for (int col = 0; col < cells.cols; ++col)
      siter.try_cell(cells.first_col + col, cells.first_row + row, lines[row]);
  });
  std::vector<RockStack> stacks;
  for (const std::vector<RockStack>& line : lines)
    std::ranges::copy_if(line, std::back_inserter(stacks),
                         [&](const RockStack& stack) { return area.owns(stack.place); });
  return stacks;
}

}  // namespace comarca
