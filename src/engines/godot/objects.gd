@tool
extends "instances.gd"
## Scattered objects, the user's buildings, and markers. A marker is a Marker3D in a group for each
## of its tags, with the metadata "place_name" and "tags".


func _init(kit: Kit = null, replacements: Dictionary = {}) -> void:
	if kit == null:
		return
	name = "Objects"
	_kit = kit
	_replacements = replacements
	var meshes := kit.meshes("objects.glb")
	for entry: Dictionary in kit.manifest.objects:
		var is_scattered: bool = entry.kind == "scatter"
		var collide := Callable()
		if entry.is_solid:
			var mesh: Mesh = meshes[entry.node + "_lod1"].get_mesh()
			var shape: Shape3D = mesh.create_convex_shape() if is_scattered \
					else mesh.create_trimesh_shape()
			collide = _add_colliders.bind(shape, entry.kind)
		_add_group(entry, meshes, collide, not is_scattered).set_meta("model", entry.model)
	for entry: Dictionary in kit.manifest.markers:
		_add_marker(entry)


func _physics_process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera != null and _kit != null:
		var eye := to_local(camera.global_position)
		_approach(Vector2(eye.x, eye.z))


func _add_colliders(places: Array[Transform3D], shape: Shape3D, kind: String) -> void:
	var body := _add_body(kind)
	for place: Transform3D in places:
		_add_shape(body, shape, place)


func _add_marker(entry: Dictionary) -> void:
	var marker := Marker3D.new()
	marker.name = str(entry.name).validate_node_name()
	marker.transform = Transform3D(Basis.looking_at(Kit.vector(entry.facing)),
			_kit.point(entry.position))
	marker.set_meta("place_name", entry.name)
	marker.set_meta("tags", PackedStringArray(entry.tags))
	for tag: String in entry.tags:
		if not tag.is_empty():
			marker.add_to_group(tag)
	add_child(marker, true)
