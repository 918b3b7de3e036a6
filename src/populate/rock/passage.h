// Caves and tunnels, as the space that they take from the ground.
#pragma once

#include <span>
#include <string>

#include "core/geometry/curve.h"
#include "core/geometry/field.h"

namespace comarca {

/// A cross-section of a passage. Lengths are metres.
struct Station {
  glm::dvec3 floor;
  double width;
  double depth = 0;       ///< the way from here to daylight
  bool is_roofed = true;  ///< false in the approach, which is open to the sky

  /// From the floor to the roof.
  double height() const { return std::max(3.2, std::min(0.8 * width, 2.5 + 0.42 * width)); }
};

inline auto members_of(const Station& station) {
  const auto& [floor, width, depth, is_roofed] = station;
  return std::tie(floor, width, depth, is_roofed);
}

using Corridor = std::vector<Station>;

/// A passage's nearest cross-section to a place on the map.
struct VaultSection {
  float aside;  ///< metres from its middle
  float half_width;
  float floor;
  float height;
  float depth;

  /// About the metres from a point at height `y` to the walls and the roof; negative within them.
  float to_vault(float y) const {
    constexpr float wall_share = 0.35F;  // of the height, under the arch of the roof
    const float rise = (1 - wall_share) * height;
    const glm::vec2 shares(aside / half_width,
                           std::max(y - floor - wall_share * height, 0.0F) / rise);
    const float radius = glm::length(shares);
    // The first-order distance to an ellipse.
    return radius < 0.5F
               ? (radius - 1) * std::min(half_width, rise)
               : (radius - 1) * radius / glm::length(shares / glm::vec2(half_width, rise));
  }
};

struct Passage {
  /// The first leads in from the mouth, and each other one branches off it.
  std::vector<Corridor> corridors;
  bool is_tunnel = false;
  std::string name{};  ///< the user's, for a tunnel

  /// Holds all its rock.
  Box box() const;
  /// The height that its space reaches.
  double highest() const;
  /// The first station with a roof.
  const Station& mouth() const;
  /// The stations that decide its sections in `area`. It may have none, and no mouth.
  Passage part_near(const Box& area) const;
  /// The nearest section of each corridor, or of its roofed part.
  void find_sections(glm::dvec2 place, bool is_roofed, std::vector<VaultSection>& sections) const;
};

inline auto members_of(const Passage& passage) {
  const auto& [corridors, is_tunnel, name] = passage;
  return std::tie(corridors, is_tunnel, name);
}

/// Metres from a point to the space of a passage at its widest; negative inside. The ground is left
/// out where it is negative.
float gap_to_space(std::span<const VaultSection> sections, float y);

/// Metres beyond a passage's walls within which it has rock.
constexpr double passage_margin = 12;
/// Metres between two stations, at most.
constexpr double longest_step = 6;

/// The stations that lead over open ground up to a mouth, from `outward` of it. `ground` must cover
/// `approach_length`.
Corridor approach_to(const Station& mouth, glm::dvec2 outward, const Field& ground);
inline double approach_length(double width) { return width / 2 + 9; }

/// A tunnel along a line. Its floor runs evenly from the ground at one end to that at the other,
/// and down to the ground wherever that is lower, as along a road or a river.
Passage tunnel_along(const Path& line, double width, const Field& ground);

}  // namespace comarca
