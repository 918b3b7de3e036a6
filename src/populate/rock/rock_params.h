// The recipe's settings for crags, caves and arches.
#pragma once

#include "core/pipeline/params.h"

namespace comarca {

enum class RockType : std::uint8_t { granite, limestone, sandstone };
inline constexpr std::array rock_type_names{"granite", "limestone", "sandstone"};

/// `describe` gives the meanings of these three structs' members.
struct RockParams {
  double crags = 0;
  RockType type = RockType::limestone;
  double slope = 44;
  double size = 1;
  double tors = 0.5;
  double blocks = 0.5;
  bool waterfalls = false;
};

struct CaveParams {
  int count = 0;
  double width = 5;
  double length = 110;
};

struct ArchParams {
  int count = 0;
  double span = 40;
};

/// The limits of drawn tunnels and arches, in metres.
constexpr Range rock_widths{1, 100};
constexpr Range tunnel_lengths{2, 2000};
constexpr Range arch_lengths{6, 500};

Params describe(RockParams& params);
Params describe(CaveParams& params);
Params describe(ArchParams& params);

}  // namespace comarca
