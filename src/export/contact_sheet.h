#pragma once

#include "core/picture.h"
#include "world/figures.h"

namespace comarca {

struct Thumbnail {
  Picture picture;
  Figures figures;
  bool exact;  ///< of the full world, not of a draft
};

Thumbnail make_thumbnail(const World& world);

/// The figures in three short lines, the seed aside.
std::array<std::string, 3> caption_of(const Figures& figures);

/// One line of JSON.
std::string figures_json(const Figures& figures);

Picture contact_sheet(const std::vector<Thumbnail>& thumbnails);

}  // namespace comarca
