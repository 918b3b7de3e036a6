// The cliffs and benches of the thickest beds of rock.
#pragma once

#include "terrain/erosion/erosion.h"
#include "terrain/geology/beds.h"
#include "terrain/geology/districts.h"

namespace comarca {

/// How the thick beds shape `height`, at full strength. `grade` is its rise over run.
Outcrops thick_beds(const Geology& geology, float relief, const Field& height,
                    const Grid<float>& grade);

/// Makes the thick beds stand out of the slopes. `strata` runs from 0 to 1. Publishes the field
/// `bed_strength`, from which sampling gives the cliffs their sharp edges.
ErodedHeights raise_escarpments(double strata, const Geology& geology, float relief,
                                float sea_level, ErodedHeights land);

}  // namespace comarca
