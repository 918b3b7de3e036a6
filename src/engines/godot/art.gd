@tool
extends "files.gd"
## What all the kits of a world share: textures, models and their materials. Each is made once, by
## the first thread that asks for it.

## The error of each coarser mesh, as a share of the model's height. Godot changes to it where that
## is a pixel.
const LOD_ERRORS: Array[float] = [0.005, 0.016]
## They are loaded with the script, since a thread that loads one waits for the main thread.
const SHADERS: Dictionary[String, Shader] = {
	"cover": preload("cover.gdshader"),
	"finish": preload("finish.gdshader"),
	"object": preload("object.gdshader"),
	"rock": preload("rock.gdshader"),
	"terrain": preload("terrain.gdshader"),
	"tree": preload("tree.gdshader"),
	"water": preload("water.gdshader"),
	"waterfall": preload("waterfall.gdshader"),
}

var _made: Dictionary = {}
var _mutex := Mutex.new()


## What `make` returned when `key` was first asked for.
func once(key: Variant, make: Callable) -> Variant:
	_mutex.lock()
	if not _made.has(key):
		_made[key] = make.call()
	var value: Variant = _made[key]
	_mutex.unlock()
	return value


func texture(file: String) -> Texture2D:
	return once(file, func() -> Texture2D:
		return ImageTexture.create_from_image(image_with_mipmaps(file)))


func material(shader: String) -> ShaderMaterial:
	var result := ShaderMaterial.new()
	result.shader = SHADERS[shader]
	return result


## A mesh of plants.glb or objects.glb.
func source(node: String) -> ImporterMesh:
	var file := "objects.glb" if node.begins_with("object") else "plants.glb"
	return once(file, meshes.bind(file))[node]


## The mesh of an entry of kit.json's species or objects.
func model(entry: Dictionary) -> Mesh:
	return once(["model", entry.node], _mesh_with_lods.bind(entry))


## The material of one of a building's finishes.
func finish(finish_name: String) -> Material:
	return once(["finish", finish_name], func() -> Material:
		var result := material("finish")
		result.set_shader_parameter("pattern", texture("textures/finish_%s.png" % finish_name))
		result.set_shader_parameter("roughness", 0.2 if finish_name == "glass" else 0.95)
		return result)


## The parameters of ground.gdshaderinc that are the same everywhere, for kit.json's `layers`.
func ground(layers: Array) -> Dictionary:
	return once("ground", _read_ground.bind(layers))


func _read_ground(layers: Array) -> Dictionary:
	var parameters: Dictionary = {}
	for kind: String in ["colour", "normal"]:
		var pictures: Array[Image] = []
		var size := Vector2i.ONE
		for layer: Dictionary in layers:
			pictures.append(image_with_mipmaps(layer[kind]))
			size = size.max(pictures[-1].get_size())
		for picture: Image in pictures:  # an array's pictures have one size
			picture.resize(size.x, size.y)
		var array := Texture2DArray.new()
		array.create_from_images(pictures)
		parameters[kind + "s"] = array
	var looks := PackedVector3Array()
	var stretches := PackedFloat32Array()
	for layer: Dictionary in layers:
		looks.append(Vector3(1.0 / layer.tile_size, float(layer.is_rock), layer.variation))
		stretches.append(layer.tile_size / layer.tile_depth)
	return parameters.merged({
		"looks": looks,
		"stretches": stretches,
		"layer_count": layers.size(),
		"cobbles": texture("textures/finish_paving.png"),
		"gravel": texture("textures/finish_gravel.png"),
	})


## One surface holds the vertices of all three meshes, and each level of detail indexes its own.
func _mesh_with_lods(entry: Dictionary) -> ArrayMesh:
	var arrays := source(entry.node + "_lod0").get_surface_arrays(0).duplicate(true)
	arrays[Mesh.ARRAY_TANGENT] = null
	var lods: Dictionary = {}
	for level: int in LOD_ERRORS.size():
		var coarser := source("%s_lod%d" % [entry.node, level + 1]).get_surface_arrays(0)
		var indices: PackedInt32Array = coarser[Mesh.ARRAY_INDEX].duplicate()
		for i: int in indices.size():
			indices[i] += arrays[Mesh.ARRAY_VERTEX].size()
		for kind: int in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL, Mesh.ARRAY_TEX_UV, Mesh.ARRAY_COLOR]:
			arrays[kind] += coarser[kind]
		if indices.size() < arrays[Mesh.ARRAY_INDEX].size():
			lods[LOD_ERRORS[level] * entry.height] = indices
	var surface := material("tree" if entry.is_foliage else "object")
	surface.set_shader_parameter("atlas", texture(entry.texture))
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], lods)
	mesh.surface_set_material(0, surface)
	return mesh
