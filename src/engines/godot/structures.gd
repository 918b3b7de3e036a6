@tool
extends Node3D
## Castles, villages, bridges and walls with their collision, and rivers and roads as paths. Each
## node has its own name from the kit as the metadata "place_name".

const Kit := preload("kit.gd")

## Metres at which a structure changes to its far mesh.
const NEAR_RANGE := 520.0


func _init(kit: Kit = null) -> void:
	if kit == null:
		return
	name = "Structures"
	var near := kit.meshes("structures.glb")
	var far := kit.meshes("structures_far.glb")
	for entry: Dictionary in kit.manifest.structures:
		if entry.kind != "ways":  # the terrain's shader draws those
			_add_structure(kit, entry, near.get(entry.node), far[entry.node])
	if kit.is_full:
		for spline: Dictionary in kit.manifest.splines:
			_add_path(kit, spline)


func _add_named(node: Node, entry: Dictionary) -> void:
	var place_name: String = entry.name
	node.name = place_name.validate_node_name()
	node.set_meta("place_name", place_name)
	node.set_meta("kind", entry.kind)
	add_child(node, true)


## A kit for the distance has no `fine` mesh.
func _add_structure(kit: Kit, entry: Dictionary, fine: ImporterMesh, coarse: ImporterMesh) -> void:
	var body := StaticBody3D.new() if kit.is_full else Node3D.new()
	body.position = kit.point(entry.position)
	var far := _dressed(kit, coarse)
	body.add_child(far)
	if kit.is_full:
		var near := _dressed(kit, fine)
		near.visibility_range_end = NEAR_RANGE
		far.visibility_range_begin = NEAR_RANGE
		var collision := CollisionShape3D.new()
		collision.shape = Kit.shape_of(coarse)
		body.add_child(near)
		body.add_child(collision)
	_add_named(body, entry)


static func _dressed(kit: Kit, source: ImporterMesh) -> MeshInstance3D:
	for surface: int in source.get_surface_count():
		var finish := source.get_surface_material(surface).resource_name
		source.set_surface_material(surface, kit.art.finish(finish))
	var instance := MeshInstance3D.new()
	instance.mesh = source.get_mesh()
	return instance


func _add_path(kit: Kit, spline: Dictionary) -> void:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	path.curve.bake_interval = 2.0
	var widths: Array = spline.widths
	for point: int in widths.size():
		var handle := Kit.vector(spline.tangents, point) / 3.0
		path.curve.add_point(kit.point(spline.points, point), -handle, handle)
	path.set_meta("widths", PackedFloat32Array(widths))
	_add_named(path, spline)
