#include "terrain/landforms/escarpments.h"

#include "noise/patches.h"

namespace comarca {

Outcrops thick_beds(const Geology& geology, float relief, const Field& height,
                    const Grid<float>& grade) {
  constexpr float members = 5.5F;  // in the relief
  constexpr float weakest = 0.05F;
  constexpr float thickest = 0.3F;      // rock sizes
  constexpr float blur_samples = 1.1F;  // either side of a cliff's middle
  const float thickness = std::min(relief / members, thickest * float(geology.scale));
  return crop_out({mix(geology.seed, "thick beds"), thickness, weakest},
                  map_grids(std::minus<>(), height.values, geology.bed_lift(height.lattice)),
                  map_grids([run = blur_samples * float(height.lattice.spacing)](
                                float steep) { return run * steep; },
                            grade));
}

ErodedHeights raise_escarpments(double strata, const Geology& geology, float relief,
                                float sea_level, ErodedHeights land) {
  constexpr double outcrop_size = 2.5;   // rock sizes
  constexpr float outcrop_edge = 0.3F;   // of the noise
  constexpr float buried_grade = 0.12F;  // soil hides the beds on gentler ground
  constexpr float bare_grade = 0.45F;
  constexpr double grade_cells = 3;
  // The height over a floor or the sea, as a share of the relief, at which beds stand out fully.
  constexpr float valley_side = 0.03F;
  Field& height = land.height;
  const Lattice& lattice = height.lattice;
  const Grid<float> grade = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return glm::length(gradient_at(height.values, col, row, lattice.spacing));
  });
  // A higher `strata` uncovers more of the beds, rather than making all of them a little higher.
  Grid<float> strength = map_grids(
      [=, cover = float(0.7 * std::sqrt(strata) - 0.5)](float noise, float steep, float fill,
                                                        float here) {
        const float above = std::min(-fill, here - sea_level) / (valley_side * relief);
        return smoothstep(-outcrop_edge, outcrop_edge, noise + cover) *
               saturate(float(10 * strata)) * smoothstep(buried_grade, bare_grade, steep) *
               smoothstep(0.0F, 1.0F, above) *
               smoothstep(0.0F, 1.0F, (relief - here) / (3 * valley_side * relief));
      },
      sample_patches(outcrop_size * geology.scale, mix(geology.seed, "outcrops"), lattice, 5, 0.85),
      smoothed(grade, grade_cells), land.fields.at(FieldId::fill), height.values);
  const Grid<float> rise =
      map_grids(std::multiplies<>(), strength, thick_beds(geology, relief, height, grade).rise);
  height.values = map_grids(std::plus<>(), height.values, rise);
  land.fields.publish(FieldId::creases,
                      map_grids(std::plus<>(), land.fields.at(FieldId::creases), rise));
  land.fields.publish(FieldId::bed_strength, std::move(strength));
  return land;
}

}  // namespace comarca
