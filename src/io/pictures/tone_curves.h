// Converting a picture's own encoding of light to sRGB.
#pragma once

#include "io/pictures/decoded_picture.h"

namespace comarca {

/// Re-encodes the colours by the picture's gamma, or by the tone curves of its ICC profile. The
/// profile's primaries are taken to be those of sRGB.
void convert_to_srgb(DecodedPicture& picture);

}  // namespace comarca
