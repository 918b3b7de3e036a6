"""Builds the open level from the Comarca export in this file's folder, in Unreal 5.3 or later.

Run it with Tools > Execute Python Script. IMPORT.md has the steps before and after.
"""
from __future__ import annotations

import json
import math
import re
import struct
from pathlib import Path
from typing import Any, Callable, Sequence

import unreal

TAG = "Comarca"  # marks the actors that the next run replaces
FOLIAGE_SUFFIX = "_Foliage"  # marks the foliage types whose instances the next run replaces
# The outliner's folders that World Partition does not stream: they show from afar, or scripts
# look for them.
ALWAYS_LOADED = ("water", "castle", "markers", "start")
CM_PER_M = 100.0
START_LIFT_M = 1.0  # a PlayerStart's origin is the middle of its capsule
STRUCTURE_SCREEN_SIZES = [1.0, 0.15]  # the share of the screen at which each LOD begins
ROCK_SCREEN_SIZES = [1.0, 0.5, 0.15]
ROCK_TILE_CM = 700.0  # that the grain of rock covers
TREE_SCREEN_SIZES = [1.0, 0.3, 0.08]
COVER_PER_100_M2 = {"grass": 900.0, "flowers": 315.0, "rocks": 90.0}  # in cover.png's order
MAX_PAINTED_TILES = 16  # every pixel of the landscape samples every tile's paint
MATTE, GLOSSY = 0.9, 0.08  # roughnesses
LEAF_CUTOFF = 0.5  # of alpha
WATER_COLOUR = "float3(0.02, 0.07, 0.09)"  # linear
WATER_FADE_CM = 250.0  # the water is opaque where the bed lies this far behind it
# Two ripple patterns drift with the flow half a period apart, and each fades as it snaps back.
RIPPLES_HLSL = """const float period_s = 3, steepness = 0.05, cm_per_m = 100;
float2 slope = 0;
for (int i = 0; i < 2; ++i) {
  float phase = frac(Seconds / period_s + 0.5 * i);
  float2 p = Place.xy / cm_per_m - Flow * (phase - 0.5) * period_s;
  slope += (1 - abs(2 * phase - 1)) * sin(3.1 * p + 2 * sin(1.3 * p.yx + Seconds));
}
return normalize(float3(steepness * slope, 1));"""

Json = dict[str, Any]
Pin = tuple[Any, str]  # a material expression and the name of one of its outputs
Meshes = Callable[[str], unreal.StaticMesh]  # finds the mesh of a glTF node by its name
Compression = unreal.TextureCompressionSettings
Library = unreal.EditorAssetLibrary
Materials = unreal.MaterialEditingLibrary


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise RuntimeError(f"Comarca: {complaint}")


def configure(target: Any, **values: Any) -> Any:
    for name, value in values.items():
        target.set_editor_property(name, value)
    return target


def to_unreal(point: Sequence[float]) -> unreal.Vector:
    """Swaps Y and Z and scales to centimetres, as Unreal's glTF import does with vertices."""
    return unreal.Vector(point[0] * CM_PER_M, point[2] * CM_PER_M, point[1] * CM_PER_M)


def tree_transform(m: Sequence[float], offset: Sequence[float], scale: float) -> unreal.Transform:
    """Unreal's matrices have the axes as rows, and the kit's have them as columns."""
    axes = [unreal.Plane(scale * m[col], scale * m[8 + col], scale * m[4 + col], 0.0)
            for col in (0, 2, 1)]
    east, south = m[3] + offset[0], m[11] + offset[1]
    place = unreal.Plane(east * CM_PER_M, south * CM_PER_M, m[7] * CM_PER_M, 1.0)
    return unreal.Matrix(*axes, place).transform()


def read_kits(export: Path) -> list[Json]:
    """Each kit.json, with its `folder` and the name of its `tile` added."""
    whole, tiles = list(export.glob("kit/kit.json")), sorted(export.glob("tile_*/kit/kit.json"))
    require(whole or tiles, f"there is no kit in {export}")
    require(not (whole and tiles), f"{export} mixes two exports; use an empty folder")
    return [dict(json.loads(file.read_text(encoding="utf-8")), folder=file.parent,
                 tile=file.parent.parent.name if tiles else "Land") for file in whole + tiles]


def path_of(kit: Json, file: str) -> Path:
    """Tiles share their textures and models."""
    is_art = file.startswith("textures/") or file in ("plants.glb", "objects.glb")
    return Path(kit["folder"], kit.get("shared", "") if is_art else "", file).resolve()


def mesh_pipeline() -> unreal.InterchangeGenericAssetsPipeline:
    """Unreal's defaults would bake each node's place into its mesh, and could replace the LODs
    with Nanite and the water's flow with lightmap coordinates."""
    pipeline = configure(unreal.InterchangeGenericAssetsPipeline(), use_source_name_for_asset=False)
    part = pipeline.get_editor_property
    configure(part("mesh_pipeline"), build_nanite=False, generate_lightmap_u_vs=False)
    configure(part("common_meshes_properties"), bake_meshes=False, recompute_normals=False,
              use_full_precision_u_vs=True,
              vertex_color_import_option=unreal.InterchangeVertexColorImportOption.IVCIO_REPLACE)
    materials = configure(part("material_pipeline"), import_materials=False)
    configure(materials.get_editor_property("texture_pipeline"), import_textures=False)
    return pipeline


class Assets:
    """The level's own folder. Assets are rewritten in place, so references to them survive."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.tools = unreal.AssetToolsHelpers.get_asset_tools()
        self.made: dict[str, Any] = {}  # what tiles share, by name, so that it is made once

    def load(self, path: str) -> Any:
        require(Library.does_asset_exist(f"{self.root}/{path}"), f"Unreal did not make {path}")
        return Library.load_asset(f"{self.root}/{path}")

    def obtain(self, name: str, kind: type, factory: unreal.Factory) -> Any:
        if not Library.does_asset_exist(f"{self.root}/{name}"):
            self.tools.create_asset(name, self.root, kind, factory)
        self.made[name] = self.load(name)
        return self.made[name]

    def import_file(self, file: Path, folder: str, options: unreal.Object | None = None) -> None:
        task = configure(unreal.AssetImportTask(), filename=str(file), options=options,
                         destination_path=f"{self.root}/{folder}", automated=True,
                         replace_existing=True, replace_existing_settings=True)
        self.tools.import_asset_tasks([task])
        require(task.get_objects(), f"Unreal could not import {file.name}")  # this also waits

    def texture(self, kit: Json, file: str, is_normal: bool = False, srgb: bool = True) -> Any:
        folder = "Shared" if file.startswith("textures/") else kit["tile"]
        path = f"{folder}/{Path(file).stem}"
        if path not in self.made:
            self.import_file(path_of(kit, file), folder)
            self.made[path] = configure(
                self.load(path), srgb=srgb and not is_normal, virtual_texture_streaming=False,
                flip_green_channel=is_normal, compression_settings=(
                    Compression.TC_NORMALMAP if is_normal else Compression.TC_DEFAULT))
        return self.made[path]

    def meshes(self, kit: Json, file: str, parent: str) -> Meshes:
        pipeline, options = mesh_pipeline(), unreal.InterchangePipelineStackOverride()
        options.add_pipeline(pipeline)
        folder = f"{parent}/{Path(file).stem}"
        self.import_file(path_of(kit, file), folder, options)
        return lambda node: self.load(f"{folder}/{node}")


class Graph:
    """Writes a material anew."""

    def __init__(self, assets: Assets, name: str, **settings: Any) -> None:
        self.material = assets.obtain(name, unreal.Material, unreal.MaterialFactoryNew())
        # One call skips every other expression, so it is repeated.
        for _ in range(Materials.get_num_material_expressions(self.material).bit_length()):
            Materials.delete_all_material_expressions(self.material)
        configure(self.material, **settings)

    def node(self, kind: type, pins: dict[str, Pin] | None = None, **settings: Any) -> Pin:
        node = configure(Materials.create_material_expression(self.material, kind), **settings)
        for name, pin in (pins or {}).items():
            require(Materials.connect_material_expressions(*pin, node, name), f"no input {name}")
        return node, ""

    def hlsl(self, floats: int, code: str, **pins: Pin) -> Pin:
        return self.node(
            unreal.MaterialExpressionCustom, pins, code=code,
            output_type=getattr(unreal.CustomMaterialOutputType, f"CMOT_FLOAT{floats}"),
            inputs=[configure(unreal.CustomInput(), input_name=name) for name in pins])

    def sample(self, texture: unreal.Texture2D, uv: Pin | None = None, output: str = "RGB") -> Pin:
        """The sampler is a shared one, since a material has only 16 of its own."""
        kind = "COLOR" if texture.get_editor_property("srgb") else "LINEAR_COLOR"
        if texture.get_editor_property("compression_settings") == Compression.TC_NORMALMAP:
            kind = "NORMAL"
        node, _ = self.node(
            unreal.MaterialExpressionTextureSample, {"UVs": uv} if uv else None, texture=texture,
            sampler_type=getattr(unreal.MaterialSamplerType, f"SAMPLERTYPE_{kind}"),
            sampler_source=unreal.SamplerSourceMode.SSM_WRAP_WORLD_GROUP_SETTINGS)
        return node, output

    def finish(self, roughness: float, **outputs: Pin) -> unreal.Material:
        outputs["roughness"] = self.node(unreal.MaterialExpressionConstant, r=roughness)
        for name, pin in outputs.items():
            output = getattr(unreal.MaterialProperty, f"MP_{name.upper()}")
            require(Materials.connect_material_property(*pin, output), f"no output {name}")
        Materials.layout_material_expressions(self.material)
        Materials.recompile_material(self.material)
        return self.material


def overlay(graph: Graph, base: Pin, kit: Json, texture: unreal.Texture2D, alpha: str) -> Pin:
    """Lays a kit's raster over `base`, with its first and last texels on the tile's edges."""
    # Unreal neither compresses nor streams a texture of an odd size. It pads the right and bottom.
    configure(texture, padding_color=unreal.Color(0, 0, 0, 0),
              power_of_two_mode=unreal.TexturePowerOfTwoSetting.PAD_TO_POWER_OF_TWO)
    with (kit["folder"] / f"{texture.get_name()}.png").open("rb") as png:
        size = struct.unpack(">16xII", png.read(24))
    cells = "float2({}, {})".format(*(texels - 1 for texels in size))
    padded = "float2({}, {})".format(*(1 << (texels - 1).bit_length() for texels in size))
    west, north = (metres * CM_PER_M for metres in kit["origin"])
    width, depth = ((kit[count] - 1) * kit["spacing"] * CM_PER_M for count in ("columns", "rows"))
    share = graph.hlsl(2, f"return (Place.xy - float2({west}, {north})) / "
                       f"float2({width}, {depth});",
                       Place=graph.node(unreal.MaterialExpressionWorldPosition))
    uv = graph.hlsl(2, f"return (Share * {cells} + 0.5) / {padded};", Share=share)
    return graph.hlsl(
        3, f"return lerp(Under, Over.rgb, all(saturate(Share) == Share) ? {alpha} : 0);",
        Under=base, Over=graph.sample(texture, uv, "RGBA"), Share=share)


def grow_cover(assets: Assets, graph: Graph, kits: list[Json], plants: Meshes) -> None:
    density = graph.node(unreal.MaterialExpressionConstant3Vector)
    for kit in kits:
        density = overlay(graph, density, kit, assets.texture(kit, "cover.png", srgb=False), "1")
    inputs, pins = [], {}
    for cover in kits[0]["cover"]:
        name, mesh = cover["name"], plants(cover["node"])
        mesh.set_material(0, plant_material(assets, kits[0], cover))
        variety = configure(unreal.GrassVariety(), grass_mesh=mesh,
                            grass_density=unreal.PerPlatformFloat(COVER_PER_100_M2[name]))
        kind = assets.obtain(name, unreal.LandscapeGrassType, unreal.LandscapeGrassTypeFactory())
        configure(kind, grass_varieties=[variety])
        inputs.append(configure(unreal.GrassInput(), name=name, grass_type=kind))
        pins[name] = graph.hlsl(1, f"return D[{list(COVER_PER_100_M2).index(name)}];", D=density)
    graph.node(unreal.MaterialExpressionLandscapeGrassOutput, pins, grass_types=inputs)


def landscape_material(assets: Assets, kits: list[Json], plants: Meshes) -> unreal.Material:
    graph = Graph(assets, "M_Landscape", blend_mode=unreal.BlendMode.BLEND_MASKED)
    layers = kits[0]["layers"]
    place = graph.node(unreal.MaterialExpressionWorldPosition)
    sums = dict.fromkeys(("colour", "normal"), graph.node(unreal.MaterialExpressionConstant3Vector))
    for layer in layers:
        across, down = (layer[key] * CM_PER_M for key in ("tile_size", "tile_depth"))
        uv = graph.hlsl(2, f"return Place.xy / float2({across}, {down});", Place=place)
        for part, base in sums.items():
            picture = graph.sample(assets.texture(kits[0], layer[part], part == "normal"), uv)
            sums[part] = graph.node(
                unreal.MaterialExpressionLandscapeLayerWeight, {"Base": base, "Layer": picture},
                parameter_name=layer["name"], preview_weight=1 / len(layers))
    colour = sums["colour"]
    if len(kits) <= MAX_PAINTED_TILES:
        for kit in kits:
            colour = overlay(graph, colour, kit, assets.texture(kit, "paint.png"), "Over.a")
        grow_cover(assets, graph, kits, plants)
    else:
        unreal.log_warning(f"Comarca: no paint or cover for more than {MAX_PAINTED_TILES} tiles")
    return graph.finish(MATTE, base_color=colour, normal=sums["normal"],
                        opacity_mask=graph.node(unreal.MaterialExpressionLandscapeVisibilityMask))


def tinted(graph: Graph, picture: Pin) -> Pin:
    tint = graph.node(unreal.MaterialExpressionVertexColor)
    return graph.node(unreal.MaterialExpressionMultiply, {"A": picture, "B": tint})


def finish_material(assets: Assets, kit: Json, finish: str) -> unreal.Material:
    graph = Graph(assets, f"M_{finish}")
    picture = graph.sample(assets.texture(kit, f"textures/finish_{finish}.png"))
    return graph.finish(MATTE, base_color=tinted(graph, picture))


def rock_material(assets: Assets, kit: Json) -> unreal.Material:
    """The vertices' colours, times the rock's grain from three sides."""
    graph, grain = Graph(assets, "M_Rock"), assets.texture(kit, "textures/finish_rock.png")
    place = graph.node(unreal.MaterialExpressionWorldPosition)
    sides = {axis: graph.sample(grain, graph.hlsl(2, f"return P.{plane} / {ROCK_TILE_CM};", P=place))
             for axis, plane in (("X", "yz"), ("Y", "xz"), ("Z", "xy"))}
    mixed = graph.hlsl(3, "float3 w = pow(abs(N), 8); return (w.x * X + w.y * Y + w.z * Z) / dot(w, 1);",
                       N=graph.node(unreal.MaterialExpressionVertexNormalWS), **sides)
    return graph.finish(MATTE, base_color=tinted(graph, mixed))


def waterfall_material(assets: Assets) -> unreal.Material:
    graph = Graph(assets, "M_Waterfall", blend_mode=unreal.BlendMode.BLEND_TRANSLUCENT,
                  two_sided=True)
    colour, _ = graph.node(unreal.MaterialExpressionVertexColor)
    return graph.finish(MATTE, base_color=(colour, ""), opacity=(colour, "A"))


def plant_material(assets: Assets, kit: Json, plant: Json) -> unreal.Material:
    # Without scaled mipmaps, cut-out leaves thin away in the distance.
    atlas = configure(assets.texture(kit, plant["texture"]), do_scale_mips_for_alpha_coverage=True,
                      alpha_coverage_thresholds=unreal.Vector4(0.0, 0.0, 0.0, LEAF_CUTOFF))
    graph = Graph(assets, f"M_{plant['node']}", blend_mode=unreal.BlendMode.BLEND_MASKED,
                  two_sided=True, used_with_instanced_static_meshes=True,
                  opacity_mask_clip_value=LEAF_CUTOFF)
    picture = graph.sample(atlas)
    return graph.finish(MATTE, base_color=tinted(graph, picture), opacity_mask=(picture[0], "A"))


def water_material(assets: Assets) -> unreal.Material:
    lighting = unreal.TranslucencyLightingMode.TLM_SURFACE_PER_PIXEL_LIGHTING
    graph = Graph(assets, "M_Water", blend_mode=unreal.BlendMode.BLEND_TRANSLUCENT,
                  translucency_lighting_mode=lighting, tangent_space_normal=False)
    flow = graph.node(unreal.MaterialExpressionTextureCoordinate, coordinate_index=1)
    normal = graph.hlsl(3, RIPPLES_HLSL, Seconds=graph.node(unreal.MaterialExpressionTime),
                        Place=graph.node(unreal.MaterialExpressionWorldPosition), Flow=flow)
    opacity = graph.node(unreal.MaterialExpressionDepthFade, fade_distance_default=WATER_FADE_CM)
    colour = graph.hlsl(3, f"return {WATER_COLOUR};")
    return graph.finish(GLOSSY, base_color=colour, normal=normal, opacity=opacity)


def sets_lod_screen_sizes() -> bool:
    """Unreal 5.3 lacks the call. Its `set_lods` takes sizes too, but discards imported LODs."""
    return hasattr(unreal.StaticMeshEditorSubsystem, "set_lod_screen_sizes")


def join_lods(lods: list[unreal.StaticMesh], screen_sizes: list[float]) -> unreal.StaticMesh:
    """The LODs must have their materials already, since Unreal matches their slots by them."""
    editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    for level, mesh in enumerate(lods[1:], start=1):
        require(editor.set_lod_from_static_mesh(lods[0], level, mesh, 0, True) == level,
                f"{lods[0].get_name()} refused LOD {level}")
    if sets_lod_screen_sizes():
        editor.set_lod_screen_sizes(lods[0], screen_sizes)
    editor.remove_collisions(lods[0])  # the imported hull would close gates and fill crowns
    return lods[0]


def collide_as_drawn(mesh: unreal.StaticMesh, lod: int) -> None:
    configure(mesh.get_editor_property("body_setup"),
              collision_trace_flag=unreal.CollisionTraceFlag.CTF_USE_COMPLEX_AS_SIMPLE)
    configure(mesh, lod_for_collision=lod)


def replacement(assets: Assets, entry: Json) -> unreal.StaticMesh | None:
    """The user's own mesh for a model, a species, a scatter rule or a kind of building."""
    for name in filter(None, (entry.get("model"), entry["name"])):
        path = "Replacements/" + re.sub(r"\W", "_", name)
        if Library.does_asset_exist(f"{assets.root}/{path}"):
            return assets.load(path)
    return None


def plant_mesh(assets: Assets, kit: Json, species: Json, plants: Meshes) -> unreal.StaticMesh:
    lods = [plants(f"{species['node']}_lod{level}") for level in range(len(TREE_SCREEN_SIZES))]
    material = plant_material(assets, kit, species)
    for mesh in lods:
        mesh.set_material(0, material)
    mesh, radius = join_lods(lods, TREE_SCREEN_SIZES), species["trunk_radius"] * CM_PER_M
    if species.get("is_solid"):
        collide_as_drawn(mesh, 1)
    elif radius > 0:
        height = species["height"] * CM_PER_M
        trunk = configure(unreal.KSphylElem(), radius=radius, length=height,
                          center=unreal.Vector(0.0, 0.0, height / 2))
        configure(mesh.get_editor_property("body_setup"),
                  agg_geom=configure(unreal.KAggregateGeom(), sphyl_elems=[trunk]))
    return mesh


def foliage_type(assets: Assets, species: Json, mesh: unreal.StaticMesh) -> unreal.FoliageType:
    kind = assets.obtain(species["node"] + FOLIAGE_SUFFIX, unreal.FoliageType_InstancedStaticMesh,
                         unreal.FoliageType_InstancedStaticMeshFactory())
    profile = "BlockAll" if species["trunk_radius"] > 0 else "NoCollision"
    body = configure(unreal.BodyInstance(), collision_profile_name=profile)
    return configure(kind, mesh=mesh, body_instance=body)


def spawn(kind: type, label: str, folder: str, place: Sequence[float], yaw: float = 0.0) -> Any:
    actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
    actor = actors.spawn_actor_from_class(kind, to_unreal(place), unreal.Rotator(yaw=yaw))
    configure(actor, tags=[TAG], is_spatially_loaded=folder not in ALWAYS_LOADED)
    actor.set_actor_label(label)
    actor.set_folder_path(f"{TAG}/{folder}")
    return actor


def place_mesh(mesh: unreal.StaticMesh, label: str, kind: str, place: Sequence[float]) -> None:
    actor = spawn(unreal.StaticMeshActor, label, kind, place)
    component = actor.get_editor_property("static_mesh_component")
    component.set_static_mesh(mesh)
    if kind in ("ways", "water", "waterfall"):
        component.set_collision_profile_name("NoCollision")
        component.set_cast_shadow(False)


def place_structures(assets: Assets, kit: Json) -> None:
    near = assets.meshes(kit, "structures.glb", kit["tile"])
    far = assets.meshes(kit, "structures_far.glb", kit["tile"])
    for structure in kit["structures"]:
        lods = [near(structure["node"]), far(structure["node"])]
        for mesh in lods:
            for index, slot in enumerate(list(mesh.get_editor_property("static_materials"))):
                finish = str(slot.get_editor_property("material_slot_name")).lower()
                material = assets.made.get(f"M_{finish}") or finish_material(assets, kit, finish)
                mesh.set_material(index, material)
        mesh = join_lods(lods, STRUCTURE_SCREEN_SIZES)
        collide_as_drawn(mesh, 1)
        kind = structure["kind"]
        place_mesh(mesh, structure["name"] or kind, kind, structure["position"])


def place_rock(assets: Assets, kit: Json) -> None:
    meshes = assets.meshes(kit, "rock.glb", kit["tile"])
    rock = assets.made.get("M_Rock") or rock_material(assets, kit)
    water = assets.made.get("M_Waterfall") or waterfall_material(assets)
    for piece in kit["rock"]:
        lods = [meshes(f"{piece['node']}_lod{level}") for level in range(piece["lods"])]
        for mesh in lods:
            mesh.set_material(0, water if piece["kind"] == "waterfall" else rock)
        mesh = join_lods(lods, ROCK_SCREEN_SIZES[:len(lods)])
        collide_as_drawn(mesh, 0)
        place_mesh(mesh, piece["node"], piece["kind"], piece["position"])


def place_water(assets: Assets, kit: Json) -> None:
    mesh = assets.meshes(kit, "water.glb", kit["tile"])("water")
    mesh.set_material(0, assets.made.get("M_Water") or water_material(assets))
    place_mesh(mesh, "water", "water", (kit["origin"][0], 0.0, kit["origin"][1]))


def place_spline(line: Json) -> None:
    """Unreal's tangents are the kit's, three Bezier handles long. Scale Y is the width in m."""
    actor = spawn(unreal.Actor, line["name"] or line["kind"], line["kind"], line["points"][:3])
    parts = unreal.get_engine_subsystem(unreal.SubobjectDataSubsystem)
    parent = parts.k2_gather_subobject_data_for_instance(actor)[0]
    parts.add_new_subobject(unreal.AddNewSubobjectParams(parent, unreal.SplineComponent))
    points = []
    for i, width in enumerate(line["widths"]):
        offset = [line["points"][3 * i + axis] - line["points"][axis] for axis in range(3)]
        tangent = to_unreal(line["tangents"][3 * i:3 * i + 3])
        points.append(unreal.SplinePoint(
            float(i), to_unreal(offset), tangent, tangent, scale=unreal.Vector(1.0, width, 1.0),
            type=unreal.SplinePointType.CURVE_CUSTOM_TANGENT))
    spline = actor.get_component_by_class(unreal.SplineComponent)
    spline.clear_spline_points()
    spline.add_points(points)


def place_instances(assets: Assets, world: unreal.World, kit: Json, entries: list[Json],
                    meshes: Meshes) -> None:
    """Trees, scattered objects and the user's buildings are all foliage."""
    for entry in entries:
        own = replacement(assets, entry)
        kind = (assets.made.get(entry["node"] + FOLIAGE_SUFFIX)
                or foliage_type(assets, entry, own or plant_mesh(assets, kit, entry, meshes)))
        scale = entry["height"] * CM_PER_M / own.get_bounding_box().max.z if own else 1.0
        matrices = struct.iter_unpack("<12f", (kit["folder"] / entry["instances"]).read_bytes())
        places = [tree_transform(matrix, kit.get("offset", (0, 0)), scale) for matrix in matrices]
        unreal.InstancedFoliageActor.add_instances(world, kind, places)


def place_marker(marker: Json) -> None:
    east, _, south = marker["facing"]
    actor = spawn(unreal.TargetPoint, marker["name"], "markers", marker["position"],
                  math.degrees(math.atan2(south, east)))
    configure(actor, tags=[TAG, *marker["tags"]])


def clear_level(assets: Assets, world: unreal.World, ground: unreal.Material) -> None:
    """Removes what the last run placed, and gives `ground` to landscapes that have no material."""
    # World Partition hides the actors that are not loaded, and they would be placed twice.
    partition = unreal.WorldPartitionBlueprintLibrary
    partition.load_actors([actor.guid for actor in partition.get_actor_descs() or []])
    actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
    for actor in actors.get_all_level_actors():
        if actor.actor_has_tag(TAG):
            actors.destroy_actor(actor)
        elif isinstance(actor, unreal.Landscape):
            if not actor.get_editor_property("landscape_material"):
                configure(actor, landscape_material=ground)
    for path in Library.list_assets(assets.root, recursive=False):
        if path.endswith(FOLIAGE_SUFFIX):
            unreal.InstancedFoliageActor.remove_all_instances(world, Library.load_asset(path))


def build_level(export: Path) -> None:
    kits = read_kits(export)
    world = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem).get_editor_world()
    require(world and not world.get_path_name().startswith("/Temp/"), "save the level first")
    assets = Assets(f"{world.get_path_name().partition('.')[0]}_{TAG}")
    plants = assets.meshes(kits[0], "plants.glb", "Shared")
    has_objects = any(kit["objects"] for kit in kits)
    objects = assets.meshes(kits[0], "objects.glb", "Shared") if has_objects else plants
    clear_level(assets, world, landscape_material(assets, kits, plants))
    for kit in kits:
        if kit["structures"]:
            place_structures(assets, kit)
        if kit["rock"]:
            place_rock(assets, kit)
        if (kit["folder"] / "water.glb").exists():
            place_water(assets, kit)
        place_instances(assets, world, kit, kit["species"], plants)
        place_instances(assets, world, kit, kit["objects"], objects)
        for marker in kit["markers"]:
            place_marker(marker)
        for line in kit["splines"]:
            place_spline(line)
    home = max(kits, key=lambda kit: kit.get("has_level_start", False))
    (x, y, z), (east, _, south) = home["start"], home["start_facing"]
    spawn(unreal.PlayerStart, "start", "start", (x, y + START_LIFT_M, z),
          math.degrees(math.atan2(south, east)))
    Library.save_directory(assets.root)
    if not sets_lod_screen_sizes():
        unreal.log_warning("Comarca: this Unreal chooses the LODs' screen sizes; see IMPORT.md")


if __name__ == "__main__":
    build_level(Path(__file__).resolve().parent)
