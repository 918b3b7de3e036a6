"""A strict stand-in for Unreal's `unreal` module.

It has only names, properties and argument lists from Unreal's published Python API, and refuses
all others. It records a level. It compiles no shader and builds no mesh.
"""
from __future__ import annotations

import enum
import json
import math
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


@dataclass
class Editor:
    """What a check can look at. Unreal has no such class."""
    assets: dict[str, Any] = field(default_factory=dict)
    actors: list[Any] = field(default_factory=list)
    unloaded: list[Any] = field(default_factory=list)  # actors that World Partition hides
    foliage: dict[Any, list[Transform]] = field(default_factory=dict)


editor = Editor()

BlendMode = enum.Enum("BlendMode", "BLEND_MASKED BLEND_TRANSLUCENT")
CollisionTraceFlag = enum.Enum("CollisionTraceFlag", "CTF_USE_COMPLEX_AS_SIMPLE")
CustomMaterialOutputType = enum.Enum("CustomMaterialOutputType",
                                     "CMOT_FLOAT1 CMOT_FLOAT2 CMOT_FLOAT3")
InterchangeVertexColorImportOption = enum.Enum("InterchangeVertexColorImportOption",
                                               "IVCIO_REPLACE")
MaterialProperty = enum.Enum("MaterialProperty",
                             "MP_BASE_COLOR MP_NORMAL MP_OPACITY MP_OPACITY_MASK MP_ROUGHNESS")
MaterialSamplerType = enum.Enum("MaterialSamplerType",
                                "SAMPLERTYPE_COLOR SAMPLERTYPE_LINEAR_COLOR SAMPLERTYPE_NORMAL")
SamplerSourceMode = enum.Enum("SamplerSourceMode", "SSM_WRAP_WORLD_GROUP_SETTINGS")
SplinePointType = enum.Enum("SplinePointType", "LINEAR CURVE_CUSTOM_TANGENT")
TextureCompressionSettings = enum.Enum("TextureCompressionSettings", "TC_DEFAULT TC_NORMALMAP")
TexturePowerOfTwoSetting = enum.Enum("TexturePowerOfTwoSetting", "PAD_TO_POWER_OF_TWO")
TranslucencyLightingMode = enum.Enum("TranslucencyLightingMode", "TLM_SURFACE_PER_PIXEL_LIGHTING")


def record(name: str, **defaults: Any) -> Any:
    """A struct whose constructor takes its members in this order."""
    kind = NamedTuple(name, [(member, Any) for member in defaults])
    kind.__new__.__defaults__ = tuple(defaults.values())
    return kind


Vector = record("Vector", x=0.0, y=0.0, z=0.0)
Vector4 = record("Vector4", x=0.0, y=0.0, z=0.0, w=0.0)
Color = record("Color", b=0, g=0, r=0, a=0)
Plane = record("Plane", x=0.0, y=0.0, z=0.0, w=0.0)
Rotator = record("Rotator", roll=0.0, pitch=0.0, yaw=0.0)
Transform = record("Transform", location=Vector(), rotation=Rotator(), scale=Vector(1, 1, 1))
PerPlatformFloat = record("PerPlatformFloat", default=0.0)
ActorDesc = record("ActorDesc", guid=None)
AddNewSubobjectParams = record("AddNewSubobjectParams", parent_handle=None, new_class=None)
SplinePoint = record("SplinePoint", input_key=0.0, position=Vector(), arrive_tangent=Vector(),
                     leave_tangent=Vector(), rotation=Rotator(), scale=Vector(),
                     type=SplinePointType.LINEAR)


class Matrix(record("Matrix", x_plane=Plane(), y_plane=Plane(), z_plane=Plane(), w_plane=Plane())):
    def transform(self) -> Transform:
        x, y, z, place = self
        assert x.x * y.y - x.y * y.x > 0 and z.z > 0, "the matrix mirrors"
        for one, other in ((x, y), (y, z), (z, x)):
            overlap = sum(a * b for a, b in zip(one[:3], other[:3]))
            assert abs(overlap) < 1e-4 * math.hypot(*one[:3]) * math.hypot(*other[:3]), "it shears"
        return Transform(Vector(*place[:3]), Rotator(yaw=math.degrees(math.atan2(x.y, x.x))),
                         Vector(*(math.hypot(*axis[:3]) for axis in (x, y, z))))


class Object:
    properties: dict[str, Any] = {}  # the type of each editor property
    parts: dict[str, type] = {}  # the properties that always hold an object

    def __init__(self) -> None:
        self.values = {name: kind() for name, kind in self.parts.items()}
        self.path = ""

    def set_editor_property(self, name: str, value: Any) -> None:
        assert isinstance(value, self.properties[name]), f"{name} cannot be {value!r}"
        self.values[name] = value

    def get_editor_property(self, name: str) -> Any:
        assert name in self.properties or name in self.parts, f"no property {name}"
        return self.values.get(name)

    def get_name(self) -> str:
        return self.path.rpartition("/")[2]

    def get_path_name(self) -> str:
        return f"{self.path}.{self.get_name()}"


def declare(_name: str, _base: type = Object, _parts: dict[str, type] | None = None,
            **properties: Any) -> Any:
    return type(_name, (_base,), {"properties": {**_base.properties, **properties},
                                  "parts": _parts or {}})


Real = (int, float)
World = declare("World")
Texture2D = declare("Texture2D", srgb=bool, flip_green_channel=bool, virtual_texture_streaming=bool,
                    compression_settings=TextureCompressionSettings,
                    power_of_two_mode=TexturePowerOfTwoSetting, padding_color=Color,
                    do_scale_mips_for_alpha_coverage=bool, alpha_coverage_thresholds=Vector4)
KSphylElem = declare("KSphylElem", center=Vector, radius=Real, length=Real)
KAggregateGeom = declare("KAggregateGeom", sphyl_elems=list)
BodySetup = declare("BodySetup", agg_geom=KAggregateGeom, collision_trace_flag=CollisionTraceFlag)
BodyInstance = declare("BodyInstance", collision_profile_name=str)
StaticMaterial = declare("StaticMaterial", material_slot_name=str)


class Material(Object):
    properties = {"blend_mode": BlendMode, "two_sided": bool, "opacity_mask_clip_value": Real,
                  "used_with_instanced_static_meshes": bool, "tangent_space_normal": bool,
                  "translucency_lighting_mode": TranslucencyLightingMode}

    def __init__(self) -> None:
        super().__init__()
        self.nodes: list[Any] = []


class StaticMesh(Object):
    properties = {"lod_for_collision": int, "static_materials": list}
    parts = {"body_setup": BodySetup}
    bounds = record("Box", min=Vector(), max=Vector())()

    def read(self, slots: list[str], offset: Vector) -> None:
        self.values["static_materials"] = [StaticMaterial() for _ in slots]
        for slot, name in zip(self.values["static_materials"], slots):
            slot.set_editor_property("material_slot_name", name)
        self.materials: list[Material | None] = [None] * len(slots)
        self.offset, self.lods, self.has_hull = offset, [self], True
        self.screen_sizes: list[float] = []  # empty while Unreal chooses them

    def get_bounding_box(self) -> Any:
        return self.bounds

    def set_material(self, material_index: int, new_material: Material) -> None:
        assert isinstance(new_material, Material)
        self.materials[material_index] = new_material


FoliageType_InstancedStaticMesh = declare("FoliageType_InstancedStaticMesh", mesh=StaticMesh,
                                          body_instance=BodyInstance)
GrassVariety = declare("GrassVariety", grass_mesh=StaticMesh, grass_density=PerPlatformFloat)
LandscapeGrassType = declare("LandscapeGrassType", grass_varieties=list)
GrassInput = declare("GrassInput", name=str, grass_type=LandscapeGrassType)
CustomInput = declare("CustomInput", input_name=str)
MaterialFactoryNew = declare("MaterialFactoryNew")
LandscapeGrassTypeFactory = declare("LandscapeGrassTypeFactory")
FoliageType_InstancedStaticMeshFactory = declare("FoliageType_InstancedStaticMeshFactory")
FACTORIES = {Material: MaterialFactoryNew, LandscapeGrassType: LandscapeGrassTypeFactory,
             FoliageType_InstancedStaticMesh: FoliageType_InstancedStaticMeshFactory}

MaterialExpressionConstant = declare("MaterialExpressionConstant", r=Real)
MaterialExpressionConstant3Vector = declare("MaterialExpressionConstant3Vector")
MaterialExpressionCustom = declare("MaterialExpressionCustom", code=str, inputs=list,
                                   output_type=CustomMaterialOutputType)
MaterialExpressionDepthFade = declare("MaterialExpressionDepthFade", fade_distance_default=Real)
MaterialExpressionLandscapeGrassOutput = declare("MaterialExpressionLandscapeGrassOutput",
                                                 grass_types=list)
MaterialExpressionLandscapeLayerWeight = declare("MaterialExpressionLandscapeLayerWeight",
                                                 parameter_name=str, preview_weight=Real)
MaterialExpressionLandscapeVisibilityMask = declare("MaterialExpressionLandscapeVisibilityMask")
MaterialExpressionMultiply = declare("MaterialExpressionMultiply")
MaterialExpressionTextureCoordinate = declare("MaterialExpressionTextureCoordinate",
                                              coordinate_index=int)
MaterialExpressionTextureSample = declare(
    "MaterialExpressionTextureSample", texture=Texture2D, sampler_type=MaterialSamplerType,
    sampler_source=SamplerSourceMode)
MaterialExpressionTime = declare("MaterialExpressionTime")
MaterialExpressionVertexColor = declare("MaterialExpressionVertexColor")
MaterialExpressionVertexNormalWS = declare("MaterialExpressionVertexNormalWS")
MaterialExpressionWorldPosition = declare("MaterialExpressionWorldPosition")


def inputs_of(node: Object) -> list[str]:
    fixed = {MaterialExpressionLandscapeLayerWeight: ["Base", "Layer"],
             MaterialExpressionMultiply: ["A", "B"], MaterialExpressionTextureSample: ["UVs"]}
    return (fixed.get(type(node), [])
            + [pin.values["input_name"] for pin in node.values.get("inputs", [])]
            + [pin.values["name"] for pin in node.values.get("grass_types", [])])


def outputs_of(node: Object) -> list[str]:
    if isinstance(node, MaterialExpressionVertexColor):
        return ["", "R", "G", "B", "A"]
    return ["", "RGB", "A", "RGBA"] if isinstance(node, MaterialExpressionTextureSample) else [""]


class MaterialEditingLibrary:
    @staticmethod
    def create_material_expression(material: Material, expression_class: type) -> Object:
        material.nodes.append(expression_class())
        material.nodes[-1].sources = {}  # the expression at each input
        return material.nodes[-1]

    @staticmethod
    def connect_material_expressions(from_expression: Object, from_output_name: str,
                                     to_expression: Object, to_input_name: str) -> bool:
        to_expression.sources[to_input_name] = from_expression
        return (from_output_name in outputs_of(from_expression)
                and to_input_name in inputs_of(to_expression))

    @staticmethod
    def connect_material_property(from_expression: Object, from_output_name: str,
                                  property_: MaterialProperty) -> bool:
        return from_output_name in outputs_of(from_expression) and property_ in MaterialProperty

    @staticmethod
    def get_num_material_expressions(material: Material) -> int:
        return len(material.nodes)

    @staticmethod
    def delete_all_material_expressions(material: Material) -> None:
        del material.nodes[::2]  # Unreal's skips every other one too

    @staticmethod
    def layout_material_expressions(material: Material) -> None:
        assert material.nodes

    @staticmethod
    def recompile_material(material: Material) -> None:
        assert material.nodes


InterchangeGenericTexturePipeline = declare("InterchangeGenericTexturePipeline",
                                            import_textures=bool)
InterchangeGenericMaterialPipeline = declare(
    "InterchangeGenericMaterialPipeline", Object,
    {"texture_pipeline": InterchangeGenericTexturePipeline}, import_materials=bool)
InterchangeGenericMeshPipeline = declare("InterchangeGenericMeshPipeline", build_nanite=bool,
                                         generate_lightmap_u_vs=bool)
InterchangeGenericCommonMeshesProperties = declare(
    "InterchangeGenericCommonMeshesProperties", bake_meshes=bool, recompute_normals=bool,
    use_full_precision_u_vs=bool, vertex_color_import_option=InterchangeVertexColorImportOption)
InterchangeGenericAssetsPipeline = declare(
    "InterchangeGenericAssetsPipeline", Object,
    {"mesh_pipeline": InterchangeGenericMeshPipeline,
     "material_pipeline": InterchangeGenericMaterialPipeline,
     "common_meshes_properties": InterchangeGenericCommonMeshesProperties},
    use_source_name_for_asset=bool)


class InterchangePipelineStackOverride(Object):
    def add_pipeline(self, pipeline_base: Object) -> None:
        self.pipeline = pipeline_base


class AssetImportTask(Object):
    properties = {"filename": str, "destination_path": str, "automated": bool,
                  "replace_existing": bool, "replace_existing_settings": bool,
                  "options": (Object, type(None))}

    def get_objects(self) -> list[Object]:
        return self.objects


def asset_at(folder: str, name: str, kind: type) -> Any:
    assert name.isascii() and name.isidentifier(), f"{name!r} cannot name an asset"
    asset = editor.assets.setdefault(f"{folder}/{name}", kind())
    assert isinstance(asset, kind), f"{name} is another kind of asset"
    asset.path = f"{folder}/{name}"
    return asset


def read_gltf(file: Path) -> dict[str, Any]:
    data = file.read_bytes()
    return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])


def import_meshes(file: Path, folder: str, pipeline: Object) -> list[StaticMesh]:
    gltf, meshes = read_gltf(file), []
    bakes = pipeline.values["common_meshes_properties"].values.get("bake_meshes", True)
    for node in gltf["nodes"]:
        source = gltf["meshes"][node["mesh"]]
        slots = [gltf["materials"][part["material"]].get("name", "unnamed")
                 for part in source["primitives"]]
        x, y, z = node.get("translation", (0, 0, 0)) if bakes else (0, 0, 0)
        meshes.append(asset_at(folder, source["name"], StaticMesh))
        meshes[-1].read(slots, Vector(100 * x, 100 * z, 100 * y))
    return meshes


def import_texture(file: Path, folder: str) -> Object:
    texture = asset_at(folder, file.stem, Texture2D)
    texture.file, texture.source_size = file, struct.unpack_from(">16xII", file.read_bytes())
    return texture


def built_size(texture: Any) -> tuple[int, ...]:
    """The texels that a shader samples, with the source's in their top left corner."""
    if "power_of_two_mode" not in texture.values:
        return texture.source_size
    return tuple(2 ** math.ceil(math.log2(side)) for side in texture.source_size)


class AssetTools:
    def create_asset(self, asset_name: str, package_path: str, asset_class: type,
                     factory: Object) -> Object:
        assert isinstance(factory, FACTORIES[asset_class])
        assert f"{package_path}/{asset_name}" not in editor.assets, "Unreal would ask the user"
        return asset_at(package_path, asset_name, asset_class)

    def import_asset_tasks(self, import_tasks: list[AssetImportTask]) -> None:
        for task in import_tasks:
            assert task.values["automated"] and task.values["replace_existing"]
            file, folder = Path(task.values["filename"]), task.values["destination_path"]
            if file.suffix == ".glb":
                task.objects = import_meshes(file, folder, task.values["options"].pipeline)
            else:
                task.objects = [import_texture(file, folder)] if file.is_file() else []


class AssetToolsHelpers:
    @staticmethod
    def get_asset_tools() -> AssetTools:
        return AssetTools()


class EditorAssetLibrary:
    @staticmethod
    def does_asset_exist(asset_path: str) -> bool:
        return asset_path in editor.assets

    @staticmethod
    def load_asset(asset_path: str) -> Object:
        return editor.assets[asset_path.partition(".")[0]]

    @staticmethod
    def list_assets(directory_path: str, recursive: bool = True) -> list[str]:
        return [asset.get_path_name() for path, asset in editor.assets.items()
                if path.startswith(directory_path + "/")
                and (recursive or path.rpartition("/")[0] == directory_path)]

    @staticmethod
    def save_directory(directory_path: str) -> bool:
        return bool(EditorAssetLibrary.list_assets(directory_path))


class StaticMeshEditorSubsystem:
    def set_lod_from_static_mesh(self, destination_static_mesh: StaticMesh,
                                 destination_lod_index: int, source_static_mesh: StaticMesh,
                                 source_lod_index: int, reuse_existing_material_slots: bool) -> int:
        assert reuse_existing_material_slots and all(source_static_mesh.materials)
        index = min(destination_lod_index, len(destination_static_mesh.lods))
        destination_static_mesh.lods[index:index + 1] = [source_static_mesh.lods[source_lod_index]]
        return index

    def set_lod_screen_sizes(self, static_mesh: StaticMesh, screen_sizes: list[float]) -> bool:
        assert len(screen_sizes) == len(static_mesh.lods)
        static_mesh.screen_sizes = screen_sizes
        return True

    def remove_collisions(self, static_mesh: StaticMesh) -> bool:
        static_mesh.has_hull = False
        static_mesh.values["body_setup"].values.pop("agg_geom", None)
        return True


class StaticMeshComponent(Object):
    collision = "BlockAll"

    def set_static_mesh(self, new_mesh: StaticMesh) -> bool:
        self.mesh = new_mesh
        return True

    def set_collision_profile_name(self, collision_profile_name: str) -> None:
        self.collision = collision_profile_name

    def set_cast_shadow(self, new_cast_shadow: bool) -> None:
        self.casts_shadow = new_cast_shadow


class SplineComponent(Object):
    points = (SplinePoint(), SplinePoint(1.0, Vector(100)))  # a new spline is not empty

    def clear_spline_points(self) -> None:
        self.points = ()

    def add_points(self, points: list[SplinePoint]) -> None:
        self.points += tuple(points)


class Actor(Object):
    properties = {"tags": list, "is_spatially_loaded": bool}

    def __init__(self) -> None:
        super().__init__()
        self.label, self.folder, self.location, self.rotation = "", "", Vector(), Rotator()
        self.components: list[Object] = list(self.values.values())

    def actor_has_tag(self, tag: str) -> bool:
        return tag in self.values.get("tags", [])

    def set_actor_label(self, new_actor_label: str) -> None:
        self.label = new_actor_label

    def set_folder_path(self, new_folder_path: str) -> None:
        self.folder = new_folder_path

    def get_component_by_class(self, component_class: type) -> Any:
        return next((part for part in self.components if isinstance(part, component_class)), None)


StaticMeshActor = declare("StaticMeshActor", Actor, {"static_mesh_component": StaticMeshComponent})
PlayerStart = declare("PlayerStart", Actor)
TargetPoint = declare("TargetPoint", Actor)
Landscape = declare("Landscape", Actor, landscape_material=Material)


class EditorActorSubsystem:
    def spawn_actor_from_class(self, actor_class: type, location: Vector,
                               rotation: Rotator = Rotator()) -> Actor:
        actor = actor_class()
        actor.location, actor.rotation = location, rotation
        editor.actors.append(actor)
        return actor

    def get_all_level_actors(self) -> list[Actor]:
        return list(editor.actors)

    def destroy_actor(self, actor_to_destroy: Actor) -> bool:
        editor.actors.remove(actor_to_destroy)
        return True


class SubobjectDataSubsystem:
    def k2_gather_subobject_data_for_instance(self, context: Actor) -> list[Actor]:
        return [context]

    def add_new_subobject(self, params: AddNewSubobjectParams) -> tuple[Object, str]:
        params.parent_handle.components.append(params.new_class())
        return params.parent_handle.components[-1], ""


class UnrealEditorSubsystem:
    def get_editor_world(self) -> Object:
        return asset_at("/Game/Maps", "Level", World)


class WorldPartitionBlueprintLibrary:
    @staticmethod
    def get_actor_descs() -> list[ActorDesc] | None:
        return [ActorDesc(id(actor)) for actor in editor.unloaded] or None

    @staticmethod
    def load_actors(actors_to_load: list[int]) -> None:
        guids = set(actors_to_load)
        editor.actors += [actor for actor in editor.unloaded if id(actor) in guids]
        editor.unloaded = [actor for actor in editor.unloaded if id(actor) not in guids]


class InstancedFoliageActor:
    @staticmethod
    def add_instances(world_context_object: Object, foliage_type: Object,
                      transforms: list[Transform]) -> None:
        assert isinstance(world_context_object, World) and foliage_type.values["mesh"]
        editor.foliage.setdefault(foliage_type, []).extend(transforms)

    @staticmethod
    def remove_all_instances(world_context_object: Object, foliage_type: Object) -> None:
        assert isinstance(world_context_object, World)
        editor.foliage.pop(foliage_type, None)


def get_editor_subsystem(subsystem: type) -> Any:
    assert subsystem in (EditorActorSubsystem, StaticMeshEditorSubsystem, UnrealEditorSubsystem)
    return subsystem()


def get_engine_subsystem(subsystem: type) -> Any:
    assert subsystem is SubobjectDataSubsystem
    return subsystem()


def log_warning(arg: Any) -> None:
    print(arg)
