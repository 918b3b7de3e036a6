// A first climate for imported land, since a heightmap says nothing of rain.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

/// The commonest climate of lowland at a latitude in degrees.
ImportClimate climate_at(double latitude);

/// The latitude nearest to `latitude` at which `climate` is usual, in degrees from the equator.
double nearest_latitude(ImportClimate climate, double latitude);

const char* name_of(ImportClimate climate);

/// Sets the rain, the green layers, the species and the amount of forest to suit `climate`. A value
/// changes only if some climate gives it, so what the user or a preset has chosen stays, and one
/// climate can follow another. `temperate` has the values of the preset `default`.
void dress_for(ImportClimate climate, Recipe& recipe);

}  // namespace comarca
