// Thumbnails of worlds, and the contact sheet that compares seeds.
#pragma once

#include "analysis/figures.h"
#include "core/geometry/picture.h"

namespace comarca {

/// A world's overview map with its statistics.
struct Thumbnail {
  Picture picture;
  Figures figures;
  bool exact;  ///< made from the full world, not from a preview
};

Thumbnail make_thumbnail(const World& world);

/// Formats the statistics, except for the seed, as three short lines.
std::array<std::string, 3> caption_of(const Figures& figures);

/// Formats the statistics as one line of JSON.
std::string figures_json(const Figures& figures);

/// Lays the thumbnails out in a near-square grid, each with its caption.
Picture contact_sheet(const std::vector<Thumbnail>& thumbnails);

}  // namespace comarca
