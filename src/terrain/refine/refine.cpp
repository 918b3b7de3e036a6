// The ground is a smooth spline with a few very sharp things on it: the edges of valley floors,
// channels, and the cliffs of hard beds. Each is a curve, so it is as sharp as the lattice allows.
#include "terrain/refine/refine.h"

#include "noise/patches.h"
#include "terrain/landforms/escarpments.h"
#include "terrain/refine/layered_cuts.h"
#include "terrain/refine/roughness.h"
#include "terrain/refine/shoreline.h"
#include "terrain/refine/spline.h"

namespace comarca {
namespace {

/// The spline of the solver's heights without their creases, which are put back sharp.
Grid<float> uncreased_heights(const DrainedTerrain& terrain, const Lattice& lattice) {
  const Lattice support = spline_support(terrain.height.lattice, lattice);
  return sample_spline({support, map_grids(std::minus<>(), terrain.height.crop(support),
                                           terrain.fields.sample(FieldId::creases, support))},
                       lattice);
}

/// Metres of alluvium on each sample, negative beyond its edge.
Grid<float> fill_depths(const Fields& fields, const Lattice& lattice) {
  if (!fields.has(FieldId::fill)) return {lattice.cols, lattice.rows};
  const Lattice support = spline_support(fields.lattice, lattice);
  return sample_spline({support, fields.sample(FieldId::fill, support)}, lattice);
}

Grid<float> grades_of(const Grid<float>& east, const Grid<float>& south) {
  return map_grids([](float x, float z) { return std::sqrt(x * x + z * z); }, east, south);
}

/// Refines one part of a lattice, step by step.
class Refinement {
 public:
  Refinement(const RefinementTask& task, const Lattice& lattice)
      : task_(task),
        fields_(task.terrain.fields),
        lattice_(lattice),
        fill_(fill_depths(fields_, lattice)),
        grade_(grades_of(fields_.sample(FieldId::slope_east, lattice),
                         fields_.sample(FieldId::slope_south, lattice))),
        ground_{task.unrefined ? task.unrefined(lattice) : uncreased_heights(task.terrain, lattice),
                fields_.sample(FieldId::curvature, lattice)} {
    // The edge of a floor is rounded over one sample, or it would be jagged.
    constexpr float edge_samples = 0.3F;
    ground_.height = map_grids(
        [run = edge_samples * float(lattice.spacing)](float rock, float fill, float grade) {
          const float blur = std::max(run * grade - std::abs(fill), 0.0F);
          return rock + (std::max(fill, 0.0F) + blur * blur / (4 * run * grade + 1e-6F));
        },
        ground_.height, fill_, grade_);
    smooth_ = ground_.height;
    ground_.gravel = fields_.sample(FieldId::scree, lattice_);
  }

  void cut_gullies(const StreamCuts& cuts, const Grid<float>& wild) {
    // What each metre of a gully's depth takes from the curvature, in a cell of 8 m.
    constexpr float gully_curvature = 0.12F;
    ground_.height =
        map_grids([](float height, float depth, float share) { return height - share * depth; },
                  ground_.height, cuts.valleys, wild);
    ground_.curvature =
        map_grids([per_metre = gully_curvature * 8 / float(task_.terrain.lattice.spacing)](
                      float curvature, float depth) { return curvature - per_metre * depth; },
                  ground_.curvature, cuts.valleys);
  }

  /// Finds where rock shows through the soil, and how it is jointed.
  void expose_rock(const StreamCuts& cuts, const Grid<float>& wild) {
    constexpr double longest_cells = 3;  // of the roughness
    constexpr double patch_size = 0.25;  // rock sizes
    constexpr float soil_grade = 0.5F;   // rock shows through on steeper ground
    constexpr float rock_grade = 1.1F;
    constexpr float patch_grade = 0.45F;     // by which that varies from place to place
    constexpr float scoured_grade = 0.5F;    // that ice-scoured ground counts as steeper
    constexpr float thin_soil_grade = 0.6F;  // and level ground, where `strata` is 1
    constexpr float first_crest = 0.7F;      // of the curvature
    constexpr float crest_grade = 5;         // by which sharper crests count as steeper
    constexpr float hollow_grade = 2.5F;     // by which hollows, full of debris, count as gentler
    constexpr float notch_gain = 0.8F;       // on a gully's depth, by which a cliff retreats up it
    constexpr float bed_sway = 7;            // metres
    const Detail& detail = task_.detail;
    rough_ = sample_roughness(detail.known_spacing * (detail.is_imported ? 1 : longest_cells),
                              detail.geology.seed, lattice_);
    patches_ = sample_patches(patch_size * detail.geology.scale,
                              mix(detail.geology.seed, "bare rock"), lattice_, 4, 0.6);
    const Grid<float> steepness = map_grids(
        [](float grade, float curvature) {
          return grade + crest_grade * std::max(curvature - first_crest, 0.0F) -
                 hollow_grade * std::max(0.5F - curvature, 0.0F);
        },
        grade_, ground_.curvature);
    rock_ = map_grids(
        [thin_soil = thin_soil_grade * float(detail.strata)](float grade, float patch, float bare,
                                                             float scree, float scoured, float fill,
                                                             float share) {
          const float exposed =
              std::max(std::max(std::max(bare, saturate(grade - soil_grade)), scoured),
                       thin_soil * saturate(-fill));
          return smoothstep(soil_grade, rock_grade,
                            grade + patch_grade * patch +
                                scoured_grade * scoured * saturate(0.6F + 2 * patch) +
                                thin_soil * (1 - std::min(grade, 1.0F))) *
                 exposed * (1 - scree) * share;
        },
        steepness, patches_, fields_.sample(FieldId::bareness, lattice_), ground_.gravel,
        fields_.sample(FieldId::scoured, lattice_), fill_, wild);
    joints_ = map_grids(
        [](float broken, float patch, float grade, float gully) {
          return (broken + bed_sway * patch) * std::min(grade, 1.0F) - notch_gain * gully;
        },
        rough_.rock, patches_, grade_, cuts.valleys);
  }

  /// Adds the small unevenness of soil and of broken rock, except under brooks.
  void roughen(const StreamCuts& cuts, const Grid<float>& wild) {
    constexpr double usual_roughness = 0.5;
    constexpr float floor_share = 0.9F;  // of the soil's roughness, on a valley floor
    constexpr float slope_gain = 1.2F;   // on it, for each unit of grade
    ground_.height = map_grids(
        [amount = float(task_.detail.params.roughness / usual_roughness)](
            float height, float soil, float broken, float rock, float grade, float fill,
            float brook, float share, float patch) {
          const float on_soil =
              share * std::max(1 + patch, 0.5F) *
              blend(1 + slope_gain * std::min(grade, 1.0F), floor_share, saturate(2 * fill));
          return height + amount * (on_soil * soil + rock * broken) *
                              smoothstep(brook_margin, brook_margin - 1.5F, brook);
        },
        ground_.height, rough_.soil, rough_.rock, rock_, grade_, fill_, cuts.brooks, wild,
        patches_);
  }

  void sharpen_escarpments() {
    if (!fields_.has(FieldId::bed_strength)) return;
    // Cliffs are high, so a linear interpolation of their strength would show the grid.
    const auto smooth = [&](FieldId id) {
      return resample(fields_.at(id), fields_.lattice, lattice_, Filter::smooth);
    };
    const Grid<float> strength = smooth(FieldId::bed_strength);
    if (std::ranges::max(strength) > 0)
      add_outcrops(thick_beds(task_.detail.geology, float(task_.relief),
                              {lattice_, map_grids(std::plus<>(), ground_.height, joints_)},
                              grades_of(smooth(FieldId::slope_east), smooth(FieldId::slope_south))),
                   strength);
  }

  void cut_ledges() {
    constexpr float blur_samples = 1.2F;
    constexpr float least_samples = 7;     // to a thickness
    constexpr double outcrop_size = 70;    // metres
    constexpr float outcrop_edge = 0.35F;  // of the noise
    constexpr float ledge_gain = 1.6F;
    const Detail& detail = task_.detail;
    if (detail.params.ledges == 0 || std::ranges::max(rock_) == 0) return;
    const Grid<float> strength = map_grids(
        [most = float(detail.params.ledges)](float rock, float outcrop) {
          return most * saturate(ledge_gain * rock) * smoothstep(0.0F, outcrop_edge, outcrop);
        },
        rock_, sample_patches(outcrop_size, mix(detail.geology.seed, "ledges"), lattice_, 2));
    const Grid<float> level =
        map_grids([](float height, float joint, float lifted) { return height + joint - lifted; },
                  ground_.height, joints_, detail.geology.bed_lift(lattice_));
    const Grid<float> blur = map_grids(
        [run = blur_samples * float(lattice_.spacing)](float grade) { return run * grade; },
        grade_);
    for (const float thickness : ledge_thicknesses) {
      if (thickness > least_samples * lattice_.spacing)
        add_outcrops(crop_out(ledge_column(detail.geology.seed, thickness), level, blur), strength);
    }
  }

  /// Sinks the narrow beds, and lays gravel in the steep ones and mud in the slack ones.
  void cut_channels(const StreamCuts& cuts, const Grid<float>& wild) {
    constexpr float first_bed = 0.2F;  // metres deep
    constexpr float full_bed = 0.75F;
    constexpr float slack_grade = 0.03F;
    constexpr float swift_grade = 0.1F;
    constexpr float brook_bed = 1.6F;  // metres beyond the water
    const Grid<float> beds = map_grids(
        [](float depth, float brook, float share) {
          return share * std::max(smoothstep(first_bed, full_bed, depth),
                                  smoothstep(-brook_bed, 0.0F, brook - brook_margin));
        },
        cuts.channels, cuts.brooks, wild);
    ground_.height =
        map_grids([](float height, float depth, float share) { return height - share * depth; },
                  ground_.height, cuts.channels, wild);
    ground_.in_brook = map_grids(
        [](float brook, float share) { return share * brook - brook_margin; }, cuts.brooks, wild);
    ground_.mud = map_grids(
        [](float bed, float grade) { return bed * smoothstep(swift_grade, slack_grade, grade); },
        beds, grade_);
    ground_.gravel =
        map_grids([](float talus, float bed, float mud) { return std::max(talus, bed - mud); },
                  ground_.gravel, beds, ground_.mud);
  }

  void keep_shores() { hold_shoreline(task_.terrain, lattice_, smooth_, ground_.height); }

  NaturalGround finish() { return std::move(ground_); }

 private:
  void add_outcrops(const Outcrops& outcrops, const Grid<float>& strength) {
    constexpr float rubble = 1.2F;  // the roughness of talus, relative to that of bare rock
    ground_.height =
        map_grids([](float height, float rise, float talus, float blocks,
                     float share) { return height + share * (rise + rubble * talus * blocks); },
                  ground_.height, outcrops.rise, outcrops.talus, rough_.rock, strength);
    ground_.gravel =
        map_grids([](float old, float talus, float share) { return std::max(old, share * talus); },
                  ground_.gravel, outcrops.talus, strength);
  }

  const RefinementTask& task_;
  const Fields& fields_;
  Lattice lattice_;
  Grid<float> fill_;     ///< as the field of that name
  Grid<float> grade_;    ///< rise over run of the solver's heights
  Grid<float> smooth_;   ///< the heights before the small forms
  Grid<float> rock_;     ///< 1 where no soil covers the rock
  Grid<float> patches_;  ///< broad noise, by which rock and roughness vary
  /// Metres by which cliffs lie higher or lower, block by block.
  Grid<float> joints_{lattice_.cols, lattice_.rows};
  Roughness rough_{.soil = {}, .rock = joints_};
  NaturalGround ground_;
};

}  // namespace

Refiner refine_with_streams(const RefinementTask& task, const Lattice& lattice) {
  const auto streams =
      lattice.cols > 0 ? std::make_shared<const LayeredCuts>(task, lattice) : nullptr;
  return [task, streams](const Lattice& part, const Grid<float>& wild) {
    Refinement refinement(task, part);
    if (wild.empty()) {
      refinement.sharpen_escarpments();
      return refinement.finish();
    }
    const StreamCuts cuts = streams->cut(part);
    refinement.cut_gullies(cuts, wild);
    refinement.expose_rock(cuts, wild);
    refinement.roughen(cuts, wild);
    refinement.sharpen_escarpments();
    refinement.cut_ledges();
    refinement.cut_channels(cuts, wild);
    refinement.keep_shores();
    return refinement.finish();
  };
}

}  // namespace comarca
