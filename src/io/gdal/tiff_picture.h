// Decoding a TIFF as a picture. libtiff's own RGBA interface takes no floats, and multiplies
// colours by an alpha that may hold other data.
#pragma once

#include "io/pictures/decoded_picture.h"

namespace comarca {

DecodedPicture decode_tiff_picture(const fs::path& file);

}  // namespace comarca
