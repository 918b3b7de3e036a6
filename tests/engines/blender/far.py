"""Builds a tiled export of far land in Blender, and checks that its parts meet near the origin."""

import json
import math
import runpy
import sys
from pathlib import Path

import bpy
from mathutils import Vector

TOLERANCE = 0.05  # metres
# Blender splits a cell along the diagonal of its own choice, which may not be the kit's.
TREE_TOLERANCE = 0.25  # metres

folder = Path(sys.argv[-1])
runpy.run_path(str(folder / "build_scene.py"), run_name="__main__")
bpy.context.view_layer.update()
east, south = bpy.data.collections["Comarca"]["scene_origin"]
terrains = [item for item in bpy.data.objects if item.name.startswith("Terrain")]


def height_above_ground(place: Vector) -> float:
    for terrain in terrains:
        hit, point, _, _ = terrain.ray_cast((place.x, place.y, 1e4), (0, 0, -1))
        if hit:
            return place.z - point.z
    return math.inf


feet = [vertex.co for mesh in bpy.data.meshes if "tree_scale" in mesh.attributes
        for vertex in mesh.vertices]
worst = max(abs(height_above_ground(foot)) for foot in feet)
assert worst < TREE_TOLERANCE, worst
print(f"check: {len(feet)} far trees stand within {worst:.3f} m of the ground")

villages = [village for file in folder.glob("tile_*/features.json")
            for village in json.loads(file.read_text("utf-8"))["villages"]]
assert villages
for village in villages:
    x, y, z = village["position"]
    built = bpy.data.objects[village["name"]].location
    assert (built - Vector((x - east, south - z, y))).length < TOLERANCE, village["name"]
