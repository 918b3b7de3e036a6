// Edits of a recipe's lists, such as its layers and species.
#pragma once

#include "core/pipeline/params.h"
#include "recipe/recipe.h"

namespace comarca {

/// These three return the item's new index. Appended and duplicated items get a unique name.
int append_item(const List& list);
int duplicate_item(const List& list, int index);
int move_item(const List& list, int from, int to);
void remove_item(const List& list, int index);

/// Appends a layer with zero opacity, which shows only where it is painted.
void add_layer(Recipe& recipe);

/// Appends a marker with a name of its own.
void add_marker(Recipe& recipe, glm::dvec2 place);

/// Sets the file parameter `key`, or adds to the list of files that it names. A species takes a
/// picture or a model under either key. When a layer gets its first colour image, its tint, cover
/// and large-scale variation are turned off, so that the image shows unaltered.
void set_file(Recipe& recipe, const std::string& key, const std::filesystem::path& file);
/// Gives a layer a built-in texture. If it had a colour image, also resets the rest of its look,
/// except for the tile size.
void set_texture(LayerLook& look, Texture texture);

}  // namespace comarca
