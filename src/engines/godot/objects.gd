@tool
extends "instances.gd"
## Scattered objects, the user's buildings, and markers. A marker is a Marker3D in a group for each
## of its tags, with the metadata "place_name" and "tags".

var markers: Array[Marker3D] = []


func _init(kit: Kit = null, replacements: Dictionary = {}) -> void:
	if kit == null:
		return
	name = "Objects"
	_kit = kit
	_replacements = replacements
	for entry: Dictionary in kit.manifest.objects:
		var is_scattered: bool = entry.kind == "scatter"
		var collide := Callable()
		if entry.is_solid:
			var shape: Shape3D = kit.art.once(["shape", entry.node],
					(_hull_of if is_scattered else Kit.shape_of).bind(kit.art.source(entry.node + "_lod1")))
			collide = _add_colliders.bind(shape, entry.kind)
		_add_group(entry, collide, not is_scattered).set_meta("model", entry.model)
	if kit.is_full:
		for entry: Dictionary in kit.manifest.markers:
			_add_marker(entry)


static func _hull_of(mesh: ImporterMesh) -> Shape3D:
	var hull := ConvexPolygonShape3D.new()
	hull.points = mesh.get_surface_arrays(0)[Mesh.ARRAY_VERTEX]
	return hull


func _add_colliders(places: Array[Transform3D], shape: Shape3D, kind: String) -> void:
	var body := StaticBody3D.new()
	body.set_meta("kind", kind)
	for place: Transform3D in places:
		_add_shape(body, shape, place)
	add_child(body)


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
	markers.append(marker)
