@tool
extends Node3D
## The instances of a kit's models, as one MultiMesh for each model and chunk. The chunks round the
## camera get collision, or the user's own scenes in the place of a model.

const Kit := preload("kit.gd")

const FLOATS_PER_INSTANCE := 12
## Instances are drawn out to this many of their heights.
const RANGE_IN_HEIGHTS := 450.0

var _kit: Kit
var _replacements: Dictionary = {}
var _waiting: Dictionary = {}  # by chunk: what to call when the camera comes near


## Calls what waits in the camera's own chunk, and one thing that waits in the three nearest others.
func follow(eye: Vector3) -> void:
	var cell: Vector2 = (Vector2(eye.x, eye.z) - _kit.origin) / _kit.manifest.chunk_side
	var own := Vector2i(cell.floor())
	for step: Callable in _waiting.get(own, []):
		step.call()
	_waiting.erase(own)
	var first := Vector2i((cell - Vector2(0.5, 0.5)).floor())
	for side: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1)]:
		if not _waiting.get(first + side, []).is_empty():
			_waiting[first + side].pop_back().call()
			return


## Adds a node with the instances of an entry of kit.json. `collide` takes the transforms of a
## chunk's instances, and may be empty. With `at_once`, no chunk waits for the camera.
func _add_group(entry: Dictionary, collide: Callable, at_once: bool) -> Node3D:
	var mesh := _kit.art.model(entry)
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
		var drawn := MultiMeshInstance3D.new()
		drawn.multimesh = _multimesh(mesh, buffer)
		drawn.name = ("Objects_%d" if entry.has("kind") else "Trees_%d") % index
		var height: float = buffer[5] if entry.has("kind") else entry.height
		drawn.visibility_range_end = maxf(RANGE_IN_HEIGHTS * height, _kit.manifest.chunk_side)
		group.add_child(drawn)
		var step := func() -> void:
			if own != null:
				_replace(drawn, own, entry.height, _transforms(buffer))
			elif collide.is_valid() and _kit.is_full and not Engine.is_editor_hint():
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


static func _multimesh(mesh: Mesh, buffer: PackedFloat32Array) -> MultiMesh:
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = mesh
	multimesh.instance_count = floori(buffer.size() / float(FLOATS_PER_INSTANCE))
	multimesh.buffer = buffer
	return multimesh


static func _add_shape(body: StaticBody3D, shape: Shape3D, place: Transform3D) -> void:
	var owner_id := body.create_shape_owner(body)
	body.shape_owner_add_shape(owner_id, shape)
	body.shape_owner_set_transform(owner_id, place)
