// Edits of a recipe's lists, such as its layers and species.
#pragma once

#include "core/params.h"
#include "world/recipe.h"

namespace comarca {

/// Each returns where the item now is. A new item gets a name that is free.
int append_item(const List& list);
int duplicate_item(const List& list, int index);
int move_item(const List& list, int from, int to);
void remove_item(const List& list, int index);

/// Adds a layer that lies nowhere yet.
void add_layer(Recipe& recipe);

/// Removes the strokes that paint a layer, or plant a species, that is gone.
void remove_orphaned_strokes(Recipe& recipe);

/// Sets the file parameter `key`. A layer's first picture shows as it is: untinted, bare, and
/// without its large copy.
void set_file(Recipe& recipe, const std::string& key, const std::filesystem::path& file);
/// Gives a layer a built-in texture, and takes back what its own picture changed.
void set_texture(LayerLook& look, Texture texture);

}  // namespace comarca
