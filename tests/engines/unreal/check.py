"""Runs an Unreal export's script against a stand-in, and compares the level with the files.

Usage: python3 tests/engines/unreal/check.py EXPORT_FOLDER
"""
from __future__ import annotations

import csv
import json
import math
import re
import runpy
import sys
from collections import Counter
from pathlib import Path
from typing import Any, Sequence

sys.dont_write_bytecode = True
import unreal  # noqa: E402  (the stand-in beside this file, imported without leaving a cache)

PLACE_TOLERANCE_CM = 1.0
SCALE_TOLERANCE = 0.002
YAW_TOLERANCE_DEG = 0.2
Json = dict[str, Any]


def in_unreal(point: Sequence[float]) -> tuple[float, float, float]:
    east, up, south = point
    return 100 * east, 100 * south, 100 * up


def is_near(a: Sequence[float], b: Sequence[float]) -> bool:
    return math.dist(a, b) <= PLACE_TOLERANCE_CM


def added(a: Sequence[float], b: Sequence[float]) -> list[float]:
    return [one + other for one, other in zip(a, b)]


def made_actors(kind: type) -> list[Any]:
    return [a for a in unreal.editor.actors if type(a) is kind and a.actor_has_tag("Comarca")]


def check_species(species: Json, rows: list[Json]) -> None:
    """The table and the kit's matrices are written apart, so each vouches for the other."""
    name = species["name"]
    (kind,) = [k for k in unreal.editor.foliage if k.get_name() == species["node"] + "_Foliage"]
    mesh, trees = kind.values["mesh"], unreal.editor.foliage[kind]
    assert len(mesh.lods) == 3 and not mesh.has_hull, f"{name} has the wrong LODs or collision"
    can_size = hasattr(unreal.StaticMeshEditorSubsystem, "set_lod_screen_sizes")
    assert mesh.screen_sizes == ([1, 0.3, 0.08] if can_size else []), mesh.screen_sizes
    assert ("agg_geom" in mesh.values["body_setup"].values) == (species["trunk_radius"] > 0)
    assert len(trees) == len(rows), f"{name}: {len(trees)} trees for {len(rows)} rows"
    by_metre: dict[int, list[Any]] = {}
    for tree in trees:
        by_metre.setdefault(round(tree.location.x / 100), []).append(tree)
    for row in rows:
        place = [float(row[axis]) for axis in "XYZ"]
        columns = {round((place[0] + side * PLACE_TOLERANCE_CM) / 100) for side in (-1, 1)}
        tree = min((tree for column in columns for tree in by_metre.get(column, [])),
                   key=lambda tree: math.dist(tree.location, place), default=None)
        assert tree and is_near(tree.location, place), f"no tree stands at {row}"
        scale = [float(row[key]) for key in ("WidthScale", "WidthScale", "HeightScale")]
        assert math.dist(tree.scale, scale) < SCALE_TOLERANCE, f"{tree} is not scaled as {row}"
        turn = math.remainder(tree.rotation.yaw - float(row["Yaw"]), 360)
        assert abs(turn) < YAW_TOLERANCE_DEG, f"{tree} is not turned as {row}"


def check_trees(kits: dict[Path, Json]) -> None:
    rows = []
    for folder, kit in kits.items():
        with (folder.parent / "trees_table.csv").open(encoding="utf-8", newline="") as file:
            table = list(csv.DictReader(file))
        assert len({row["Name"] for row in table}) == len(table), "row keys repeat"
        assert len(table) == sum(species["count"] for species in kit.get("species", []))
        rows += table
    for species in next(iter(kits.values())).get("species", []):
        check_species(species, [row for row in rows if row["Species"] == species["name"]])


def check_objects(kits: dict[Path, Json]) -> None:
    counts: Counter[str] = Counter()
    for entry in (entry for kit in kits.values() for entry in kit["objects"]):
        counts[entry["node"] + "_Foliage"] += entry["count"]
    placed = {kind.get_name(): len(instances) for kind, instances in unreal.editor.foliage.items()}
    assert all(placed[name] == count for name, count in counts.items()), f"{placed} for {counts}"
    markers = [marker for kit in kits.values() for marker in kit["markers"]]
    actors = made_actors(unreal.TargetPoint)
    assert len(actors) == len(markers), f"{len(actors)} actors for {len(markers)} markers"
    for actor, marker in zip(actors, markers):
        assert is_near(actor.location, in_unreal(marker["position"])), marker
        assert all(actor.actor_has_tag(tag) for tag in marker["tags"]), marker
        assert not actor.values["is_spatially_loaded"], marker


def check_meshes(kits: dict[Path, Json]) -> None:
    """Each node of the GLBs must stand where its file puts it, once."""
    unclaimed = made_actors(unreal.StaticMeshActor)
    for folder, kit in kits.items():
        entries = {entry["node"]: entry for entry in kit["structures"]}
        files = [*folder.glob("structures.glb"), *folder.glob("water.glb")]
        for node in (node for file in files for node in unreal.read_gltf(file)["nodes"]):
            actor = actor_showing(node, kit, unclaimed)
            unclaimed.remove(actor)
            check_mesh_actor(actor, entries.pop(node["name"], {"kind": "water", "name": ""}))
        assert not entries, f"{list(entries)} have no mesh"
        for piece in kit["rock"]:
            unclaimed.remove(actor_of_rock(piece, unclaimed))
    assert not unclaimed, f"{len(unclaimed)} meshes are placed twice"


def actor_of_rock(piece: Json, actors: list[Any]) -> Any:
    actor = next(actor for actor in actors if actor.label == piece["node"])
    component = actor.values["static_mesh_component"]
    assert is_near(actor.location, in_unreal(piece["position"])), piece
    assert len(component.mesh.lods) == piece["lods"] and not component.mesh.has_hull, piece
    assert (component.collision == "NoCollision") == (piece["kind"] == "waterfall"), piece
    return actor


def actor_showing(node: Json, kit: Json, actors: list[Any]) -> Any:
    east, south = kit.get("offset", (0, 0))
    place = in_unreal(added(node.get("translation", (0, 0, 0)), (east, 0, south)))
    for actor in actors:
        mesh = actor.values["static_mesh_component"].mesh
        if mesh.get_name() == node["name"] and is_near(added(actor.location, mesh.offset), place):
            return actor
    raise AssertionError(f"{node['name']} does not stand at {place}")


def check_mesh_actor(actor: Any, entry: Json) -> None:
    component = actor.values["static_mesh_component"]
    mesh, kind = component.mesh, entry["kind"]
    assert actor.label == (entry["name"] or kind) and all(mesh.materials), entry
    assert (component.collision == "NoCollision") == (kind in ("water", "ways")), entry
    if kind != "water":
        assert len(mesh.lods) == 2 and mesh.values["lod_for_collision"] == 1, entry
        assert not mesh.has_hull and "collision_trace_flag" in mesh.values["body_setup"].values


def check_splines(kits: dict[Path, Json]) -> None:
    lines, actors = [s for kit in kits.values() for s in kit["splines"]], made_actors(unreal.Actor)
    assert len(actors) == len(lines), f"{len(actors)} splines for {len(lines)}"
    for actor, line in zip(actors, lines):
        points = actor.get_component_by_class(unreal.SplineComponent).points
        assert [point.scale.y for point in points] == line["widths"], line["name"]
        for i, point in enumerate(points):
            triple = slice(3 * i, 3 * i + 3)
            assert is_near(added(actor.location, point.position), in_unreal(line["points"][triple]))
            assert is_near(point.leave_tangent, in_unreal(line["tangents"][triple]))


def check_start(kit: Json) -> None:
    (start,) = made_actors(unreal.PlayerStart)
    assert is_near(start.location, added(in_unreal(kit["start"]), (0, 0, 100))), start.location
    yaw = math.radians(start.rotation.yaw)
    assert is_near(in_unreal((math.cos(yaw), 0, math.sin(yaw))), in_unreal(kit["start_facing"]))


def check_ground(landscape: Any, kit: Json) -> None:
    nodes = landscape.values["landscape_material"].nodes
    names = Counter(n.values["parameter_name"] for n in nodes if "parameter_name" in n.values)
    assert names == {layer["name"]: 2 for layer in kit["layers"]}, f"the layers are {names}"
    assert sum("grass_types" in node.values for node in nodes) <= 1, "cover is grown twice"


def evaluate(node: Any, place: Sequence[float], axis: int) -> float:
    """One axis of a custom expression that is plain arithmetic on the world position."""
    if isinstance(node, unreal.MaterialExpressionWorldPosition):
        return place[axis]
    code = re.sub(r"^return |\.xy|;$", "", node.values["code"])
    inputs = {name: evaluate(source, place, axis) for name, source in node.sources.items()}
    return eval(code, {"float2": lambda *pair: pair[axis], **inputs})


def check_textures(landscape: Any, kits: dict[Path, Json]) -> None:
    """Every texture can be compressed, and a raster's corner texels lie on its kit's corners."""
    for texture in unreal.editor.assets.values():
        if isinstance(texture, unreal.Texture2D):
            assert all(side % 4 == 0 for side in unreal.built_size(texture)), texture.file
    samples = [node for node in landscape.values["landscape_material"].nodes
               if "texture" in node.values and node.values["texture"].file.parent in kits]
    assert len(samples) == 2 * len(kits), "each kit has its paint and its cover"
    for node in samples:
        texture = node.values["texture"]
        kit = kits[texture.file.parent]
        for axis, count in enumerate((kit["columns"], kit["rows"])):
            for sample, texel in ((0, 0), (count - 1, texture.source_size[axis] - 1)):
                place = [100 * (metres + sample * kit["spacing"]) for metres in kit["origin"]]
                hit = evaluate(node.sources["UVs"], place, axis) * unreal.built_size(texture)[axis]
                assert abs(hit - (texel + 0.5)) < 0.01, f"{texture.file}: {hit} for texel {texel}"


def run_and_check(export: Path, kits: dict[Path, Json], landscape: Any) -> None:
    runpy.run_path(str(export / "import_comarca.py"), run_name="__main__")
    first = next(iter(kits.values()))
    check_trees(kits)
    check_objects(kits)
    check_meshes(kits)
    check_splines(kits)
    (home,) = [kit for kit in kits.values() if kit.get("has_level_start", True)]
    check_start(home)
    check_ground(landscape, first)
    check_textures(landscape, kits)


def check_replacement(export: Path, kit: Json) -> None:
    """A mesh in the folder Replacements stands in for a species, at the species' height."""
    species = max(kit["species"], key=lambda one: one["count"])
    (kind,) = [k for k in unreal.editor.foliage if k.get_name() == species["node"] + "_Foliage"]
    before = unreal.editor.foliage[kind][0].scale
    folder = kind.get_path_name().rpartition("/")[0] + "/Replacements"
    own = unreal.asset_at(folder, re.sub(r"\W", "_", species["name"]), unreal.StaticMesh)
    own.bounds = own.bounds._replace(max=unreal.Vector(0, 0, 50 * species["height"]))
    runpy.run_path(str(export / "import_comarca.py"), run_name="__main__")
    assert kind.values["mesh"] is own, "the replacement is not used"
    assert math.dist(unreal.editor.foliage[kind][0].scale, added(before, before)) < SCALE_TOLERANCE


def main(export: Path) -> None:
    kits = {file.parent: json.loads(file.read_text(encoding="utf-8"))
            for file in sorted(export.glob("**/kit/kit.json"))}
    editor, landscape = unreal.editor, unreal.Landscape()
    editor.actors.append(landscape)
    run_and_check(export, kits, landscape)

    own_material = unreal.asset_at("/Game/Own", "M_Own", unreal.Material)
    own_plant = unreal.asset_at("/Game/Own", "oak_Foliage",
                                unreal.FoliageType_InstancedStaticMesh)
    editor.foliage[own_plant] = [unreal.Transform()]
    own_actors = [unreal.StaticMeshActor(), unreal.PlayerStart(), unreal.Landscape()]
    own_actors[-1].set_editor_property("landscape_material", own_material)
    editor.actors += own_actors
    assets, actor_count = dict(editor.assets), len(editor.actors)
    # A level with World Partition opens with its actors unloaded.
    editor.actors, editor.unloaded = [], editor.actors
    del unreal.StaticMeshEditorSubsystem.set_lod_screen_sizes  # the second run is in Unreal 5.3
    run_and_check(export, kits, landscape)

    assert all(actor in editor.actors for actor in own_actors), "a user's actor is gone"
    assert own_actors[-1].values["landscape_material"] is own_material
    assert len(editor.foliage.pop(own_plant, [])) == 1, "a user's foliage is gone"
    assert len(editor.actors) == actor_count and editor.assets == assets, "the second run differs"
    check_replacement(export, next(iter(kits.values())))
    print(f"{actor_count} actors, {len(assets)} assets and "
          f"{sum(map(len, editor.foliage.values()))} trees match the export after two runs")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
