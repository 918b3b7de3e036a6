"""Builds an export twice in Blender, holds the scene to its files, and renders it."""

import json
import runpy
import sys
import time
from pathlib import Path

import bpy
from mathutils import Vector

folder, picture = (Path(argument) for argument in sys.argv[sys.argv.index("--") + 1:])
kit = json.loads((folder / "kit/kit.json").read_text("utf-8"))
features = json.loads((folder / "features.json").read_text("utf-8"))


def build():
    began = time.monotonic()
    runpy.run_path(str(folder / "build_scene.py"), run_name="__main__")
    bpy.context.view_layer.update()
    print(f"check: built in {time.monotonic() - began:.1f} s, with {len(bpy.data.objects)} objects")
    return [len(kind) for kind in (bpy.data.objects, bpy.data.meshes, bpy.data.images)]


first = build()
mine = bpy.data.objects["Cube"]
mine.parent = bpy.data.objects["Terrain"]
assert build() == first, "a second run leaves copies"
assert bpy.data.objects["Cube"] == mine

counts = {}
for instance in bpy.context.evaluated_depsgraph_get().object_instances:
    if instance.is_instance:
        counts[instance.parent.name] = counts.get(instance.parent.name, 0) + 1
for species in kit["species"]:
    assert counts[species["name"]] == species["count"], (species["name"], counts)
print("check: instances", counts)

terrain = bpy.data.objects["Terrain"]
for place in features["villages"] + features["castles"]:
    x, y, z = place["position"]
    assert (bpy.data.objects[place["name"]].location - Vector((x, -z, y))).length < 0.01
    hit, point, _, _ = terrain.ray_cast((x, -z, 1e4), (0, 0, -1))
    assert hit and abs(point.z - y) < 1, place["name"]

scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.cycles.samples, scene.cycles.use_denoising = 16, False
scene.render.resolution_x, scene.render.resolution_y = 960, 540
scene.render.filepath = str(picture)
began = time.monotonic()
bpy.ops.render.render(write_still=True)
print(f"check: rendered in {time.monotonic() - began:.0f} s")
