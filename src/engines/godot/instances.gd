@tool
extends Node3D
## The instances of a kit's models, as one MultiMesh for each model and chunk. The chunks round the
## camera get collision, or the user's own scenes in the place of a model.

const Kit := preload("kit.gd")

const CHUNK_SIDE := 128.0  # metres
const FLOATS_PER_INSTANCE := 12
## The error of each coarser mesh, as a share of the model's height. Godot changes to it where that
## is a pixel.
const LOD_ERRORS: Array[float] = [0.005, 0.016]
## Instances are drawn out to this many of their heights.
const RANGE_IN_HEIGHTS := 450.0

var _kit: Kit
var _replacements: Dictionary = {}
var _waiting: Dictionary = {}  # by chunk: what to call when the camera comes near


## Calls what waits in the four chunks nearest to `place`.
func _approach(place: Vector2) -> void:
	var chunk := Vector2i(((place - _kit.origin) / CHUNK_SIDE - Vector2(0.5, 0.5)).floor())
	for side: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1)]:
		for step: Callable in _waiting.get(chunk + side, []):
			step.call()
		_waiting.erase(chunk + side)


## Adds a node with the instances of an entry of kit.json. `collide` takes the transforms of a
## chunk's instances, and may be empty. With `at_once`, no chunk waits for the camera.
func _add_group(entry: Dictionary, meshes: Dictionary, collide: Callable, at_once: bool) -> Node3D:
	var mesh := _mesh_with_lods(entry, meshes)
	var floats := int(entry.count) * FLOATS_PER_INSTANCE
	var matrices := _kit.float_bytes(entry.instances, floats).to_float32_array()
	var columns := int(_kit.manifest.chunk_columns)
	var own: PackedScene = _replacements.get(entry.get("model", ""), _replacements.get(entry.name))
	var group := Node3D.new()
	group.name = str(entry.name).validate_node_name()
	add_child(group, true)
	var first := 0
	for index: int in entry.chunks.size():
		var count := int(entry.chunks[index])
		if count == 0:
			continue
		var buffer := matrices.slice(first, first + count * FLOATS_PER_INSTANCE)
		first += buffer.size()
		var drawn := _multimesh(mesh, buffer)
		drawn.name = ("Objects_%d" if entry.has("kind") else "Trees_%d") % index
		var height: float = buffer[5] if entry.has("kind") else entry.height
		drawn.visibility_range_end = maxf(RANGE_IN_HEIGHTS * height, CHUNK_SIDE)
		group.add_child(drawn)
		var step := func() -> void:
			if own != null:
				_replace(drawn, own, entry.height, _transforms(buffer))
			elif collide.is_valid() and not Engine.is_editor_hint():
				collide.call(_transforms(buffer))
		if at_once:
			step.call()
		else:
			var chunk := Vector2i(index % columns, floori(index / float(columns)))
			_waiting.get_or_add(chunk, []).append(step)
	return group


static func _transforms(buffer: PackedFloat32Array) -> Array[Transform3D]:
	var all: Array[Transform3D] = []
	for first: int in range(0, buffer.size(), FLOATS_PER_INSTANCE):
		var columns: Array[Vector3] = []
		for at: int in range(first, first + 4):
			columns.append(Vector3(buffer[at], buffer[at + 4], buffer[at + 8]))
		all.append(Transform3D(columns[0], columns[1], columns[2], columns[3]))
	return all


## Puts a copy of `scene`, scaled to `height`, in the place of each instance.
static func _replace(
		drawn: Node3D, scene: PackedScene, height: float, places: Array[Transform3D]
) -> void:
	drawn.visible = false
	var top := 0.0
	for place: Transform3D in places:
		var copy: Node3D = scene.instantiate()
		if top == 0.0:
			top = _top_of(copy, Transform3D.IDENTITY)
		copy.transform = place.scaled_local(Vector3.ONE * height / top) if top > 0.0 else place
		drawn.get_parent().add_child(copy)


static func _top_of(node: Node3D, transform_in_scene: Transform3D) -> float:
	var top := 0.0
	if node is GeometryInstance3D:
		top = (transform_in_scene * (node as GeometryInstance3D).get_aabb()).end.y
	for child: Node in node.get_children():
		if child is Node3D:
			top = maxf(top, _top_of(child, transform_in_scene * (child as Node3D).transform))
	return top


func _multimesh(mesh: Mesh, buffer: PackedFloat32Array) -> MultiMeshInstance3D:
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = MultiMesh.new()
	instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	instance.multimesh.mesh = mesh
	instance.multimesh.instance_count = floori(buffer.size() / float(FLOATS_PER_INSTANCE))
	instance.multimesh.buffer = buffer
	return instance


## One surface holds the vertices of all three meshes, and each level of detail indexes its own.
func _mesh_with_lods(entry: Dictionary, meshes: Dictionary) -> ArrayMesh:
	var arrays: Array = meshes[entry.node + "_lod0"].get_surface_arrays(0)
	arrays[Mesh.ARRAY_TANGENT] = null
	var lods: Dictionary = {}
	for level: int in LOD_ERRORS.size():
		var coarser: Array = meshes["%s_lod%d" % [entry.node, level + 1]].get_surface_arrays(0)
		var indices: PackedInt32Array = coarser[Mesh.ARRAY_INDEX]
		for i: int in indices.size():
			indices[i] += arrays[Mesh.ARRAY_VERTEX].size()
		for kind: int in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL, Mesh.ARRAY_TEX_UV, Mesh.ARRAY_COLOR]:
			arrays[kind] += coarser[kind]
		if indices.size() < arrays[Mesh.ARRAY_INDEX].size():
			lods[LOD_ERRORS[level] * entry.height] = indices
	var material := _kit.material("tree" if entry.is_foliage else "object")
	material.set_shader_parameter("atlas", _kit.texture(entry.texture))
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], lods)
	mesh.surface_set_material(0, material)
	return mesh


func _add_body(kind: String) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.set_meta("kind", kind)
	add_child(body)
	return body


static func _add_shape(body: StaticBody3D, shape: Shape3D, place: Transform3D) -> void:
	var owner_id := body.create_shape_owner(body)
	body.shape_owner_add_shape(owner_id, shape)
	body.shape_owner_set_transform(owner_id, place)
