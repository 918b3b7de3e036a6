#include "formats/base64.h"

extern "C" {
#include <b64/cencode.h>
}

namespace comarca {

std::string to_base64(std::string_view bytes) {
  std::string text(2 * bytes.size() + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  auto length =
      std::size_t(base64_encode_block(bytes.data(), int(bytes.size()), text.data(), &state));
  length += base64_encode_blockend(&text[length], &state);
  text.resize(length);
  std::erase(text, '\n');
  return text;
}

}  // namespace comarca
