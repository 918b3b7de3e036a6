// Heights are remapped by a rising function of the height in the column, so the edge of a cliff is
// a contour of the smooth slope: a curve, which turns up each gully and comes out again.
#include "terrain/geology/beds.h"

#include "core/base/math.h"

namespace comarca {

Outcrops crop_out(const Column& column, const Grid<float>& level, const Grid<float>& blur) {
  // Half the span of the slope that becomes the cliff, over its height.
  constexpr float sheerest = 0.14F;
  constexpr float widest = 0.25F;  // of the member's thickness
  Outcrops outcrops{{Unfilled(), level.cols(), level.rows()},
                    {Unfilled(), level.cols(), level.rows()}};
  const auto shape = [=](int count, const float* metres, const float* least, float* __restrict rise,
                         float* __restrict talus) {
    for (int i = 0; i < count; ++i) {
      const float members = metres[i] / column.thickness;
      const int member = floor_to_int(members);
      const float up = members - float(member);
      const HardBed bed = hard_bed(column, member);
      const float middle = bed.middle;
      const float cliff = bed.cliff();
      const float wanted = sheerest * cliff + least[i] / column.thickness;
      const float half = std::min(wanted, widest);
      const float slope = -middle * smoothstep(0.0F, middle, up);
      const float bench = (1 - middle) * square(saturate((1 - up) / (1 - middle)));
      const float above = smoothstep(-half, half, up - middle);
      rise[i] = column.thickness * cliff * blend(slope, bench, above) * square(half / wanted);
      talus[i] = bed.strength * (1 - above) * smoothstep(0.3F * middle, middle, up);
    }
  };
  constexpr int cells_per_block = 1 << 14;
  vectorised_blocks(level.size(), cells_per_block, [&](int begin, int end) {
    shape(end - begin, &level[begin], &blur[begin], &outcrops.rise[begin], &outcrops.talus[begin]);
  });
  return outcrops;
}

}  // namespace comarca
