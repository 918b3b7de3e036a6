// DirectDraw Surface textures, which engines load as they are, with no import settings.
#pragma once

#include <string>

#include "core/geometry/picture.h"

namespace comarca {

/// The bytes of a DDS file in BC3 (DXT5), with all mipmaps. The picture must be square, and its
/// side a power of two.
std::string encode_dds(const Picture& picture);

}  // namespace comarca
