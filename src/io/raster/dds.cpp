// The header is DDS_HEADER of Microsoft's "Programming Guide for DDS". stb compresses the blocks.
#include "io/raster/dds.h"

#include <stb_dxt.h>

#include <array>
#include <bit>

namespace comarca {
namespace {

constexpr int block_side = 4;  // pixels
constexpr int block_bytes = 16;

struct Header {
  std::array<char, 4> magic{'D', 'D', 'S', ' '};
  std::uint32_t size = 124;
  std::uint32_t flags = 0xA1007;  // CAPS, HEIGHT, WIDTH, PIXELFORMAT, MIPMAPCOUNT and LINEARSIZE
  std::uint32_t height;
  std::uint32_t width;
  std::uint32_t first_mipmap_bytes;
  std::uint32_t depth = 0;
  std::uint32_t mipmap_count;
  std::array<std::uint32_t, 11> reserved{};
  std::uint32_t format_size = 32;
  std::uint32_t format_flags = 0x4;  // FOURCC
  std::array<char, 4> four_cc{'D', 'X', 'T', '5'};
  std::array<std::uint32_t, 5> bit_masks{};
  std::uint32_t caps = 0x401008;  // COMPLEX, TEXTURE and MIPMAP
  std::array<std::uint32_t, 4> more_caps{};
};

/// Each channel is averaged by itself, since alpha may hold data rather than coverage.
Picture next_mipmap(const Picture& picture) {
  return make_grid(picture.cols() / 2, picture.rows() / 2, [&](int col, int row) {
    glm::ivec4 sum(2);  // rounds to the nearest
    for (int i = 0; i < 4; ++i) sum += glm::ivec4(picture(2 * col + i % 2, 2 * row + i / 2));
    return Rgba(sum / 4);
  });
}

/// A mipmap that is smaller than a block is repeated to fill it.
void append_blocks(std::string& bytes, const Picture& picture) {
  const int side = picture.cols();
  for (int top = 0; top < side; top += block_side) {
    for (int left = 0; left < side; left += block_side) {
      std::array<Rgba, std::size_t{block_side} * block_side> pixels{};
      for (int i = 0; i < std::ssize(pixels); ++i)
        pixels[i] = picture((left + i % block_side) % side, (top + i / block_side) % side);
      std::array<unsigned char, block_bytes> block{};
      stb_compress_dxt_block(block.data(), reinterpret_cast<const unsigned char*>(pixels.data()),
                             /*alpha=*/1, STB_DXT_HIGHQUAL);
      bytes.append(block.begin(), block.end());
    }
  }
}

}  // namespace

std::string encode_dds(const Picture& picture) {
  const auto side = std::uint32_t(picture.cols());
  const std::uint32_t blocks_across = (side + block_side - 1) / block_side;
  const Header header{.height = side,
                      .width = side,
                      .first_mipmap_bytes = blocks_across * blocks_across * block_bytes,
                      .mipmap_count = std::uint32_t(std::bit_width(side))};
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof(header));
  append_blocks(bytes, picture);
  for (Picture mipmap = picture; mipmap.cols() > 1;) {
    mipmap = next_mipmap(mipmap);
    append_blocks(bytes, mipmap);
  }
  return bytes;
}

}  // namespace comarca
