"""Builds a Comarca export in Blender 4: run it from the Scripting workspace, or with
`blender --python build_scene.py`. Running it again replaces only what it made."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import Any, TypeVar

import bpy
import numpy as np
from mathutils import Vector

# Marks all that a new run replaces. The camera and the sun are the user's once they exist.
MARK = "comarca"
FINE_TREE_RANGE = 260.0  # metres from the camera
COVER_RANGE = 45.0  # metres from the camera
COVER_PER_SQUARE_METRE = (4.0, 0.7, 0.15)  # grass, flowers and rocks, at their full density
LEAF_BRIGHTNESS = (2.0, 1.9, 1.4)  # the pictures have shade in them, which Blender adds again
MACRO_SCALE = 8.0  # each texture is also laid this many times larger
ROCK_TILE = 7.0  # metres that the grain of rock covers

Block = TypeVar("Block", bound=bpy.types.ID)
Socket = bpy.types.NodeSocket


def marked(block: Block) -> Block:
    block[MARK] = True
    return block


def to_blender(points: Any) -> np.ndarray:
    """The kit has Y up and Z south, and Blender has Z up and Y north."""
    return np.asarray(points, np.float32).reshape(-1, 3)[:, (0, 2, 1)] * np.float32((1, -1, 1))


def read_manifest(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "kit.json").read_text("utf-8"))


def offset_of(manifest: dict[str, Any]) -> np.ndarray:
    return np.array(manifest.get("offset", (0, 0)), float)


class Graph:
    """Adds nodes to a tree. An input is a socket to link, or a value."""

    def __init__(self, tree: bpy.types.NodeTree) -> None:
        self.tree = tree

    def add(self, kind: str, inputs: dict[Any, Any] | None = None, **settings: Any) -> Any:
        node = self.tree.nodes.new(kind)
        node.location = (220 * (len(self.tree.nodes) // 6), -300 * (len(self.tree.nodes) % 6))
        for name, value in settings.items():
            setattr(node, name, value)
        for name, value in (inputs or {}).items():
            self.feed(node.inputs[name], value)
        return node

    def feed(self, socket: Socket, value: Any) -> None:
        if isinstance(value, Socket):
            self.tree.links.new(value, socket)
        else:
            socket.default_value = value

    def vector(self, operation: str, *values: Any) -> Socket:
        inputs = dict(enumerate(values))
        return self.add("ShaderNodeVectorMath", inputs, operation=operation).outputs[0]

    def mix(self, share: Any, under: Any, over: Any) -> Socket:
        return self.add("ShaderNodeMixRGB", {0: share, 1: under, 2: over}).outputs[0]


class Kit:
    """`scene_origin` is the x and z, in Comarca's coordinates, that lie on Blender's origin. It is
    subtracted in 64 bits, since Blender's 32 would round the positions of far land by metres."""

    def __init__(self, folder: Path, collection: bpy.types.Collection,
                 scene_origin: np.ndarray) -> None:
        self.folder = folder
        self.collection = collection
        self.manifest: dict[str, Any] = read_manifest(folder)
        self.scene_origin = scene_origin
        self.origin: np.ndarray = self.manifest["origin"] - scene_origin
        east, south = offset_of(self.manifest) - scene_origin
        self.offset: np.ndarray = to_blender((east, 0, south))[0]  # of the .bin and .glb files
        self.spacing: float = self.manifest["spacing"]
        shape = (self.manifest["rows"], self.manifest["columns"])
        self.heights = np.fromfile(folder / "heights.bin", "<f4").reshape(shape)

    def path_of(self, file: str) -> Path:
        """Tiles share their textures and models."""
        is_art = file.startswith("textures/") or file in ("plants.glb", "objects.glb")
        return self.folder / (self.manifest.get("shared", "") if is_art else "") / file

    def in_scene(self, points: list[float]) -> np.ndarray:
        """Positions from kit.json, in Blender."""
        east, south = self.scene_origin
        return to_blender(np.reshape(points, (-1, 3)) - (east, 0, south))

    def image(self, file: str, is_data: bool = False) -> bpy.types.Image:
        image = marked(bpy.data.images.load(str(self.path_of(file))))
        image.alpha_mode = "CHANNEL_PACKED"
        if is_data:
            image.colorspace_settings.name = "Non-Color"
        return image

    def raster(self, file: str) -> np.ndarray:
        """The four channels of a picture with the heights' samples, from the north."""
        pixels = np.empty(4 * self.heights.size, np.float32)
        self.image(file, True).pixels.foreach_get(pixels)
        return pixels.reshape(*self.heights.shape, 4)[::-1]

    def add(self, name: str, data: bpy.types.ID) -> bpy.types.Object:
        item = marked(bpy.data.objects.new(name, marked(data)))
        self.collection.objects.link(item)
        return item

    def load(self, file: str) -> dict[str, bpy.types.Object]:
        """The objects of a glTF file by their nodes' names, in no collection."""
        if not self.path_of(file).exists():
            return {}
        kinds = (bpy.data.objects, bpy.data.meshes, bpy.data.materials, bpy.data.images)
        before = {block for kind in kinds for block in kind}
        bpy.ops.import_scene.gltf(filepath=str(self.path_of(file)))
        made = [marked(block) for kind in kinds for block in kind if block not in before]
        items = [block for block in made if isinstance(block, bpy.types.Object)]
        for item in items:
            for collection in item.users_collection:
                collection.objects.unlink(item)
        return {item.name.split(".")[0]: item for item in items}


def land_texture(graph: Graph, kit: Kit, position: Socket, image: bpy.types.Image) -> Any:
    """A raster whose first and last texels lie on the edges of the land."""
    texels = np.array(image.size, float)
    size = (np.array(kit.heights.shape[::-1]) - 1) * kit.spacing
    west, north = kit.origin
    scale = (texels - 1) / texels / size
    shift = 0.5 / texels - np.array((west, -north - size[1])) * scale
    uv = graph.vector("MULTIPLY_ADD", position, (*scale, 0), (*shift, 0))
    return graph.add("ShaderNodeTexImage", {0: uv}, image=image, extension="EXTEND")


def new_material(name: str) -> tuple[bpy.types.Material, Graph, Any]:
    """A material, its nodes, and the Principled BSDF among them."""
    material = marked(bpy.data.materials.new(name))
    material.use_nodes = True
    graph = Graph(material.node_tree)
    surface = next(node for node in graph.tree.nodes if node.type == "BSDF_PRINCIPLED")
    return material, graph, surface


def terrain_material(kit: Kit) -> bpy.types.Material:
    material, graph, surface = new_material("Terrain")
    position = graph.add("ShaderNodeTexCoord").outputs["Object"]
    weights: list[Socket] = []
    for index in range(math.ceil(len(kit.manifest["layers"]) / 4)):
        picture = land_texture(graph, kit, position, kit.image(f"weights_{index}.png", True))
        weights += [*graph.add("ShaderNodeSeparateXYZ", {0: picture.outputs[0]}).outputs]
        weights.append(picture.outputs["Alpha"])
    colour: Any = (0, 0, 0)
    height: Any = (0, 0, 0)
    for layer, weight in zip(kit.manifest["layers"], weights):
        image = kit.image(layer["colour"])
        # A box takes the picture's rows from the height on its sides, where rock mostly shows.
        across, down = layer["tile_size"], layer["tile_depth"]
        tile = np.array((across, across, down) if layer["is_rock"] else (across, down, across))
        scales = [
            graph.add("ShaderNodeTexImage", {0: graph.vector("DIVIDE", position, tuple(size))},
                      image=image, label=layer["name"], projection_blend=0.2,
                      projection="BOX" if layer["is_rock"] else "FLAT")
            for size in (tile, MACRO_SCALE * tile)
        ]
        strength = (0.65 if layer["is_rock"] else 0.2) * layer["variation"]
        both = graph.mix(strength, *(one.outputs[0] for one in scales))
        colour = graph.vector("MULTIPLY_ADD", both, weight, colour)
        height = graph.vector("MULTIPLY_ADD", scales[0].outputs["Alpha"], weight, height)
    paint = land_texture(graph, kit, position, kit.image("paint.png"))
    grain = graph.vector("MULTIPLY_ADD", height, (0.6,) * 3, (0.7,) * 3)
    painted = graph.vector("MULTIPLY", paint.outputs[0], grain)
    graph.feed(surface.inputs["Base Color"], graph.mix(paint.outputs["Alpha"], colour, painted))
    bump = graph.add("ShaderNodeBump", {"Height": height, "Distance": 0.08})
    graph.feed(surface.inputs["Normal"], bump.outputs[0])
    surface.inputs["Specular IOR Level"].default_value = 0
    return material


def add_terrain(kit: Kit) -> bpy.types.Object:
    rows, columns = kit.heights.shape
    west, north = kit.origin
    row, column = np.mgrid[:rows, :columns] * kit.spacing
    points = to_blender(np.dstack((west + column, kit.heights, north + row)))
    first = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)[:-1, :-1]
    cells = np.dstack((first, first + columns, first + columns + 1, first + 1)).reshape(-1, 4)
    is_hole = kit.raster("holes.png")[:, :, 0].ravel() > 0
    corners = cells[~is_hole[cells].any(axis=1)].ravel()
    mesh = bpy.data.meshes.new("Terrain")
    mesh.vertices.add(len(points))
    mesh.vertices.foreach_set("co", points.ravel())
    mesh.loops.add(len(corners))
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.add(len(corners) // 4)
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(corners), 4, dtype=np.int32))
    mesh.update(calc_edges=True)
    mesh.shade_smooth()
    mesh.materials.append(terrain_material(kit))
    return kit.add("Terrain", mesh)


def geometry_nodes(item: bpy.types.Object) -> tuple[Graph, Socket, Socket]:
    """A new modifier's graph, its input and its output."""
    tree = marked(bpy.data.node_groups.new(item.name, "GeometryNodeTree"))
    for way in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
    item.modifiers.new("Instances", "NODES").node_group = tree
    graph = Graph(tree)
    return graph, graph.add("NodeGroupInput").outputs[0], graph.add("NodeGroupOutput").inputs[0]


def is_within(graph: Graph, reach: float, camera: bpy.types.Object) -> Socket:
    eye = graph.add("GeometryNodeObjectInfo", {0: camera}, transform_space="RELATIVE")
    here = graph.add("GeometryNodeInputPosition").outputs[0]
    apart = graph.add("ShaderNodeVectorMath", {0: here, 1: eye.outputs["Location"]},
                      operation="DISTANCE")
    inputs = {0: apart.outputs["Value"], 1: reach}
    return graph.add("ShaderNodeMath", inputs, operation="LESS_THAN").outputs[0]


def instances_of(graph: Graph, model: bpy.types.Object, inputs: dict[str, Any]) -> Socket:
    source = graph.add("GeometryNodeObjectInfo", {0: model, "As Instance": True})
    inputs = {**inputs, "Instance": source.outputs["Geometry"]}
    return graph.add("GeometryNodeInstanceOnPoints", inputs).outputs[0]


def dress_plant(kit: Kit, plant: dict[str, Any], models: dict[str, bpy.types.Object]) -> None:
    """The meshes' own normals and shading are for game engines. Here, light passes the leaves."""
    if not plant.get("is_foliage", True):
        return
    material = marked(bpy.data.materials.new(plant["name"]))
    material.use_nodes = True
    graph = Graph(material.node_tree)
    atlas = graph.add("ShaderNodeTexImage", image=kit.image(plant["texture"]))
    colour = graph.vector("MULTIPLY", atlas.outputs[0], LEAF_BRIGHTNESS)
    sides = [graph.add(kind, {0: colour}).outputs[0]
             for kind in ("ShaderNodeBsdfDiffuse", "ShaderNodeBsdfTranslucent")]
    leaf = graph.add("ShaderNodeMixShader", {0: 0.35, 1: sides[0], 2: sides[1]})
    solid = graph.add("ShaderNodeMath", {0: atlas.outputs["Alpha"]}, operation="ROUND")
    clear = graph.add("ShaderNodeBsdfTransparent")
    inputs = {0: solid.outputs[0], 1: clear.outputs[0], 2: leaf.outputs[0]}
    output = material.node_tree.get_output_node("ALL")
    graph.feed(output.inputs[0], graph.add("ShaderNodeMixShader", inputs).outputs[0])
    for name, model in models.items():
        if name.split("_lod")[0] == plant["node"]:
            model.data.materials[0] = material
            model.data.shade_flat()
            model.data.normals_split_custom_set([(0, 0, 0)] * len(model.data.loops))


def replaced(graph: Graph, own: bpy.types.Collection, height: float,
             inputs: dict[str, Any]) -> Socket:
    """Instances of a collection that stands on the origin, scaled to `height`."""
    top = max(((item.matrix_world @ Vector(corner)).z
               for item in own.all_objects for corner in item.bound_box), default=0.0)
    scale = graph.vector("MULTIPLY", inputs["Scale"], (height / top if top > 0 else 1.0,) * 3)
    source = graph.add("GeometryNodeCollectionInfo", {0: own}).outputs[0]
    return graph.add("GeometryNodeInstanceOnPoints",
                     {**inputs, "Scale": scale, "Instance": source}).outputs[0]


def poses_of(matrices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The scales and the XYZ Euler angles, in Blender's axes, of a kit's transforms."""
    axes = to_blender(matrices[:, :, :3].transpose(0, 2, 1)).reshape(-1, 3, 3)
    axes = axes[:, (0, 2, 1)] * np.float32((1, -1, 1))[:, None]
    scales = np.linalg.norm(axes, axis=2)
    x, y, z = (axes / scales[:, :, None]).transpose(1, 2, 0)
    angles = (np.arctan2(y[2], z[2]), -np.arcsin(x[2]), np.arctan2(x[1], x[0]))
    return scales, np.column_stack(angles)


def add_instances(kit: Kit, entry: dict[str, Any], models: dict[str, bpy.types.Object],
                  camera: bpy.types.Object) -> None:
    """One point for each tree or object. Those near the camera get the finest mesh. A collection
    of the user's that is called `Replace NAME` takes the place of the model."""
    matrices = np.fromfile(kit.folder / entry["instances"], "<f4").reshape(-1, 3, 4)
    mesh = bpy.data.meshes.new("Points")
    mesh.vertices.add(len(matrices))
    mesh.vertices.foreach_set("co", (to_blender(matrices[:, :, 3]) + kit.offset).ravel())
    item = kit.add(entry["name"], mesh)
    graph, points, output = geometry_nodes(item)
    inputs: dict[str, Any] = {"Points": points}
    for name, values in zip(("Scale", "Rotation"), poses_of(matrices)):
        attribute = mesh.attributes.new("tree_" + name.lower(), "FLOAT_VECTOR", "POINT")
        attribute.data.foreach_set("vector", values.ravel())
        inputs[name] = graph.add("GeometryNodeInputNamedAttribute", {0: attribute.name},
                                 data_type="FLOAT_VECTOR").outputs[0]
    for name in (entry.get("model"), entry["name"]):
        if (own := bpy.data.collections.get(f"Replace {name}")) is not None:
            graph.feed(output, replaced(graph, own, entry["height"], inputs))
            return
    near = is_within(graph, FINE_TREE_RANGE, camera)
    far = graph.add("FunctionNodeBooleanMath", {0: near}, operation="NOT").outputs[0]
    joined = graph.add("GeometryNodeJoinGeometry")
    for level, chosen in enumerate((near, far)):
        model = models[f"{entry['node']}_lod{level}"]
        graph.feed(joined.inputs[0], instances_of(graph, model, {**inputs, "Selection": chosen}))
    graph.feed(output, joined.outputs[0])


def add_cover(kit: Kit, terrain: bpy.types.Object, models: dict[str, bpy.types.Object],
              camera: bpy.types.Object) -> None:
    """Grass, flowers and rocks on the terrain near the camera, by their densities."""
    densities = kit.raster("cover.png")
    graph, _, output = geometry_nodes(kit.add("Ground cover", bpy.data.meshes.new("Cover")))
    land = graph.add("GeometryNodeObjectInfo", {0: terrain}, transform_space="RELATIVE")
    near = graph.add("GeometryNodeSeparateGeometry",
                     {0: land.outputs["Geometry"], 1: is_within(graph, COVER_RANGE, camera)})
    joined = graph.add("GeometryNodeJoinGeometry")
    for kind, cover in enumerate(kit.manifest["cover"]):
        attribute = terrain.data.attributes.new(cover["name"], "FLOAT", "POINT")
        density = densities[:, :, kind] ** 3 * COVER_PER_SQUARE_METRE[kind]  # thins out at roads
        attribute.data.foreach_set("value", density.ravel())
        named = graph.add("GeometryNodeInputNamedAttribute", {0: cover["name"]}).outputs[0]
        points = graph.add("GeometryNodeDistributePointsOnFaces",
                           {"Mesh": near.outputs[0], "Density": named, "Seed": kind})
        turn = graph.add("FunctionNodeRandomValue", {1: (0, 0, math.tau)}, data_type="FLOAT_VECTOR")
        inputs = {"Points": points.outputs[0], "Rotation": turn.outputs[0]}
        graph.feed(joined.inputs[0], instances_of(graph, models[cover["node"]], inputs))
    graph.feed(output, joined.outputs[0])


def add_spline(kit: Kit, spline: dict[str, Any]) -> None:
    curve = bpy.data.curves.new(spline["kind"], "CURVE")
    curve.dimensions = "3D"
    knots = curve.splines.new("BEZIER").bezier_points
    knots.add(len(spline["widths"]) - 1)
    points, handles = kit.in_scene(spline["points"]), to_blender(spline["tangents"]) / 3
    knots.foreach_set("co", points.ravel())
    knots.foreach_set("handle_left", (points - handles).ravel())
    knots.foreach_set("handle_right", (points + handles).ravel())
    knots.foreach_set("radius", np.float32(spline["widths"]) / 2)
    kit.add(spline["name"], curve).hide_render = True


def add_marker(kit: Kit, marker: dict[str, Any]) -> None:
    """An empty whose -Y looks the marker's way, with its tags as a custom property."""
    item = marked(bpy.data.objects.new(marker["name"], None))
    kit.collection.objects.link(item)
    item.location = kit.in_scene(marker["position"])[0]
    east, _, south = marker["facing"]
    item.rotation_euler.z = math.atan2(east, south)
    item["tags"] = marker["tags"]


def add_meshes(kit: Kit) -> None:
    structures = kit.load("structures.glb")
    for entry in kit.manifest["structures"]:
        structures[entry["node"]].name = entry["name"]
    for item in (*structures.values(), *kit.load("water.glb").values()):
        item.location += Vector(kit.offset)
        kit.collection.objects.link(item)


def rock_material(kit: Kit) -> bpy.types.Material:
    """The vertices' colours, times the rock's grain from three sides."""
    material, graph, surface = new_material("Rock")
    position = graph.add("ShaderNodeNewGeometry").outputs["Position"]
    grain = graph.add("ShaderNodeTexImage", {0: graph.vector("DIVIDE", position, (ROCK_TILE,) * 3)},
                      image=kit.image("textures/finish_rock.png"), projection="BOX",
                      projection_blend=0.2).outputs[0]
    colour = graph.add("ShaderNodeVertexColor").outputs[0]
    graph.feed(surface.inputs["Base Color"], graph.vector("MULTIPLY", colour, grain))
    bump = graph.add("ShaderNodeBump", {"Height": grain, "Distance": 0.15})
    graph.feed(surface.inputs["Normal"], bump.outputs[0])
    surface.inputs["Specular IOR Level"].default_value = 0
    return material


def add_rock(kit: Kit) -> None:
    """The finest level of each cliff, cave, arch and waterfall."""
    pieces = kit.load("rock.glb")
    material = rock_material(kit) if pieces else None
    for entry in kit.manifest["rock"]:
        item = pieces.pop(entry["node"] + "_lod0")
        item.name = entry["node"]
        item.location += Vector(kit.offset)
        if entry["kind"] != "waterfall":
            item.data.materials[0] = material
        kit.collection.objects.link(item)
    bpy.data.batch_remove([block for item in pieces.values() for block in (item, item.data)])


def keep_or_add(name: str, kind: Any, *arguments: Any) -> tuple[bpy.types.Object, bool]:
    """The object of that name, and whether it is new."""
    if name in bpy.data.objects:
        return bpy.data.objects[name], False
    item = bpy.data.objects.new(name, kind.new(name, *arguments))
    bpy.context.scene.collection.objects.link(item)
    return item, True


def set_the_stage(kit: Kit) -> bpy.types.Object:
    """Adds a camera that looks down on the start, a sun and a sky, the first time only."""
    scene = bpy.context.scene
    camera, is_new = keep_or_add("Comarca camera", bpy.data.cameras)
    if is_new:
        start = Vector(kit.in_scene(kit.manifest["start"])[0])
        facing = Vector(to_blender(kit.manifest["start_facing"])[0])
        eye = start - 70 * facing + Vector((0, 0, 60))
        cell = (np.array((eye.x, -eye.y)) - kit.origin) / kit.spacing
        column, row = np.clip(cell, 0, np.array(kit.heights.shape[::-1]) - 1).astype(int)
        eye.z = max(eye.z, float(kit.heights[row, column]) + 40)
        camera.location = eye
        camera.rotation_euler = (start + 150 * facing - eye).to_track_quat("-Z", "Y").to_euler()
        camera.data.lens, camera.data.clip_end = 30, 1e5
        scene.camera = camera
        scene.world = bpy.data.worlds.new("Comarca sky")
        scene.world.use_nodes = True
        sky = next(node for node in scene.world.node_tree.nodes if node.type == "BACKGROUND")
        sky.inputs[0].default_value = (0.52, 0.66, 0.88, 1)
        scene.view_settings.view_transform = "Standard"
        scene.cycles.transparent_max_bounces = 48  # a ray passes many cut-out leaves
        for space in (area.spaces[0] for screen in bpy.data.screens for area in screen.areas):
            if space.type == "VIEW_3D":
                space.clip_start, space.clip_end = 0.5, 1e5
                space.region_3d.view_perspective = "CAMERA"
    sun, is_new = keep_or_add("Comarca sun", bpy.data.lights, "SUN")
    if is_new:
        toward = Vector(to_blender(kit.manifest["sun"])[0])
        sun.rotation_euler = toward.to_track_quat("Z", "Y").to_euler()
        sun.data.energy, sun.data.color = 5.5, (1, 0.92, 0.78)
    return camera


def remove_earlier() -> None:
    """What the user has since built on, such as a material on an object of their own, stays."""
    earlier = [item for item in bpy.data.objects if item.get(MARK)]
    for child in (child for item in earlier for child in item.children if not child.get(MARK)):
        child.parent, child.matrix_world = None, child.matrix_world.copy()
    bpy.data.batch_remove(earlier)
    data = bpy.data
    for kind in (data.node_groups, data.meshes, data.curves, data.materials, data.images):
        data.batch_remove([block for block in kind if block.get(MARK) and block.users == 0])


def export_folder() -> Path:
    """A script that is run from the text editor has no true file name of its own."""
    text = getattr(bpy.context.space_data, "text", None)
    return Path(bpy.path.abspath(text.filepath) if text else __file__).resolve().parent


def main() -> None:
    top = export_folder()
    manifests = sorted([*top.glob("kit/kit.json"), *top.glob("tile_*/kit/kit.json")])
    if not manifests:
        raise FileNotFoundError(f"There is no kit/kit.json in {top}")
    remove_earlier()
    collection = bpy.data.collections.get("Comarca") or bpy.data.collections.new("Comarca")
    if not bpy.context.scene.user_of_id(collection):
        bpy.context.scene.collection.children.link(collection)
    scene_origin = offset_of(read_manifest(manifests[0].parent))
    collection["scene_origin"] = scene_origin.tolist()
    kits = [Kit(manifest.parent, collection, scene_origin) for manifest in manifests]
    camera = set_the_stage(max(kits, key=lambda kit: kit.manifest.get("has_level_start", False)))
    models = kits[0].load("plants.glb") | kits[0].load("objects.glb")
    entries = (entry for kit in kits for part in ("species", "objects", "cover")
               for entry in kit.manifest[part])
    for plant in {entry["node"]: entry for entry in entries}.values():
        dress_plant(kits[0], plant, models)
    for kit in kits:
        add_meshes(kit)
        add_rock(kit)
        add_cover(kit, add_terrain(kit), models, camera)
        for entry in kit.manifest["species"] + kit.manifest["objects"]:
            add_instances(kit, entry, models, camera)
        for marker in kit.manifest["markers"]:
            add_marker(kit, marker)
        for spline in kit.manifest["splines"]:
            add_spline(kit, spline)


if __name__ == "__main__":
    main()
