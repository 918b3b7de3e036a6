#include "formats/base64.h"

#include <websocketpp/base64/base64.hpp>

namespace comarca {

std::string to_base64(std::string_view bytes) {
  return websocketpp::base64_encode(std::string(bytes));
}

}  // namespace comarca
