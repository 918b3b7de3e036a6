#include "io/base64.h"

#include <cereal/external/base64.hpp>

namespace comarca {

std::string to_base64(std::string_view bytes) {
  return cereal::base64::encode(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

}  // namespace comarca
