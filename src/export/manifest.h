// The hidden manifest, `.comarca-files`, in an export's folder and in each tile's. It records what
// Comarca wrote there. Every file that it does not list is the user's.
#pragma once

#include <map>

#include "export/export.h"

namespace comarca {

/// For each part by name, a hash of every input that decides its files. The hash is empty for an
/// unfinished part.
using Fingerprints = std::map<std::string, std::string>;

/// The fingerprints of every part of the request's target. They are the same on every machine.
Fingerprints fingerprints_of(const Recipe& recipe, const ExportRequest& request);

/// CRC-32 checksums by file name. Names are UTF-8, and relative to the export's top folder. While
/// an export is unfinished, a file may have both its old and its new checksum.
using Checksums = std::map<std::string, std::set<std::uint32_t>>;

/// The record of one folder: the files that Comarca wrote, and what they were made from.
struct Manifest {
  Checksums files;
  Fingerprints parts;
  std::string contents{};  ///< of a tile, its `contents_fingerprint`; empty while it is unfinished
};

/// Manifests by the name of their folder: "" for the top folder, or such as "tile_0_1".
using Manifests = std::map<std::string, Manifest>;

/// `name` within `folder`, in the form that `Checksums` uses.
std::string manifest_name(const std::string& folder, const fs::path& name);

/// A missing or damaged manifest reads as an empty one. Names outside `top` are dropped.
Manifest read_manifest(const fs::path& top, const std::string& folder);

/// Writes a folder's manifest, or removes it if it lists no files.
void write_manifest(const fs::path& top, const std::string& folder, const Manifest& manifest);

}  // namespace comarca
