"""Fails unless two folders hold the same files: PNGs with the same pixels, and others with the same bytes."""

import re
import subprocess
import sys
from pathlib import Path


def content(file: Path) -> bytes:
    if file.suffix == ".png":
        return subprocess.run(["convert", file, "-depth", "16", "rgba:-"], check=True, capture_output=True).stdout
    if file.name == ".comarca-files":  # it holds checksums of the PNGs' bytes
        return re.sub(rb'\.png",\d+', b"", file.read_bytes())
    return file.read_bytes()


first, second = map(Path, sys.argv[1:])
names = {file.relative_to(folder) for folder in (first, second) for file in folder.rglob("*") if file.is_file()}
different = [
    name
    for name in sorted(names)
    if (first / name).read_bytes() != (second / name).read_bytes() and content(first / name) != content(second / name)
]
print(f"{len(names)} files, of which {len(different)} differ", *different, sep="\n")
sys.exit(bool(different) or not names)
