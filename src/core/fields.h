#pragma once

#include <map>
#include <string>

#include "core/field.h"

namespace comarca {

/// Grids on one lattice, each under the name that its stage published it by.
struct Fields {
  Lattice lattice;
  std::map<std::string, Grid<float>, std::less<>> grids{};

  void publish(std::string_view name, Grid<float> values) {
    grids.insert_or_assign(std::string(name), std::move(values));
  }

  const Grid<float>& at(std::string_view name) const { return grids.at(std::string(name)); }

  /// The field at every sample of `onto`. One that no stage published is 0 everywhere.
  Grid<float> sample(std::string_view name, const Lattice& onto) const {
    const auto field = grids.find(name);
    if (field == grids.end()) return {onto.cols, onto.rows};
    return resample(field->second, lattice, onto, Filter::linear);
  }
};

}  // namespace comarca
