#include <gtest/gtest.h>

#include "core/geometry/box_tree.h"
#include "core/geometry/polygon.h"
#include "core/geometry/shape_index.h"
#include "populate/settlement/farmland/subdivision.h"

namespace comarca {
namespace {

glm::dvec2 random_place(Random& random, double side) {
  return {random.between(0, side), random.between(0, side)};
}

TEST(BoxTree, FindsWhatAPlainSearchFinds) {
  Random random(1);
  const auto random_box = [&](double side) {
    const glm::dvec2 corner = random_place(random, 1000);
    return Box{corner, corner + random_place(random, side)};
  };
  for (const int count : {0, 1, 2, 500}) {
    std::vector<Box> boxes(count);
    std::ranges::generate(boxes, [&] { return random_box(80); });
    const BoxTree tree(boxes);
    for (int search = 0; search < 50; ++search) {
      const Box area = random_box(400);
      std::vector<int> expected;
      for (int i = 0; i < count; ++i) {
        if (boxes[i].overlaps(area)) expected.push_back(i);
      }
      ASSERT_EQ(tree.overlapping(area), expected);
    }
  }
}

TEST(Polygons, HaveTheKnownMeasuresOfARectangle) {
  const Path box = oriented_box({10, 20}, {4, 3}, direction(0.1));
  EXPECT_NEAR(area_of(box), 48, 1e-3);
  EXPECT_NEAR(perimeter_of(box), 28, 1e-3);
  EXPECT_NEAR(glm::distance(centroid_of(box), {10, 20}), 0, 1e-9);
  EXPECT_NEAR(signed_distance(box, {10, 20}), -3, 1e-3);
  EXPECT_NEAR(area_of(inset(box, 1)), 24, 1e-3);
  EXPECT_TRUE(inset(box, 3.5).empty());
  const Path beside =
      oriented_box(glm::dvec2(10, 20) + direction(0.1) * 10.0, {4, 3}, direction(0.1));
  EXPECT_TRUE(are_apart(box, beside, 1.9));
  EXPECT_FALSE(are_apart(box, beside, 2.1));
}

Field annulus() {
  const Lattice lattice = lattice_over({{-300, -300}, {300, 300}}, 151);
  return {lattice, make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
            return float(100 - std::abs(glm::length(lattice.at(col, row)) - 160));
          })};
}

TEST(Polygons, AnAnnulusHasAnOutlineAndAHole) {
  const std::vector<Tract> tracts = tracts_of(outlines_above(annulus(), 0));
  ASSERT_EQ(tracts.size(), 1);
  ASSERT_EQ(tracts[0].size(), 2);
  EXPECT_NEAR(area_of(tracts[0][0]), 3.1416 * 260 * 260, 100);
  EXPECT_NEAR(area_of(tracts[0][1]), -3.1416 * 60 * 60, 100);
}

TEST(Polygons, SubdivisionSharesOutAllOfATract) {
  const Tract tract = tracts_of(outlines_above(annulus(), 0)).at(0);
  for (Hash seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Subdivision result;
    subdivide(tract,
              {[](glm::dvec2 place) { return place / 1500.0; }, [](glm::dvec2) { return 5000.0; }},
              random, result);
    double total = 0;
    for (const Path& parcel : result.parcels) total += area_of(parcel);
    EXPECT_GT(result.parcels.size(), 20);
    EXPECT_NEAR(total, area_of(tract[0]) + area_of(tract[1]), 1e-3) << seed;
  }
}

TEST(Polygons, SampledDistancesAreThoseOfEachPlace) {
  const Path hook{{1, 1}, {30, 4}, {28, 30}, {20, 12}, {6, 25}};
  const Lattice lattice = lattice_over({{-5, -5}, {35, 35}}, 33);
  const Grid<float> distances = signed_distances(hook, lattice, 3);
  lattice.for_each_in(lattice.box(), [&](int col, int row) {
    EXPECT_NEAR(distances(col, row),
                std::clamp(signed_distance(hook, lattice.at(col, row)), -3.0, 3.0), 1e-5);
  });
}

TEST(ShapeIndex, FindsWhatLookingAtEveryShapeFinds) {
  Random random(7);
  ShapeIndex index;
  std::vector<Path> polygons;
  for (int i = 0; i < 60; ++i) {
    const glm::dvec2 centre = random_place(random, 900) - 450.0;
    const glm::dvec2 half_size = random_place(random, i % 20 == 0 ? 260 : 30) + 1.0;
    polygons.push_back(oriented_box(centre, half_size, direction(random.between(0, 1))));
    index.add_polygon(polygons.back());
  }
  for (int i = 0; i < 2000; ++i) {
    const glm::dvec2 place = random_place(random, 900) - 450.0;
    double least = 50;
    for (const Path& polygon : polygons) least = std::min(least, signed_distance(polygon, place));
    ASSERT_EQ(index.gap(place, 50), least);
    ASSERT_EQ(index.any_within(place, 0).has_value(), least < 0);
    ASSERT_EQ(index.any_within(place, 20).has_value(), least < 20);
  }
}

}  // namespace

}  // namespace comarca
